#pragma once

#include "model/json_writer.h"
#include "sim/world.h"

// What `run` and `replay` print about the world that they end with.
namespace throng::cli {

// For --json. The keys last as long as the world's scenario.
json::Members resultMembers(const World& world, double seconds, const Execution& execution);

void printTiming(const World& world, std::uint64_t ticks, double seconds, const Execution& execution);
// Its hash, and a table of its metrics.
void printState(const World& world);

} // namespace throng::cli
