#pragma once

#include "support/hunts.h"
#include "support/reference.h"

#include <glm/geometric.hpp>

namespace throng::test {

// A walled, empty arena with one leader at its defaults, and a player who stands still.
inline Scenario leaderField(float width, float depth, glm::vec2 leader, glm::vec2 player) {
    Scenario scenario = field(width, depth);
    scenario.species = {{"brute", Behaviour(Model::Leader)}};
    addAgents(scenario, {{leader, 0}});
    addPlayer(scenario, player);
    return scenario;
}

inline double distanceToPlayer(const World& world, const Agent& agent) {
    return glm::length(
        offsetBetween(world.scenario().arena.bounds, agent.position, world.player()->position));
}

struct Journey {
    bool arrived = false;
    double length = 0; // walked, seen from above, plus what is left to the player's centre
    std::vector<glm::vec3> track;
};

// Runs a world with one agent until that has reached the player, or for so many seconds.
inline Journey walkToPlayer(World& world, double seconds) {
    Journey journey{.track = {world.agent(0).position}};
    for (const double end = world.time() + seconds; world.time() < end && !journey.arrived;) {
        world.step();
        const Agent agent = world.agent(0);
        journey.length += glm::length(
            glm::dvec2(offsetBetween(world.scenario().arena.bounds, journey.track.back(), agent.position)));
        journey.track.push_back(agent.position);
        const double distance = distanceToPlayer(world, agent);
        // A giant touches the player from farther off than counts as having reached it.
        journey.arrived = (agent.reachedPlayer && distance <= atPlayerDistance) ||
                          distance < world.scenario().species[0].behaviour.radius + 0.3;
    }
    journey.length += distanceToPlayer(world, world.agent(0));
    return journey;
}

inline Journey walkToPlayer(const Scenario& scenario, double seconds) {
    World world(scenario);
    return walkToPlayer(world, seconds);
}

// The box from (west, south) to (east, north), turned about the origin and then moved to `centre`.
inline Ring turnedBox(glm::vec2 centre, float angle, float west, float south, float east, float north) {
    const glm::vec2 along(std::cos(angle), std::sin(angle));
    Ring ring = box(west, south, east, north);
    for (glm::vec2& corner : ring) {
        corner = centre + along * corner.x + glm::vec2(-along.y, along.x) * corner.y;
    }
    return ring;
}

} // namespace throng::test
