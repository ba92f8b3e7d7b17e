#pragma once

#include "sim/world.h"

#include <algorithm>
#include <array>
#include <new>
#include <vector>

namespace throng {

// Calls visit(index, agent) in the order of World::agent(). It copies a few ahead, because reading a copy
// that has only just been written stalls the processor.
template <class Visit>
void forEachAgent(const World& world, const Visit& visit) {
    std::array<Agent, 32> block;
    for (std::size_t start = 0; start < world.agentCount(); start += block.size()) {
        const std::size_t size = std::min(block.size(), world.agentCount() - start);
        for (std::size_t i = 0; i < size; ++i) {
            ::new (&block[i]) Agent(world.agent(start + i)); // in place, with no temporary
        }
        for (std::size_t i = 0; i < size; ++i) {
            visit(start + i, block[i]);
        }
    }
}

// All that measures of crowding need of an agent.
struct AgentPlace {
    glm::vec3 position{};
    std::uint32_t species = 0;
};

// By the index of World::agent().
inline std::vector<AgentPlace> placesIn(const World& world) {
    std::vector<AgentPlace> places(world.agentCount());
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Agent agent = world.agent(index);
        places[index] = {agent.position, agent.species};
    }
    return places;
}

} // namespace throng
