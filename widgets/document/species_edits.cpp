#include "widgets/document/species_edits.h"

#include "model/limits.h"
#include "model/wording.h"

#include <algorithm>

namespace throng::studio {
namespace {

bool isTaken(const Scenario& scenario, const std::string& name) {
    return std::ranges::find(scenario.species, name, &Species::name) != scenario.species.end();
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
    scenario.species.erase(scenario.species.begin() + static_cast<std::ptrdiff_t>(species));
    std::erase_if(scenario.spawns, [&](const Spawn& spawn) { return spawn.species == species; });
    for (Spawn& spawn : scenario.spawns) {
        spawn.species -= spawn.species > species ? 1 : 0;
    }
}

} // namespace throng::studio
