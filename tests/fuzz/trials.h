#pragma once

#include "sim/world.h"

#include <filesystem>

// What the readers' drivers share.
namespace throng::fuzz {

// More agents are valid, but take too long to try.
constexpr std::size_t mostAgents = 200;

// Throws what is not an InputError.
void require(bool holds, const char* claim);

// Writes the one file of this process, which is removed at its end.
const std::filesystem::path& scratchFileWith(std::string_view bytes);

// The built-in ones with a few agents each, and one with all that they lack.
std::vector<Scenario> smallScenarios();
Scenario mixedScenario();

bool isSmall(const Scenario& scenario);
// Each does nothing unless the scenario isSmall().
void tryOut(World& world);
void tryOut(const Scenario& scenario);

} // namespace throng::fuzz
