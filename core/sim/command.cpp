#include "sim/command.h"

#include "model/items.h"
#include "model/limits.h"
#include "model/parameter.h"
#include "model/population.h"
#include "model/validation.h"
#include "model/wording.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace throng {
namespace {

// One batch may put or remove all obstacles of a city, so none of them may cost a pass over the list.
class ObstacleEditor {
public:
    explicit ObstacleEditor(std::vector<Obstacle>& obstacles) : obstacles_(obstacles) {}

    void put(const Obstacle& obstacle) {
        const auto [entry, isNew] = places().try_emplace(obstacle.id, obstacles_.size());
        (isNew ? obstacles_.emplace_back() : obstacles_[entry->second]) = obstacle;
    }

    void remove(std::uint32_t id) {
        const auto entry = places().extract(id);
        if (entry.empty()) {
            throw InputError("there is no obstacle with the id " + std::to_string(id));
        }
        removed_.resize(obstacles_.size());
        removed_[entry.mapped()] = true;
    }

    // Closes the gaps that removals have left.
    void finish() {
        if (removed_.empty()) {
            return;
        }
        removed_.resize(obstacles_.size());
        std::vector<Obstacle> kept;
        for (std::size_t place = 0; place < obstacles_.size(); ++place) {
            if (!removed_[place]) {
                kept.push_back(std::move(obstacles_[place]));
            }
        }
        obstacles_ = std::move(kept);
    }

private:
    using Places = std::unordered_map<std::uint32_t, std::size_t>; // by id

    Places& places() {
        if (!places_) {
            places_.emplace(obstacles_.size());
            for (std::size_t place = 0; place < obstacles_.size(); ++place) {
                places_->emplace(obstacles_[place].id, place);
            }
        }
        return *places_;
    }

    std::vector<Obstacle>& obstacles_;
    std::optional<Places> places_;
    std::vector<bool> removed_;
};

class ScenarioEditor {
public:
    ScenarioEditor(Scenario& scenario, ObstacleEditor& obstacles)
        : scenario_(scenario), obstacles_(obstacles) {}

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

    void operator()(const AddAgents& command) const {
        if (findById(scenario_.spawns, command.spawn) == nullptr) {
            throw InputError("there is no spawn with the id " + std::to_string(command.spawn));
        }
        if (command.count > findById(scenario_.spawns, command.spawn)->count) {
            throw InputError("the spawn with the id " + std::to_string(command.spawn) + " has fewer than " +
                             countText(command.count) + " agents");
        }
    }

    void operator()(const SetSpecies& command) const {
        std::vector<Species> species;
        for (const auto& [one, was] : command.entries) {
            if (was && (speciesAt(*was).behaviour.model != one.behaviour.model ||
                        command.numberOf(*was) != species.size())) {
                throw InputError(inQuotes(one.name) + " cannot take over from " +
                                 inQuotes(speciesAt(*was).name));
            }
            species.push_back(one);
        }
        scenario_.species = std::move(species);
        std::erase_if(scenario_.spawns, [&](const Spawn& spawn) { return !command.numberOf(spawn.species); });
        for (Spawn& spawn : scenario_.spawns) {
            spawn.species = command.numberOf(spawn.species).value_or(0);
        }
        std::erase_if(scenario_.relations, [&](const Relation& relation) {
            return !command.numberOf(relation.species) || !command.numberOf(relation.other);
        });
        for (Relation& relation : scenario_.relations) {
            relation.species = command.numberOf(relation.species).value_or(0);
            relation.other = command.numberOf(relation.other).value_or(0);
        }
    }

    void operator()(const SetSpawns& command) const { scenario_.spawns = command.spawns; }

    void operator()(const PutObstacle& command) const { obstacles_.put(command.obstacle); }
    void operator()(const RemoveObstacle& command) const { obstacles_.remove(command.id); }

    void operator()(const SetBounds& command) const { scenario_.arena.bounds = command.bounds; }
    void operator()(const SetSlopes& command) const { scenario_.arena.slopes = command.slopes; }
    void operator()(const SetHills& command) const { scenario_.arena.hills = command.hills; }
    void operator()(const SetTerrain& command) const { scenario_.arena.terrain = command.terrain; }
    void operator()(const SetRelations& command) const { scenario_.relations = command.relations; }
    void operator()(const SetPlayer& command) const { scenario_.player = command.player; }
    void operator()(const SetTarget& command) const { scenario_.target = command.target; }
    // Every other command is an action.
    void operator()(const auto& action) const { checkAction(scenario_, action); }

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

    Scenario& scenario_;
    ObstacleEditor& obstacles_;
};

template <class... Kinds>
bool isOneOf(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

void checkDirection(glm::vec3 direction) {
    if (!std::isfinite(direction.x) || !std::isfinite(direction.y) || !std::isfinite(direction.z)) {
        throw InputError("the player's direction must be made of finite numbers");
    }
}

} // namespace

std::optional<std::size_t> SetSpecies::numberOf(std::size_t old) const {
    for (std::size_t number = 0; number < entries.size(); ++number) {
        if (entries[number].was == old) {
            return number;
        }
    }
    return std::nullopt;
}

bool isAction(const Command& command) {
    return isOneOf<DrivePlayer, Shoot, MovePlayer, SpawnAgents, RemoveAgents, MoveAgent, FreezeAgent>(
        command);
}

void checkAction(const Scenario& scenario, const Command& action) {
    if (!scenario.player && isOneOf<DrivePlayer, Shoot, MovePlayer>(action)) {
        throw InputError("the scenario has no player");
    }
    if (const auto* drive = std::get_if<DrivePlayer>(&action)) {
        checkDirection({drive->direction.value_or(glm::vec2(0)), 0});
    } else if (const auto* shot = std::get_if<Shoot>(&action)) {
        checkDirection(shot->direction);
    } else if (const auto* player = std::get_if<MovePlayer>(&action)) {
        validatePosition(player->position, "the player's position");
    } else if (const auto* more = std::get_if<SpawnAgents>(&action)) {
        validate(more->spawn, scenario, "spawn");
    } else if (const auto* agent = std::get_if<MoveAgent>(&action)) {
        validatePosition(agent->position.value_or(glm::vec3(0)), "an agent's position");
        validateVelocity(agent->velocity.value_or(glm::vec3(0)), "an agent's velocity");
    }
}

Scenario withCommands(Scenario scenario, const std::vector<Command>& commands) {
    ObstacleEditor obstacles(scenario.arena.obstacles);
    for (const Command& command : commands) {
        if (std::holds_alternative<SetSpecies>(command) && &command != commands.data()) {
            throw InputError("a change to the list of species must come first among the commands");
        }
        std::visit(ScenarioEditor(scenario, obstacles), command);
    }
    obstacles.finish();
    validate(scenario);
    return scenario;
}

} // namespace throng
