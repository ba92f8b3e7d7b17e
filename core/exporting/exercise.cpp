#include "exporting/exercise.h"

#include "model/items.h"
#include "model/parameter.h"

#include <algorithm>

namespace throng {
namespace {

using Commands = std::vector<Command>;

constexpr const char* crateName = "conformance crate";

struct Scene {
    const Scenario& scenario;
    std::vector<Agent> agents; // by id

    // So far across the arena's box.
    glm::vec3 at(float share) const {
        return scenario.arena.bounds.min + scenario.arena.bounds.size() * share;
    }
    glm::vec3 amongAgents() const { return agents.empty() ? at(0.4F) : agents[agents.size() / 2].position; }
};

Commands bringPlayer(const Scene& scene) {
    Player player;
    player.position = {glm::vec2(scene.at(0.5F)), scene.at(0).z};
    return {SetPlayer{scene.scenario.player.value_or(player)}, SetTarget{scene.at(0.6F)}};
}

Commands drivePlayer(const Scene& /*scene*/) {
    return {DrivePlayer{glm::vec2(0.6F, -0.8F)}};
}

Commands retune(const Scene& scene) {
    const std::size_t budget = scene.agents.size() / 3 + 1;
    Commands commands{SetSetting{"update_budget", static_cast<double>(budget)}};
    for (std::size_t species = 0; species < scene.scenario.species.size(); ++species) {
        const auto table = parametersOf(scene.scenario.species[species].behaviour.model);
        const auto weight = std::ranges::find_if(table, [](const Parameter& parameter) {
            return parameter.type() == ParameterType::Number && parameter.prominent &&
                   !parameter.needsRestart;
        });
        if (weight != table.end()) {
            commands.emplace_back(SetParameter{species, std::string(weight->key),
                                               (3 * weight->slider.min + weight->slider.max) / 4});
        }
    }
    return commands;
}

Commands dropCrate(const Scene& scene) {
    const glm::vec3 size = scene.scenario.arena.bounds.size();
    const float half = std::min({size.x / 20, size.y / 20, 1.0F});
    const glm::vec2 min = glm::vec2(scene.amongAgents()) - half;
    const glm::vec2 max = min + 2 * half;
    return {PutObstacle{{.id = lowestUnusedId(scene.scenario.arena.obstacles),
                         .polygon = {min, {max.x, min.y}, max, {min.x, max.y}},
                         .name = crateName}}};
}

Commands spawn(const Scene& scene) {
    return {SpawnAgents{{.count = 10}}, SpawnAgents{{.count = 1, .positions = {scene.at(0.3F)}}}};
}

Commands moveAndFreeze(const Scene& scene) {
    if (scene.agents.empty()) {
        return {};
    }
    return {MoveAgent{scene.agents.front().id, scene.at(0.7F), glm::vec3(1, 0.5F, 0)},
            FreezeAgent{scene.agents[scene.agents.size() / 3].id}};
}

Commands leapIntoCrowd(const Scene& scene) {
    return {MovePlayer{scene.amongAgents()}};
}

Commands removeAndShoot(const Scene& scene) {
    if (scene.agents.empty()) {
        return {};
    }
    return {RemoveAgents{{scene.agents[scene.agents.size() * 2 / 3].id}}, Shoot{{0.8F, 0.6F, -0.1F}}};
}

Commands letGo(const Scene& scene) {
    Commands commands{SetSetting{"update_budget", 0}, DrivePlayer{}};
    for (const Obstacle& obstacle : scene.scenario.arena.obstacles) {
        if (obstacle.name == crateName) {
            commands.emplace_back(RemoveObstacle{obstacle.id});
        }
    }
    for (const Agent& agent : scene.agents) {
        if (agent.frozen) {
            commands.emplace_back(FreezeAgent{agent.id, false});
        }
    }
    return commands;
}

// A scenario at one of the limits, or with no species, refuses some.
bool isRefused(const Scenario& scenario, const Command& command) {
    try {
        if (isAction(command)) {
            checkAction(scenario, command);
        } else {
            withCommands(scenario, {command});
        }
        return false;
    } catch (const InputError&) {
        return true;
    }
}

} // namespace

std::vector<Command> exerciseCommands(const World& world, std::uint64_t tick) {
    constexpr std::array steps{bringPlayer,   drivePlayer,   retune,         dropCrate, spawn,
                               moveAndFreeze, leapIntoCrowd, removeAndShoot, letGo};
    constexpr std::uint64_t ticksApart = exerciseTicks / (steps.size() + 1);
    if (tick % ticksApart != 0 || tick / ticksApart >= steps.size()) {
        return {};
    }
    Commands commands = steps[tick / ticksApart]({world.scenario(), world.agentsById()});
    std::erase_if(commands, [&](const Command& command) { return isRefused(world.scenario(), command); });
    return commands;
}

} // namespace throng
