#pragma once

#include "model/scenario.h"

// Changes to a scenario's list of species. They throw InputError, in a user's words, to refuse.
namespace throng::studio {

// It comes last, with a free name, the default behaviour and no agents.
void addSpecies(Scenario& scenario);
void renameSpecies(Scenario& scenario, std::size_t species, const std::string& name);
// Its spawns go with it.
void removeSpecies(Scenario& scenario, std::size_t species);

} // namespace throng::studio
