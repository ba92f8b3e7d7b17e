#pragma once

#include "model/parameter.h"
#include "model/scenario.h"

#include <string>
#include <string_view>
#include <vector>

// The parameters of one scenario, by the paths that --set takes.
namespace throng {

struct Variable {
    std::string path;  // "zombie.cohesion", "player.speed", "update_budget"
    std::string owner; // the species' name, "player", or empty for a setting
    const Parameter* parameter = nullptr;
    double value = 0; // in the scenario
};

// Each species' parameters, then the player's, then the settings.
std::vector<Variable> variablesOf(const Scenario& scenario);

// These throw InputError, which suggests the nearest name, for an unknown path.
Variable variableAt(const Scenario& scenario, std::string_view path);
// Also for a value that is not allowed.
void setVariable(Scenario& scenario, std::string_view path, double value);

// The nearest value that the parameter can hold, with the fewest digits that give it back.
double storedValue(const Parameter& parameter, double value);

// Of an allowed value, as --set takes it: "0.15", "200", "true", "aim".
std::string valueText(const Parameter& parameter, double value);

} // namespace throng
