#pragma once

#include "model/scenario.h"

#include <string_view>

namespace throng {

// Applies "update_budget=200" or "zombie.cohesion=0.5". Throws InputError, and changes nothing, if it
// cannot.
void assign(Scenario& scenario, std::string_view assignment);

// Throws InputError, which suggests the nearest name, if there is no such species.
std::size_t speciesNamed(const Scenario& scenario, std::string_view name);

} // namespace throng
