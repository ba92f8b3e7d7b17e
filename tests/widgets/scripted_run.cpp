#include "scripted_run.h"

namespace throng::studio::test {

Scenario huntedTown() {
    Scenario scenario = smallTown();
    scenario.settings.updateBudget = 70;
    scenario.spawns.push_back({.id = 2, .species = 1, .count = 30, .time = 2.5});
    Player& player = scenario.player.emplace();
    player.position = {5, 5, 0};
    player.route = {{35, 5}, {5, 25}};
    return scenario;
}

Script eventfulScript() {
    return {{40, {SetParameter{0, "cohesion", 1.5}}},
            {100, {DrivePlayer{glm::vec2(0, 1)}}},
            {130, {DrivePlayer{}}},
            {200, {PutObstacle{{.id = 1, .polygon = {{8, 18}, {14, 18}, {14, 24}, {8, 24}}}}}}};
}

std::vector<std::uint64_t> plainHashes(const Scenario& scenario, const Script& script, std::uint64_t last) {
    std::vector<std::uint64_t> hashes;
    for (World world(scenario); world.tick() <= last; world.step()) {
        if (const auto due = script.find(world.tick()); due != script.end()) {
            for (const Command& command : due->second) {
                world.apply({command});
            }
        }
        hashes.push_back(world.hash());
    }
    return hashes;
}

void perform(Document& document, LiveSimulation& simulation, const Script& script, std::uint64_t last) {
    for (const auto& [tick, commands] : script) {
        simulation.seek(tick);
        settledFrame(simulation);
        for (const Command& command : commands) {
            if (isAction(command)) {
                simulation.act(command);
            } else {
                document.edit("Script",
                              [&](Scenario& scenario) { scenario = withCommands(scenario, {command}); });
            }
        }
    }
    simulation.seek(last);
    settledFrame(simulation);
}

void setCohesion(Document& document, float cohesion) {
    document.edit("Change Cohesion",
                  [cohesion](Scenario& scenario) { scenario.species[0].behaviour.cohesion = cohesion; });
}

float cohesionOf(const Scenario& scenario) {
    return scenario.species[0].behaviour.cohesion;
}

} // namespace throng::studio::test
