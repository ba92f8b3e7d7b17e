#pragma once

#include "model/scenario.h"

#include <optional>

namespace throng::bench {

constexpr int timedTicks = 60;

// Walkers spread evenly at 1 per m², with random velocities, about 20 neighbours each and no body contact.
// All contenders start from its one spawn's positions and velocities.
Scenario openField(std::size_t agents);

// The same field, with a walkable hill in every square of 25 m.
Scenario hillyField(std::size_t agents);

// Walkers on the Berlin map, with walls that block sight and body contact. Empty without the map.
std::optional<Scenario> cityMap(std::size_t agents);

} // namespace throng::bench
