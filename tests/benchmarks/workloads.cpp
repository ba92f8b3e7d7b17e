#include "workloads.h"

#include "lab/execution.h"
#include "model/limits.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace throng::bench {

World warmedUp(Scenario scenario, int ticks) {
    World world(std::move(scenario), makeExecution());
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
    }
    world.apply({SetSpawns{}}); // the listed positions would only make each restore slow
    return world;
}

Scenario openField(std::size_t agents) {
    Behaviour behaviour;
    behaviour.senseRadius = 2.5F;
    behaviour.fieldOfView = 360;
    behaviour.maxNeighbours = 0;
    behaviour.bodyContact = false;

    const float side = std::sqrt(static_cast<float>(agents));
    Scenario scenario{.arena = {{.max = {side, side, 10}}}, .species = {{"walker", behaviour}}};
    Spawn& spawn = scenario.spawns.emplace_back(Spawn{.count = agents});
    spawn.positions.reserve(agents);
    spawn.velocities.reserve(agents);
    std::mt19937 random(1);
    std::uniform_real_distribution<float> place(behaviour.radius, side - behaviour.radius);
    std::uniform_real_distribution<float> share(0, 1);
    for (std::size_t i = 0; i < agents; ++i) {
        const glm::vec3 position{place(random), place(random), 0};
        spawn.positions.push_back(position);
        const float angle = 2 * std::numbers::pi_v<float> * share(random);
        spawn.velocities.push_back(glm::vec3(std::cos(angle), std::sin(angle), 0) * behaviour.maxSpeed *
                                   share(random));
    }
    return scenario;
}

Scenario hillyField(std::size_t agents) {
    constexpr float spacing = 25;
    Scenario scenario = openField(agents);
    std::vector<Hill>& hills = scenario.arena.hills;
    const auto across = static_cast<std::uint32_t>(scenario.arena.bounds.max.x / spacing);
    for (std::uint32_t id = 0; id < across * across; ++id) {
        hills.push_back({id, (glm::vec2(glm::uvec2(id % across, id / across)) + 0.5F) * spacing, 12, 3});
    }
    return scenario;
}

Scenario crush(std::size_t agents) {
    constexpr float spacing = 0.5F; // bodies touch
    const float radius =
        std::sqrt(static_cast<float>(agents) * spacing * spacing * 0.866F / std::numbers::pi_v<float>);
    const glm::vec3 centre(radius + 5, radius + 5, 0);
    Scenario scenario = openField(0);
    scenario.arena.bounds.max = {2 * centre.x, 2 * centre.y, 10};
    Behaviour& behaviour = scenario.species[0].behaviour;
    behaviour.bodyContact = true;
    behaviour.chaseRadius = 2 * centre.x;
    scenario.player.emplace().position = centre;

    std::vector<glm::vec3> lattice;
    const int across = static_cast<int>(1.3F * radius / spacing);
    for (int row = -across; row <= across; ++row) {
        for (int column = -across; column <= across; ++column) {
            lattice.push_back(glm::vec3(column + (row % 2 == 0 ? 0.25 : 0.75), row * 0.866, 0) * spacing);
        }
    }
    std::stable_sort(lattice.begin(), lattice.end(),
                     [](glm::vec3 a, glm::vec3 b) { return glm::length(a) < glm::length(b); });
    scenario.spawns[0].count = agents;
    std::transform(lattice.begin(), lattice.begin() + static_cast<std::ptrdiff_t>(agents),
                   std::back_inserter(scenario.spawns[0].positions),
                   [&](glm::vec3 offset) { return centre + offset; });
    return scenario;
}

Scenario particles(Model model, std::size_t count) {
    const Behaviour behaviour(model);
    const float side =
        behaviour.sightRadius() *
        (fillsVolume(model) // a tank's faces take about one
             ? std::cbrt(static_cast<float>(count) * (4.0F / 3 * std::numbers::pi_v<float>) / 21)
             : std::sqrt(static_cast<float>(count) * std::numbers::pi_v<float> / 20));
    return {.arena = {{.max = glm::vec3(side), .edges = Edges::Wrap}},
            .species = {{std::string(nameOf(model)), behaviour}},
            .spawns = {{.count = count}}};
}

Scenario school(std::size_t fish) {
    Scenario scenario = particles(Model::Fish, fish);
    scenario.arena.bounds.edges = Edges::Solid;
    scenario.target = scenario.arena.bounds.max / 2.0F;
    return scenario;
}

Scenario wilderness(std::size_t agents) {
    return {.arena = {{.max = {limits::arenaSize, limits::arenaSize, 10}}},
            .species = {{"walker", Behaviour()}},
            .spawns = {{.count = agents}}};
}

} // namespace throng::bench
