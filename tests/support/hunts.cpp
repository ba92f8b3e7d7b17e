#include "support/hunts.h"

namespace throng::test {

Player& addPlayer(Scenario& scenario, glm::vec2 position, std::vector<glm::vec2> route) {
    Player& player = scenario.player.emplace();
    player.position = {position, scenario.arena.bounds.min.z};
    player.route = std::move(route);
    return player;
}

Scenario withRandomHunt(Scenario scenario, unsigned seed) {
    Dice dice(seed + 1000);
    const Bounds bounds = scenario.arena.bounds;
    const auto anywhere = [&] {
        return glm::vec2{dice.between(bounds.min.x, bounds.max.x), dice.between(bounds.min.y, bounds.max.y)};
    };
    const glm::vec2 start = anywhere();
    Player& player = addPlayer(scenario, start, {anywhere(), anywhere(), anywhere(), anywhere()});
    player.loop = true;
    player.speed = dice.between(5, 40);
    player.scentSpacing = dice.between(0.3F, 2);
    player.scentLifetime = dice.between(0.3F, 3);
    player.bodyContact = dice.oneIn(2);

    const std::size_t hordes = scenario.species.size();
    for (std::size_t species = 0; species < hordes; ++species) {
        Behaviour& behaviour = scenario.species[species].behaviour;
        for (const auto weight : {&Behaviour::chase, &Behaviour::followScent, &Behaviour::followLeader,
                                  &Behaviour::flee, &Behaviour::hunt, &Behaviour::lunge}) {
            behaviour.*weight = dice.between(0.2F, 3);
        }
        for (const auto range : {&Behaviour::chaseRadius, &Behaviour::scentRadius, &Behaviour::leaderRadius,
                                 &Behaviour::fleeRadius, &Behaviour::huntRadius}) {
            behaviour.*range = dice.between(1, 12);
        }
        behaviour.scentSteering = dice.oneIn(2) ? ScentSteering::Aim : ScentSteering::Align;
        for (std::size_t other = 0; other <= hordes; ++other) {
            if (other != species && dice.oneIn(2)) {
                scenario.relations.push_back(
                    {species, dice.oneIn(2) ? Attitude::Flees : Attitude::Hunts, other});
            }
        }
    }
    scenario.species.push_back({"leader", Behaviour(Model::Leader)});
    addCrowd(scenario, dice.oneIn(4) ? 40 : 3, {}, hordes);
    return scenario;
}

Scenario movedBy(Scenario scenario, glm::vec2 shift) {
    const auto move = [&](auto& points) {
        for (auto& point : points) {
            point.x += shift.x;
            point.y += shift.y;
        }
    };
    scenario.arena.bounds.min += glm::vec3(shift, 0);
    scenario.arena.bounds.max += glm::vec3(shift, 0);
    for (Obstacle& obstacle : scenario.arena.obstacles) {
        move(obstacle.polygon);
    }
    for (Spawn& spawn : scenario.spawns) {
        move(spawn.polygon);
        move(spawn.positions);
    }
    if (scenario.player) {
        scenario.player->position += glm::vec3(shift, 0);
        move(scenario.player->route);
    }
    return scenario;
}

} // namespace throng::test
