#pragma once

#include "sim/world.h"

namespace throng::bench {

constexpr int timedTicks = 60;
constexpr int cityWarmUp = 600;
constexpr int crushWarmUp = 120;

// So many ticks into the scenario.
World warmedUp(Scenario scenario, int ticks);

// Walkers spread evenly at 1 per m², with random velocities, about 20 neighbours each and no body contact.
// All contenders start from its one spawn's positions and velocities.
Scenario openField(std::size_t agents);

// The same field, with a walkable hill in every square of 25 m.
Scenario hillyField(std::size_t agents);

// Bodies packed as tightly as they go round the player, whom all of them see and chase.
Scenario crush(std::size_t agents);

// Fish spread evenly through a cubic tank with a target, with about 20 in range of each.
Scenario school(std::size_t fish);

// Vicsek's or Couzin's particles, spread evenly through a wrapping arena, with about 20 in range of each.
Scenario particles(Model model, std::size_t count);

// A few walkers in an arena as wide as any may be.
Scenario wilderness(std::size_t agents);

} // namespace throng::bench
