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
    if (seed % 8 == 7) {
        scenario.species.back().behaviour = Behaviour(seed % 16 == 7 ? Model::Couzin : Model::Vicsek);
    }
    for (std::size_t species = 0; species < scenario.species.size(); ++species) {
        setPopulation(scenario, species, std::min<std::size_t>(populationOf(scenario, species), 40));
    }
    scenario.spawns.push_back({.id = lowestUnusedId(scenario.spawns), .count = 7, .time = 0.6F});
    scenario.settings.updateBudget = seed % 3 == 0 ? 17 : 0;
    return scenario;
}

std::vector<Command> commandOfEachKind() {
    const Scenario yard = smallYard();
    std::vector<Spawn> spawns = yard.spawns;
    spawns.push_back({.id = 9, .count = 2, .time = 3});
    Player quicker = *yard.player;
    quicker.speed = 6;
    const auto heights = std::make_shared<std::vector<float>>(std::vector<float>{0, 0.5F, 0.25F, 1});
    return {SetParameter{0, "alignment", 1.25},
            SetSetting{"update_budget", 11},
            SetPopulation{0, 14},
            AddAgents{yard.spawns[0].id, 2},
            SetSpawns{spawns},
            SetSpecies{{{{"brute", Behaviour(Model::Leader)}, std::nullopt}, {yard.species[0], 0}}},
            SpawnAgents{{.species = 0, .count = 2}},
            SetRelations{{{1, Attitude::Flees, 0}}},
            PutObstacle{{7, box(13, 2, 15, 5)}},
            RemoveObstacle{yard.arena.obstacles[0].id},
            SetBounds{{.max = {22, 15, 10}}},
            DrivePlayer{glm::vec2(1, -0.5F)},
            FreezeAgent{3},
            SetSlopes{{{0, box(2, 6, 6, 9), {2, 7, 0}, {6, 7, 1}}}},
            SetHills{{{.centre = {15, 10}, .radius = 4, .height = 1}}},
            SetTerrain{Terrain{{0, 0}, {22, 15}, 2, heights}},
            MovePlayer{{11, 2, 0}},
            MoveAgent{4, glm::vec3(11, 4, 0), glm::vec3(0, -1, 0)},
            Shoot{{0, 1, -0.1F}},
            RemoveAgents{{1, 5}},
            SetPlayer{quicker},
            SetTarget{glm::vec3(1, 2, 3)}};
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
            const char* const key = behaviour.model == Model::Couzin ? "attraction_width" : "sense_radius";
            setValue(behaviour, requireParameter(parametersOf(behaviour.model), key), dice.between(1, 4));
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
