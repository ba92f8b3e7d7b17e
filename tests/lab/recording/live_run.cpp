#include "live_run.h"

#include "model/items.h"
#include "model/parameter.h"
#include "model/population.h"
#include "support/aquarium.h"
#include "support/hunts.h"

#include <sqlite3.h>

namespace throng::test {

Scenario smallYard() {
    Scenario scenario = field(20, 15);
    addObstacle(scenario, box(8, 4, 10, 11));
    addCrowd(scenario, 30);
    addCrowd(scenario, 5);
    scenario.spawns.back().time = 0.5F;
    addPlayer(scenario, {3, 3}, {{3, 12}, {17, 13}});
    return scenario;
}

Scenario randomLiveScenario(unsigned seed) {
    Scenario scenario =
        seed % 4 == 3 ? withRandomFish(randomScenario(seed)) : withRandomHunt(randomScenario(seed), seed);
    for (std::size_t species = 0; species < scenario.species.size(); ++species) {
        setPopulation(scenario, species, std::min<std::size_t>(populationOf(scenario, species), 40));
    }
    scenario.spawns.push_back({.id = lowestUnusedId(scenario.spawns), .count = 7, .time = 0.6F});
    scenario.settings.updateBudget = seed % 3 == 0 ? 17 : 0;
    return scenario;
}

LiveRun::LiveRun(Scenario scenario, const Destination& destination, RecordingOptions options)
    : world(std::move(scenario)), recorder(world, destination, options), undone_(world.scenario()) {
    look();
}

void LiveRun::look() {
    seen[world.tick()] = {world.hash(), world.scenario(), world.agentsById(), world.player()};
}

void LiveRun::step(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        recorder.stepped(world);
        if (isDueForPlots(world)) {
            recorder.sampled({world.tick(), measureForPlots(world)});
        }
        look();
    }
}

void LiveRun::apply(const std::vector<Command>& commands) {
    world.apply(commands);
    recorder.applied(world, commands);
    look();
}

void LiveRun::edit(const std::function<void(Scenario&)>& change) {
    Scenario edited = world.scenario();
    change(edited);
    undone_ = world.scenario();
    apply(changeBetween(world.scenario(), edited).commands);
}

void LiveRun::meddle(Dice& dice) {
    const std::size_t species = dice.below(world.scenario().species.size());
    const glm::vec3 low = world.scenario().arena.bounds.min;
    const glm::vec2 direction(dice.between(-1, 1), dice.between(-1, 1));
    switch (dice.below(world.player() ? 8 : 6)) {
    case 0:
        return edit([&](Scenario& scenario) {
            Behaviour& behaviour = scenario.species[species].behaviour;
            setValue(behaviour, requireParameter(parametersOf(behaviour.model), "sense_radius"),
                     dice.between(1, 4));
        });
    case 1:
        return edit(
            [&](Scenario& scenario) { scenario.settings.updateBudget = static_cast<int>(dice.below(30)); });
    case 2:
        return edit([&](Scenario& scenario) {
            const float west = low.x + dice.between(0, 3);
            scenario.arena.obstacles.push_back(
                {lowestUnusedId(scenario.arena.obstacles), box(west, low.y, west + 1, low.y + 2)});
        });
    case 3:
        return edit([&](Scenario& scenario) { setPopulation(scenario, species, 5 + dice.below(40)); });
    case 4:
        return edit([&](Scenario& scenario) {
            scenario.species.push_back({"kind " + std::to_string(scenario.species.size()), Behaviour()});
            setPopulation(scenario, scenario.species.size() - 1, 4);
        });
    case 5:
        return edit([&](Scenario& scenario) { scenario = undone_; });
    case 6:
        return apply({DrivePlayer{dice.oneIn(4) ? std::nullopt : std::optional(direction)}});
    default:
        return apply({Shoot{glm::vec3(direction, -0.05F)}});
    }
}

void LiveRun::play(int ticks, unsigned seed) {
    Dice dice(seed);
    meddle(dice);
    for (int tick = 0; tick < ticks; ++tick) {
        step();
        while (dice.oneIn(world.tick() % denseOptions.ticksPerSnapshot == 0 ? 2 : 6)) {
            meddle(dice);
        }
    }
    meddle(dice);
}

Recording LiveRun::finish() {
    recorder.finish();
    return recorder.recording();
}

void runSql(const std::string& path, const std::string& sql) {
    sqlite3* connection = nullptr;
    if (sqlite3_open(path.c_str(), &connection) != SQLITE_OK ||
        sqlite3_exec(connection, ("PRAGMA synchronous = OFF; " + sql).c_str(), nullptr, nullptr, nullptr) !=
            SQLITE_OK) {
        qFatal("%s: %s", sql.c_str(), sqlite3_errmsg(connection));
    }
    sqlite3_close(connection);
}

QStringList textsOf(const std::vector<Mark>& marks) {
    QStringList texts;
    for (const Mark& mark : marks) {
        texts << QString::fromStdString(std::to_string(mark.tick) + ": " + mark.text);
    }
    return texts;
}

} // namespace throng::test
