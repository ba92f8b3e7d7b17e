#include "lab/recording/inheritance.h"

#include "model/parameter.h"

#include <algorithm>

namespace throng {
namespace {

template <class Kind>
std::size_t kindOf() {
    return Command(Kind{}).index();
}

template <class... Kinds>
bool isAnyOf(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

// Empty if the commands are not valid for it.
std::optional<Scenario> tried(const Scenario& scenario, const std::vector<Command>& commands) {
    try {
        return withCommands(scenario, commands);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool applies(World& world, const std::vector<Command>& commands) {
    try {
        world.apply(commands);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::vector<Command> thoseThatApply(Scenario scenario, std::vector<Command> commands) {
    std::erase_if(commands, [&](const Command& command) {
        std::optional<Scenario> next = tried(scenario, {command});
        if (next) {
            scenario = std::move(*next);
        }
        return !next;
    });
    return commands;
}

std::vector<std::optional<std::size_t>> unchangedNumbers(std::size_t species) {
    std::vector<std::optional<std::size_t>> numbers(species);
    for (std::size_t number = 0; number < species; ++number) {
        numbers[number] = number;
    }
    return numbers;
}

} // namespace

Inheritance::Inheritance(const Recording& parent, std::uint64_t tick)
    : batches_(parent, tick), speciesNumbers_(unchangedNumbers(parent.scenarioAt(tick)->species.size())) {}

Inheritance::Subject Inheritance::subjectOf(const Command& command) {
    if (const auto* parameter = std::get_if<SetParameter>(&command)) {
        return {command.index(), parameter->species, parameter->key};
    }
    if (const auto* setting = std::get_if<SetSetting>(&command)) {
        return {command.index(), 0, setting->key};
    }
    if (const auto* put = std::get_if<PutObstacle>(&command)) {
        return {command.index(), put->obstacle.id, ""};
    }
    if (const auto* removal = std::get_if<RemoveObstacle>(&command)) {
        return {kindOf<PutObstacle>(), removal->id, ""};
    }
    if (const auto* move = std::get_if<MoveAgent>(&command)) {
        return {command.index(), move->id, ""};
    }
    if (const auto* freeze = std::get_if<FreezeAgent>(&command)) {
        return {command.index(), freeze->id, ""};
    }
    // A population changes together with the whole list of spawns.
    if (isAnyOf<SetPopulation, AddAgents>(command)) {
        return {kindOf<SetSpawns>(), 0, ""};
    }
    return {isAnyOf<Shoot, MovePlayer>(command) ? kindOf<DrivePlayer>() : command.index(), 0, ""};
}

void Inheritance::overrule(const std::vector<Command>& own) {
    for (const Command& command : own) {
        if (const auto* species = std::get_if<SetSpecies>(&command)) {
            hasOwnSpecies_ = true;
            for (std::optional<std::size_t>& number : speciesNumbers_) {
                number = number ? species->numberOf(*number) : std::nullopt;
            }
            renumberOverruled(*species);
        } else if (!isAnyOf<SpawnAgents, RemoveAgents>(command)) { // these set nothing
            overruled_.insert(subjectOf(command));
        }
    }
}

void Inheritance::renumberOverruled(const SetSpecies& command) {
    std::set<Subject> renumbered;
    for (const auto& [kind, species, key] : overruled_) {
        if (const auto number = kind == kindOf<SetParameter>() ? command.numberOf(species) : species) {
            renumbered.emplace(kind, *number, key);
        }
    }
    overruled_ = std::move(renumbered);
}

// The command carries whole species, and must not take back the branch's own parameters.
bool Inheritance::adaptSpecies(SetSpecies& command, const Scenario& scenario) {
    if (!hasOwnSpecies_ && tried(scenario, {command})) {
        for (const auto& [kind, species, key] : overruled_) {
            if (const auto number = command.numberOf(species); number && kind == kindOf<SetParameter>()) {
                Behaviour& behaviour = command.entries[*number].species.behaviour;
                const Parameter& parameter = requireParameter(parametersOf(behaviour.model), key);
                setValue(behaviour, parameter, valueOf(scenario.species[species].behaviour, parameter));
            }
        }
        renumberOverruled(command);
        speciesNumbers_ = unchangedNumbers(command.entries.size());
        return true;
    }
    hasOwnSpecies_ = true;
    std::vector<std::optional<std::size_t>> numbers;
    numbers.reserve(command.entries.size());
    for (const auto& [species, was] : command.entries) {
        numbers.push_back(was && *was < speciesNumbers_.size() ? speciesNumbers_[*was] : std::nullopt);
    }
    speciesNumbers_ = std::move(numbers);
    return false;
}

// Gives species the branch's numbers. False if the command is to be left out.
bool Inheritance::adapt(Command& command, const Scenario& scenario) {
    bool hasAllSpecies = true;
    const auto renumber = [&](std::size_t& species) {
        hasAllSpecies = hasAllSpecies && species < speciesNumbers_.size() && speciesNumbers_[species];
        species = hasAllSpecies ? *speciesNumbers_[species] : 0;
    };
    if (auto* species = std::get_if<SetSpecies>(&command)) {
        return adaptSpecies(*species, scenario);
    }
    if (auto* parameter = std::get_if<SetParameter>(&command)) {
        renumber(parameter->species);
    } else if (auto* population = std::get_if<SetPopulation>(&command)) {
        renumber(population->species);
    } else if (auto* newcomers = std::get_if<SpawnAgents>(&command)) {
        renumber(newcomers->spawn.species);
    } else if (auto* spawns = std::get_if<SetSpawns>(&command)) {
        for (Spawn& spawn : spawns->spawns) {
            renumber(spawn.species);
        }
    } else if (auto* relations = std::get_if<SetRelations>(&command)) {
        for (Relation& relation : relations->relations) {
            renumber(relation.species);
            renumber(relation.other);
        }
    }
    return hasAllSpecies && !overruled_.contains(subjectOf(command));
}

void Inheritance::applyDue(World& world, const std::function<void(const std::vector<Command>&)>& applied) {
    while (std::optional<std::vector<Command>> batch = batches_.takeDue(world.tick())) {
        std::vector<Command> kept;
        for (Command& command : *batch) {
            if (adapt(command, world.scenario())) {
                kept.push_back(std::move(command));
            }
        }
        if (!applies(world, kept)) {
            kept = thoseThatApply(world.scenario(), std::move(kept));
            if (!applies(world, kept)) {
                kept.clear();
            }
        }
        leftOut_ += batch->size() - kept.size();
        if (!kept.empty() && applied) {
            applied(kept);
        }
    }
}

} // namespace throng
