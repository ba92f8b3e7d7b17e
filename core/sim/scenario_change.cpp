#include "model/items.h"
#include "model/parameter.h"
#include "model/population.h"
#include "sim/command.h"

#include <map>

namespace throng {
namespace {

// Species are known by name. A new name takes over from the one that went from the same place in the list.
SetSpecies matchSpecies(const std::vector<Species>& before, const std::vector<Species>& after) {
    SetSpecies command;
    for (const Species& species : after) {
        command.entries.push_back({species, std::nullopt});
        for (std::size_t old = 0; old < before.size(); ++old) {
            if (before[old].name == species.name && before[old].behaviour.model == species.behaviour.model) {
                command.entries.back().was = old;
            }
        }
    }
    std::size_t next = 0;
    for (auto& [species, was] : command.entries) {
        if (!was && next < before.size() && !command.numberOf(next) &&
            before[next].behaviour.model == species.behaviour.model) {
            was = next;
        }
        next = was ? *was + 1 : next;
    }
    return command;
}

bool haveSameSpecies(const Scenario& before, const Scenario& after) {
    return std::equal(before.species.begin(), before.species.end(), after.species.begin(),
                      after.species.end(), [](const Species& a, const Species& b) {
                          return a.name == b.name && a.behaviour.model == b.behaviour.model;
                      });
}

void addArenaChanges(const Arena& before, const Arena& after, std::vector<Command>& commands) {
    if (!(before.bounds == after.bounds)) {
        commands.emplace_back(SetBounds{after.bounds});
    }
    std::map<std::uint32_t, const Obstacle*> left;
    for (const Obstacle& obstacle : before.obstacles) {
        left[obstacle.id] = &obstacle;
    }
    for (const Obstacle& obstacle : after.obstacles) {
        const auto old = left.extract(obstacle.id);
        if (old.empty() || !(*old.mapped() == obstacle)) {
            commands.emplace_back(PutObstacle{obstacle});
        }
    }
    for (const auto& [id, obstacle] : left) {
        commands.emplace_back(RemoveObstacle{id});
    }
    if (before.slopes != after.slopes) {
        commands.emplace_back(SetSlopes{after.slopes});
    }
    if (before.hills != after.hills) {
        commands.emplace_back(SetHills{after.hills});
    }
    if (before.terrain != after.terrain) {
        commands.emplace_back(SetTerrain{after.terrain});
    }
}

// Newcomers appear in the very zones that grew, unless the species as a whole was scaled.
void addPopulationChange(const Scenario& before, const Scenario& after, std::size_t species,
                         std::vector<Command>& commands) {
    const std::size_t wanted = populationOf(after, species);
    std::size_t reached = populationOf(before, species);
    if (reached == wanted) {
        return;
    }
    Scenario scaled{.spawns = before.spawns};
    setPopulation(scaled, species, wanted);
    if (wanted > reached && scaled.spawns != after.spawns) {
        for (const Spawn& spawn : after.spawns) {
            const Spawn* const old = findById(before.spawns, spawn.id);
            const std::size_t had =
                old != nullptr && old->species == species && !old->isWave() ? old->count : 0;
            if (spawn.species == species && !spawn.isWave() && spawn.count > had) {
                commands.emplace_back(AddAgents{spawn.id, spawn.count - had});
                reached += spawn.count - had;
            }
        }
    }
    if (reached != wanted) {
        commands.emplace_back(SetPopulation{species, wanted});
    }
}

// For scenarios that list the same species.
ScenarioChange changeWithinSpecies(const Scenario& before, const Scenario& after,
                                   std::vector<Command> commands) {
    for (const Parameter& parameter : settingParameters()) {
        const double value = valueOf(after.settings, parameter);
        if (value != valueOf(before.settings, parameter)) {
            if (parameter.needsRestart) {
                return {.needsRestart = true};
            }
            commands.emplace_back(SetSetting{std::string(parameter.key), value});
        }
    }
    addArenaChanges(before.arena, after.arena, commands);
    if (before.spawns != after.spawns) {
        commands.emplace_back(SetSpawns{after.spawns});
    }
    if (before.relations != after.relations) {
        commands.emplace_back(SetRelations{after.relations});
    }
    if (before.player != after.player) {
        commands.emplace_back(SetPlayer{after.player});
    }
    if (before.target != after.target) {
        commands.emplace_back(SetTarget{after.target});
    }
    for (std::size_t species = 0; species < after.species.size(); ++species) {
        const Behaviour& behaviour = after.species[species].behaviour;
        for (const Parameter& parameter : parametersOf(behaviour.model)) {
            const double value = valueOf(behaviour, parameter);
            if (value != valueOf(before.species[species].behaviour, parameter)) {
                commands.emplace_back(SetParameter{species, std::string(parameter.key), value});
            }
        }
        addPopulationChange(before, after, species, commands);
    }
    return {std::move(commands)};
}

} // namespace

ScenarioChange changeBetween(const Scenario& before, const Scenario& after) {
    if (before.seed != after.seed) {
        return {.needsRestart = true};
    }
    if (haveSameSpecies(before, after)) {
        return changeWithinSpecies(before, after, {});
    }
    const std::vector<Command> first{matchSpecies(before.species, after.species)};
    return changeWithinSpecies(withCommands(before, first), after, first);
}

} // namespace throng
