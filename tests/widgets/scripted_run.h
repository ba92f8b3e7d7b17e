#pragma once

#include "studio.h"

#include <map>

namespace throng::studio::test {

// The small town with a budget, a player who leaves scent, and a wave at tick 150.
Scenario huntedTown();

// Commands by the tick at which they are given.
using Script = std::map<std::uint64_t, std::vector<Command>>;

// A weight at tick 40, the player taken at 100 and let go at 130, and a box at 200.
Script eventfulScript();

// The hashes of ticks 0 to `last`, of a world that nobody watches or records.
std::vector<std::uint64_t> plainHashes(const Scenario& scenario, const Script& script, std::uint64_t last);

// Takes a live run on to `last`, and gives the script's commands as edits and acts on the way.
void perform(Document& document, LiveSimulation& simulation, const Script& script, std::uint64_t last);

void setCohesion(Document& document, float cohesion); // of the first species
float cohesionOf(const Scenario& scenario);

} // namespace throng::studio::test
