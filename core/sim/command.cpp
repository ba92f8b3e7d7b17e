#include "sim/command.h"

#include "model/limits.h"
#include "model/parameter.h"
#include "model/population.h"
#include "model/validation.h"
#include "model/wording.h"

#include <algorithm>
#include <map>

namespace throng {
namespace {

class ScenarioEditor {
public:
    explicit ScenarioEditor(Scenario& scenario) : scenario_(scenario) {}

    void operator()(const SetParameter& command) const {
        Behaviour& behaviour = speciesAt(command.species).behaviour;
        set(behaviour, requireParameter(parametersOf(behaviour.model), command.key), command.value);
    }

    void operator()(const SetSetting& command) const {
        set(scenario_.settings, requireParameter(settingParameters(), command.key), command.value);
    }

    void operator()(const SetPopulation& command) const {
        const Species& species = speciesAt(command.species);
        if (command.count > limits::agents) {
            throw InputError("the population of " + inQuotes(species.name) + " must be at most " +
                             countText(limits::agents) + ", not " + countText(command.count));
        }
        if (populationOf(scenario_, command.species) != command.count) {
            setPopulation(scenario_, command.species, command.count);
        }
    }

    void operator()(const SetSpawns& command) const { scenario_.spawns = command.spawns; }

    void operator()(const PutObstacle& command) const {
        const auto existing = findObstacle(command.obstacle.id);
        if (existing == scenario_.arena.obstacles.end()) {
            scenario_.arena.obstacles.push_back(command.obstacle);
        } else {
            *existing = command.obstacle;
        }
    }

    void operator()(const RemoveObstacle& command) const {
        const auto existing = findObstacle(command.id);
        if (existing == scenario_.arena.obstacles.end()) {
            throw InputError("there is no obstacle with the id " + std::to_string(command.id));
        }
        scenario_.arena.obstacles.erase(existing);
    }

    void operator()(const SetBounds& command) const { scenario_.arena.bounds = command.bounds; }

private:
    template <class Owner>
    static void set(Owner& owner, const Parameter& parameter, double value) {
        withErrorPrefix(std::string(parameter.key) + " ", [&] {
            if (parameter.needsRestart) {
                throw InputError("cannot change while a world is running");
            }
            setValue(owner, parameter, value);
        });
    }

    Species& speciesAt(std::size_t index) const {
        if (index >= scenario_.species.size()) {
            throw InputError("there is no species number " + std::to_string(index));
        }
        return scenario_.species[index];
    }

    std::vector<Obstacle>::iterator findObstacle(std::uint32_t id) const {
        return std::find_if(scenario_.arena.obstacles.begin(), scenario_.arena.obstacles.end(),
                            [&](const Obstacle& obstacle) { return obstacle.id == id; });
    }

    Scenario& scenario_;
};

bool haveSameSpecies(const Scenario& before, const Scenario& after) {
    return std::equal(before.species.begin(), before.species.end(), after.species.begin(),
                      after.species.end(), [](const Species& a, const Species& b) {
                          return a.name == b.name && a.behaviour.model == b.behaviour.model;
                      });
}

void addObstacleChanges(const Arena& before, const Arena& after, std::vector<Command>& commands) {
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
}

} // namespace

Scenario withCommands(Scenario scenario, const std::vector<Command>& commands) {
    for (const Command& command : commands) {
        std::visit(ScenarioEditor(scenario), command);
    }
    validate(scenario);
    return scenario;
}

ScenarioChange changeBetween(const Scenario& before, const Scenario& after) {
    if (before.seed != after.seed || !haveSameSpecies(before, after)) {
        return {.needsRestart = true};
    }
    std::vector<Command> commands;
    for (const Parameter& parameter : settingParameters()) {
        const double value = valueOf(after.settings, parameter);
        if (value != valueOf(before.settings, parameter)) {
            if (parameter.needsRestart) {
                return {.needsRestart = true};
            }
            commands.emplace_back(SetSetting{std::string(parameter.key), value});
        }
    }
    if (!(before.arena.bounds == after.arena.bounds)) {
        commands.emplace_back(SetBounds{after.arena.bounds});
    }
    addObstacleChanges(before.arena, after.arena, commands);
    if (before.spawns != after.spawns) {
        commands.emplace_back(SetSpawns{after.spawns});
    }
    for (std::size_t species = 0; species < after.species.size(); ++species) {
        const Behaviour& behaviour = after.species[species].behaviour;
        for (const Parameter& parameter : parametersOf(behaviour.model)) {
            const double value = valueOf(behaviour, parameter);
            if (value != valueOf(before.species[species].behaviour, parameter)) {
                commands.emplace_back(SetParameter{species, std::string(parameter.key), value});
            }
        }
        if (populationOf(before, species) != populationOf(after, species)) {
            commands.emplace_back(SetPopulation{species, populationOf(after, species)});
        }
    }
    return {std::move(commands)};
}

} // namespace throng
