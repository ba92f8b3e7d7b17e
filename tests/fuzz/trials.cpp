#include "fuzz/trials.h"

#include "lab/built_in.h"
#include "lab/metrics.h"
#include "model/scenario_json.h"

#include <QTemporaryDir>

#include <cmath>
#include <fstream>

namespace throng::fuzz {

void require(bool holds, const char* claim) {
    if (!holds) {
        throw std::logic_error(std::string("it is not so that ") + claim);
    }
}

const std::filesystem::path& scratchFileWith(std::string_view bytes) {
    static const QTemporaryDir folder;
    static const std::filesystem::path path = folder.filePath("input").toStdString();
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

Scenario mixedScenario() {
    Warnings ignored;
    return scenarioFromJson(
        R"({"format": "throng-scenario", "version": 1, "name": "Mixed", "update_budget": 5,
        "arena": {"min": [0, 0, 0], "max": [12, 10, 6],
            "obstacles": [{"id": 7, "polygon": [[4, 4], [7, 4], [7, 7], [4, 7]], "holes": [[[5, 5], [6, 5], [6, 6]]]}],
            "slopes": [{"polygon": [[8, 1], [11, 1], [11, 3]], "from": [8, 2, 0], "to": [11, 2, 1]}],
            "hills": [{"centre": [2, 8], "radius": 2, "height": 0.5}],
            "terrain": {"min": [0, 0], "max": [12, 10], "heights": [[0, 0.1], [0.2, 0]]}},
        "species": [{"name": "zombie"}, {"name": "brute", "model": "leader"}, {"name": "fish", "model": "fish"},
            {"name": "bird", "model": "vicsek"}, {"name": "zoned", "model": "couzin"}],
        "spawns": [{"species": "zombie", "count": 7}, {"species": "brute", "positions": [[1, 1, 0]]},
            {"species": "fish", "count": 2}, {"species": "bird", "count": 2},
            {"species": "zoned", "count": 2, "polygon": [[1, 1], [3, 1], [3, 3]]},
            {"species": "zombie", "count": 2, "time": 0.03}],
        "target": [9, 8, 3],
        "player": {"position": [9, 8, 0], "route": [[11, 9], [9, 9]], "loop": true, "scent_spacing": 0.1}})",
        ignored);
}

std::vector<Scenario> smallScenarios() {
    std::vector<Scenario> scenarios{mixedScenario()};
    for (auto& [key, scenario] : builtInScenarios()) {
        for (Spawn& spawn : scenario.spawns) {
            spawn.count = spawn.positions.empty() ? std::min<std::size_t>(spawn.count, 3) : spawn.count;
        }
        scenarios.push_back(std::move(scenario));
    }
    return scenarios;
}

bool isSmall(const Scenario& scenario) {
    std::size_t agents = 0;
    for (const Spawn& spawn : scenario.spawns) {
        agents += spawn.count;
    }
    return agents <= mostAgents;
}

void tryOut(World& world) {
    if (!isSmall(world.scenario())) {
        return;
    }
    for (int tick = 0; tick < 3; ++tick) {
        world.step();
    }
    measure(world);
    for (const Agent& agent : world.agentsById()) {
        const glm::vec3 sum = agent.position + agent.velocity + agent.heading;
        require(std::isfinite(sum.x + sum.y + sum.z), "agents stay finite");
    }
}

void tryOut(const Scenario& scenario) {
    if (isSmall(scenario)) {
        World world(scenario);
        tryOut(world);
    }
}

} // namespace throng::fuzz
