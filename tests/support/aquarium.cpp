#include "support/aquarium.h"

namespace throng::test {
namespace {

Behaviour randomFish(Dice& dice) {
    Behaviour fish(Model::Fish);
    for (const auto rate : {&Behaviour::targetTurn, &Behaviour::turnAround, &Behaviour::alignmentTurn,
                            &Behaviour::cohesionTurn, &Behaviour::separationTurn, &Behaviour::obstacleTurn,
                            &Behaviour::levelTurn, &Behaviour::fleeTurn, &Behaviour::huntTurn}) {
        fish.*rate = dice.oneIn(12) ? dice.between(0, 9000) : dice.between(10, 400);
    }
    for (const auto distance : {&Behaviour::holdDistance, &Behaviour::minimumDistance,
                                &Behaviour::obstacleDistance, &Behaviour::wallDistance}) {
        fish.*distance = dice.between(0.3F, 3);
    }
    for (const auto distance :
         {&Behaviour::targetMinDistance, &Behaviour::fleeRadius, &Behaviour::huntRadius}) {
        fish.*distance = dice.between(1, 9);
    }
    fish.guide = dice.oneIn(2) ? Guide::Closest : Guide::Group;
    fish.senseRadius = dice.oneIn(8) ? dice.between(10, 50) : dice.between(1.5F, 6);
    fish.fieldOfView = dice.oneIn(2) ? 360 : dice.between(60, 350);
    fish.maxNeighbours = dice.oneIn(3) ? static_cast<int>(1 + dice.below(6)) : 0;
    fish.wallsBlockSight = !dice.oneIn(3);
    fish.speed = dice.between(0.5F, 6);
    fish.radius = dice.between(0.05F, 0.4F);
    return fish;
}

void addRandomRelations(Scenario& scenario, Dice& dice) {
    for (std::size_t species = 0; species < scenario.species.size(); ++species) {
        for (std::size_t other = 0; other < scenario.species.size(); ++other) {
            if (other != species && !dice.oneIn(3)) {
                scenario.relations.push_back(
                    {species, dice.oneIn(2) ? Attitude::Flees : Attitude::Hunts, other});
            }
        }
    }
}

} // namespace

Scenario tank(float width, float depth, float height) {
    return {.arena = {{.max = {width, depth, height}}}, .species = {{"fish", Behaviour(Model::Fish)}}};
}

Behaviour straightSwimmer(float speed) {
    Behaviour fish(Model::Fish);
    fish.targetTurn = fish.turnAround = fish.alignmentTurn = fish.cohesionTurn = fish.separationTurn = 0;
    fish.obstacleTurn = fish.levelTurn = fish.fleeTurn = fish.huntTurn = 0;
    fish.speed = speed;
    return fish;
}

void addPillar(Scenario& scenario, Ring polygon, float height) {
    addObstacle(scenario, std::move(polygon));
    scenario.arena.obstacles.back().height = height;
}

Scenario withRandomFish(Scenario scenario) {
    Dice dice(static_cast<unsigned>(scenario.seed) + 1000);
    scenario.species.resize(dice.oneIn(3) ? 1 : 0);
    scenario.spawns.clear();
    scenario.relations.clear();
    for (std::size_t kinds = 1 + dice.below(3); kinds > 0; --kinds) {
        scenario.species.push_back({"fish " + std::to_string(kinds), randomFish(dice)});
    }
    for (std::size_t species = 0; species < scenario.species.size(); ++species) {
        addCrowd(scenario, 2 + dice.below(70), {}, species);
    }
    addRandomRelations(scenario, dice);
    Bounds& bounds = scenario.arena.bounds;
    bounds.max.z = bounds.min.z + dice.between(3, 10);
    if (!dice.oneIn(4)) {
        scenario.target = bounds.min + bounds.size() * glm::vec3{dice.between(0, 1), dice.between(0, 1),
                                                                 dice.between(0, 1)};
    }
    return scenario;
}

} // namespace throng::test
