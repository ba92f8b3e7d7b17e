#pragma once

#include "sim/world_state.h"

// Keeps the count of agents right through edits to populations and to waves that have fired.
namespace throng {

// Removes the agents by which a species exceeds `count` and what its waves have brought, less those taken.
// The highest ids go first, and those of waves last. Returns by how many it falls short instead.
std::size_t trimPopulation(WorldState& state, std::size_t species, std::size_t count);

// After an edit to the spawns, frees the ids that no longer stand for the wave that fired: one that has
// become part of the population, or whose id a different spawn has taken. Returns what the former had placed,
// by id.
std::map<std::uint32_t, std::size_t> releaseFiredWaves(WorldState& state, const std::vector<Spawn>& before);

} // namespace throng
