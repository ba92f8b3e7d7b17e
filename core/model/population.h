#pragma once

#include "model/scenario.h"

namespace throng {

// How many agents of a species the scenario starts with. Waves do not count.
std::size_t populationOf(const Scenario& scenario, std::size_t species);

// Changes that number by scaling the species' zones in proportion. Listed positions are dropped, last
// first, only once the zones are empty. A species with no zone gets one that fills the arena.
void setPopulation(Scenario& scenario, std::size_t species, std::size_t count);

// The species' zones, with `count` shared among them as setPopulation() would share it.
std::vector<Spawn> zonesFor(const Scenario& scenario, std::size_t species, std::size_t count);

} // namespace throng
