#pragma once

#include "sim/surroundings.h"
#include "sim/world_state.h"

#include <span>

namespace throng {

struct SpawnResult {
    std::size_t placed = 0;
    std::size_t moved = 0;    // of those, from a listed position that overlaps a solid
    bool zoneIsSolid = false; // it has no room for a body, even with nobody there
};

// Appends the agents of each spawn to the table. Agents from a zone stand on walkable ground, and overlap
// no wall and, with body contact, no other body. Swimmers fill the free water above the zone.
std::vector<SpawnResult> spawnAgents(WorldState& state, const Surroundings& around,
                                     std::span<const Spawn> spawns);

} // namespace throng
