#pragma once

#include "model/scenario.h"

// Changes to a scenario's list of species. They throw InputError, in a user's words, to refuse.
namespace throng::studio {

// It comes last, with a free name, the default behaviour and no agents.
void addSpecies(Scenario& scenario);
void renameSpecies(Scenario& scenario, std::size_t species, const std::string& name);
// Its spawns and its relations go with it.
void removeSpecies(Scenario& scenario, std::size_t species);

// The behaviour may be of another model. A species that becomes a leader stops fleeing and hunting.
void setBehaviour(Scenario& scenario, std::size_t species, const Behaviour& behaviour);
// Another model brings its own defaults.
void setModel(Scenario& scenario, std::size_t species, Model model);

// Empty where the species neither flees nor hunts the other.
std::optional<Attitude> attitudeOf(const Scenario& scenario, std::size_t species, std::size_t other);
void setAttitude(Scenario& scenario, std::size_t species, std::size_t other,
                 std::optional<Attitude> attitude);

} // namespace throng::studio
