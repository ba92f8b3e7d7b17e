#pragma once

#include "sim/walls/walls.h"
#include "sim/world_state.h"

#include <span>

namespace throng {

// Appends the agents of each spawn to the table, and returns how many of each found room. Agents from a
// zone overlap no wall and, with body contact, no other body.
std::vector<std::size_t> spawnAgents(WorldState& state, const Walls& walls, std::span<const Spawn> spawns);

// Moves every agent that overlaps a solid to the nearest free place. Those for whom the whole arena has no
// room are removed; it returns how many.
std::size_t freeBuriedAgents(WorldState& state, const Walls& walls);

} // namespace throng
