#pragma once

#include "model/parameter.h"
#include "model/scenario.h"

#include <string_view>

namespace throng {

// Where "update_budget", "player.speed" or "zombie.cohesion" leads in a scenario.
struct ParameterPath {
    enum class Owner { Settings, Player, Species };

    Owner owner = Owner::Settings;
    std::size_t species = 0;
    const Parameter* parameter = nullptr; // never null
};

// Throws InputError, which suggests the nearest name, if the scenario has no such parameter.
ParameterPath findPath(const Scenario& scenario, std::string_view path);

double valueAt(const Scenario& scenario, const ParameterPath& path);
// Throws InputError ("cohesion must be from 0 to 100, not 101"), and changes nothing, for a bad value.
void setValueAt(Scenario& scenario, const ParameterPath& path, double value);

// The value that a user's text stands for: a number, the name of a choice, or on or off. Throws InputError.
double valueNamed(const Parameter& parameter, std::string_view text);

} // namespace throng
