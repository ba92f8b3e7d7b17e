#pragma once

#include "sim/world.h"

// The commands of an export's conformance trace: a little of everything that a game does to a world.
namespace throng {

constexpr std::uint64_t exerciseTicks = 200;

// What to apply to the world, so many ticks into the exercise. It suits any scenario.
std::vector<Command> exerciseCommands(const World& world, std::uint64_t tick);

} // namespace throng
