#pragma once

#include "sim/world.h"

#include <vector>

namespace throng {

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
