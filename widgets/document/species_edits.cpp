#include "widgets/document/species_edits.h"

#include "model/limits.h"
#include "model/wording.h"

#include <algorithm>

namespace throng::studio {
namespace {

bool isTaken(const Scenario& scenario, const std::string& name) {
    return std::ranges::find(scenario.species, name, &Species::name) != scenario.species.end();
}

auto isBetween(std::size_t species, std::size_t other) {
    return [=](const Relation& relation) { return relation.species == species && relation.other == other; };
}

} // namespace

void addSpecies(Scenario& scenario) {
    if (scenario.species.size() >= limits::species) {
        throw InputError("A scenario has at most " + countText(limits::species) + " species");
    }
    std::string name;
    for (std::size_t number = scenario.species.size() + 1; name.empty() || isTaken(scenario, name);
         ++number) {
        name = "species" + std::to_string(number);
    }
    scenario.species.push_back({name, Behaviour()});
}

void renameSpecies(Scenario& scenario, std::size_t species, const std::string& name) {
    if (name.empty()) {
        throw InputError("A species needs a name");
    }
    if (name != scenario.species.at(species).name && isTaken(scenario, name)) {
        throw InputError("Another species is already called " + inQuotes(name));
    }
    scenario.species[species].name = name;
}

void removeSpecies(Scenario& scenario, std::size_t species) {
    const auto renumber = [species](std::size_t& index) { index -= index > species ? 1 : 0; };
    scenario.species.erase(scenario.species.begin() + static_cast<std::ptrdiff_t>(species));
    std::erase_if(scenario.spawns, [&](const Spawn& spawn) { return spawn.species == species; });
    for (Spawn& spawn : scenario.spawns) {
        renumber(spawn.species);
    }
    std::erase_if(scenario.relations, [&](const Relation& relation) {
        return relation.species == species || relation.other == species;
    });
    for (Relation& relation : scenario.relations) {
        renumber(relation.species);
        renumber(relation.other);
    }
}

void setBehaviour(Scenario& scenario, std::size_t species, const Behaviour& behaviour) {
    scenario.species.at(species).behaviour = behaviour;
    if (behaviour.model == Model::Leader) {
        std::erase_if(scenario.relations,
                      [&](const Relation& relation) { return relation.species == species; });
    }
}

void setModel(Scenario& scenario, std::size_t species, Model model) {
    if (scenario.species.at(species).behaviour.model != model) {
        setBehaviour(scenario, species, Behaviour(model));
    }
}

std::optional<Attitude> attitudeOf(const Scenario& scenario, std::size_t species, std::size_t other) {
    const auto relation = std::ranges::find_if(scenario.relations, isBetween(species, other));
    return relation == scenario.relations.end() ? std::nullopt : std::optional(relation->attitude);
}

void setAttitude(Scenario& scenario, std::size_t species, std::size_t other,
                 std::optional<Attitude> attitude) {
    const auto relation = std::ranges::find_if(scenario.relations, isBetween(species, other));
    if (!attitude) {
        std::erase_if(scenario.relations, isBetween(species, other));
    } else if (relation == scenario.relations.end()) {
        scenario.relations.push_back({species, *attitude, other});
    } else {
        relation->attitude = *attitude;
    }
}

} // namespace throng::studio
