#include "workloads.h"

#include "lab/scenario_files.h"

#include <cmath>
#include <numbers>
#include <random>

namespace throng::bench {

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

std::optional<Scenario> cityMap(std::size_t agents) {
    const std::filesystem::path path = THRONG_DATA_DIR "/maps/Berlin_0_256.map";
    if (!std::filesystem::exists(path)) {
        return std::nullopt;
    }
    Warnings warnings;
    Scenario scenario = importScenario(path, {.agents = agents}, warnings);
    scenario.species[0].behaviour.fieldOfView = 360;
    return scenario;
}

} // namespace throng::bench
