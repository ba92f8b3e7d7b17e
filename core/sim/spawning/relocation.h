#pragma once

#include "sim/surroundings.h"
#include "sim/world_state.h"

// Putting agents where they have not walked or swum.
namespace throng {

float groundAt(const Surroundings& around, glm::vec2 place);

// What a swimmer remembers is relative to where it was.
void forgetSightings(AgentTable& agents, std::size_t swimmer);

// Moves every agent that overlaps a solid to the nearest free place, and lifts it onto ground that has risen.
// Those for whom the whole arena has no room are removed; it returns how many.
std::size_t freeBuriedAgents(WorldState& state, const Surroundings& around);

} // namespace throng
