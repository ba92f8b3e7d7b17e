#include "sim/spawning/relocation.h"

#include "sim/spawning/water_places.h"
#include "sim/walls/free_place.h"

namespace throng {

float groundAt(const Surroundings& around, glm::vec2 place) {
    return around.ground.isFlat() ? around.walls.bounds().min.z
                                  : static_cast<float>(around.ground.heightAt(place));
}

void forgetSightings(AgentTable& agents, std::size_t swimmer) {
    for (VectorColumns* offset : {&agents.toGuide, &agents.toClosest, &agents.toThreat, &agents.toPrey}) {
        offset->x[swimmer] = offset->y[swimmer] = offset->z[swimmer] = 0;
    }
}

std::size_t freeBuriedAgents(WorldState& state, const Surroundings& around) {
    AgentTable& agents = state.agents;
    PlaceFinder places(around.walls);
    WaterFinder water(around);
    std::vector<bool> homeless(agents.size());
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const Behaviour& behaviour = state.scenario.species[agents.species[i]].behaviour;
        const glm::vec3 from(agents.x[i], agents.y[i], agents.z[i]);
        agents.clearance[i] = 0;
        if (fillsVolume(behaviour.model)) {
            const std::optional<glm::vec3> place = water.nearest(from, behaviour);
            if (place && *place != from) {
                forgetSightings(agents, i);
            }
            const glm::vec3 to = place.value_or(from);
            agents.x[i] = to.x;
            agents.y[i] = to.y;
            agents.z[i] = to.z;
            homeless[i] = !place;
        } else if (const auto place = places.nearest(from, behaviour.radius)) {
            agents.x[i] = place->x;
            agents.y[i] = place->y;
            agents.z[i] = std::max(agents.z[i], groundAt(around, *place));
        } else {
            homeless[i] = true;
        }
    }
    const std::size_t before = agents.size();
    agents.remove(homeless);
    return before - agents.size();
}

} // namespace throng
