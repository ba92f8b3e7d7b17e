#include "support/scenes.h"

#include <cmath>
#include <numbers>

namespace throng::test {
namespace {

Behaviour randomBehaviour(Dice& dice) {
    Behaviour behaviour;
    for (const auto weight : {&Behaviour::alignment, &Behaviour::cohesion, &Behaviour::separation,
                              &Behaviour::obstacleAvoidance, &Behaviour::wander}) {
        behaviour.*weight = dice.between(0, 2);
    }
    behaviour.senseRadius = dice.oneIn(6) ? dice.between(10, 90) : dice.between(0.5F, 5);
    behaviour.separationDistance = dice.between(0.3F, 3);
    behaviour.obstacleDistance = dice.between(0.5F, 3);
    behaviour.fieldOfView = dice.oneIn(3) ? 360 : dice.between(30, 350);
    behaviour.maxNeighbours = dice.oneIn(2) ? 0 : static_cast<int>(1 + dice.below(9));
    behaviour.wallsBlockSight = !dice.oneIn(3);
    behaviour.maxSpeed = dice.between(0.5F, 8);
    behaviour.acceleration = dice.between(1, 20);
    behaviour.drag = dice.between(0, 3);
    behaviour.radius = dice.between(0.1F, 0.45F);
    behaviour.bodyContact = !dice.oneIn(3);
    return behaviour;
}

// Each stands in a plot of its own, so that none touches another.
void addRandomObstacles(Scenario& scenario, Dice& dice) {
    constexpr float plot = 7;
    const Bounds& bounds = scenario.arena.bounds;
    for (int row = 0; row < static_cast<int>(bounds.size().y / plot); ++row) {
        for (int column = 0; column < static_cast<int>(bounds.size().x / plot); ++column) {
            if (dice.oneIn(2)) {
                continue;
            }
            const glm::vec2 centre = glm::vec2(bounds.min) + (glm::vec2(column, row) + 0.5F) * plot;
            const glm::vec2 reach{dice.between(0.1F, 3.3F), dice.between(0.5F, 3.3F)};
            const float turn = dice.between(0, 6);
            Ring ring(3 + dice.below(5));
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const float angle = turn + 2 * std::numbers::pi_v<float> * i / ring.size();
                ring[i] = centre + reach * glm::vec2(std::cos(angle), std::sin(angle));
            }
            if (dice.oneIn(2)) {
                std::reverse(ring.begin(), ring.end());
            }
            addObstacle(scenario, ring);
            scenario.arena.obstacles.back().height = dice.between(0.5F, 4);
        }
    }
}

} // namespace

Ring box(float west, float south, float east, float north) {
    return {{west, south}, {east, south}, {east, north}, {west, north}};
}

Scenario field(float width, float depth) {
    return {.arena = {{.max = {width, depth, 10}}}, .species = {{"zombie", Behaviour()}}};
}

Behaviour coasting() {
    Behaviour behaviour;
    behaviour.acceleration = 0;
    behaviour.drag = 0;
    behaviour.maxSpeed = 1000;
    behaviour.bodyContact = false;
    return behaviour;
}

void addObstacle(Scenario& scenario, Ring polygon, std::vector<Ring> holes) {
    const auto id = static_cast<std::uint32_t>(scenario.arena.obstacles.size());
    scenario.arena.obstacles.push_back({id, std::move(polygon), std::move(holes)});
}

void addAgents(Scenario& scenario, std::vector<glm::vec3> positions, std::vector<glm::vec3> velocities,
               std::size_t species) {
    addCrowd(scenario, positions.size(), {}, species);
    scenario.spawns.back().positions = std::move(positions);
    scenario.spawns.back().velocities = std::move(velocities);
}

void addCrowd(Scenario& scenario, std::size_t count, Ring zone, std::size_t species) {
    scenario.spawns.push_back(
        {static_cast<std::uint32_t>(scenario.spawns.size()), species, count, std::move(zone)});
}

void run(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
    }
}

Scenario randomScenario(unsigned seed) {
    Dice dice(seed);
    Scenario scenario{.seed = seed};
    Bounds& bounds = scenario.arena.bounds;
    bounds.min = {dice.between(-40, 10), dice.between(-40, 10), dice.between(-2, 2)};
    bounds.max = bounds.min + glm::vec3{dice.between(8, 36), dice.between(8, 36), 10};
    bounds.edges = static_cast<Edges>(seed % 3);
    scenario.settings.densityCell = dice.between(0.5F, 4);
    scenario.settings.clusterDistance = dice.between(0.3F, 3);
    if (!dice.oneIn(4)) {
        addRandomObstacles(scenario, dice);
    }
    const bool someAloft = dice.oneIn(3);
    for (std::size_t species = 0, kinds = 1 + dice.below(3); species < kinds; ++species) {
        scenario.species.push_back({"kind " + std::to_string(species), randomBehaviour(dice)});
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> velocities;
        for (std::size_t left = 2 + dice.below(120); left > 0; --left) {
            const glm::vec3 position{dice.between(bounds.min.x, bounds.max.x),
                                     dice.between(bounds.min.y, bounds.max.y),
                                     bounds.min.z + (someAloft && dice.oneIn(2) ? dice.between(0, 5) : 0)};
            const glm::vec3 velocity{dice.between(-1, 1), dice.between(-1, 1), 0};
            positions.push_back(position);
            velocities.push_back(velocity);
        }
        addAgents(scenario, positions, velocities, species);
    }
    return scenario;
}

} // namespace throng::test
