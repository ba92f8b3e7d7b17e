#pragma once

#include "lab/output_file.h"
#include "sim/world.h"

#include <string>

// What the commands share in talking to the user.
namespace throng::cli {

void printWarnings(const Warnings& warnings, const std::string& prefix = "");

// Prints the world's notices as warnings about the file.
void printNotices(World& world, const std::string& path);

// "60 × 40 m, 3 obstacles with 12 wall edges, 1 species, 500 agents"
std::string summaryOf(const World& world);

// Throws InputError, which names what is built in, if the argument is a bare name and no file has it.
void refuseUnknownName(const std::string& argument, const std::string& kind,
                       const std::vector<std::string_view>& builtIn);

// Whether the argument is no file but a built-in scenario. Throws InputError for a bare name that is neither.
bool namesBuiltInScenario(const std::string& argument);

// A file's scenario or a built-in one, as --seed and --set alter it. It prints the file's warnings.
Scenario scenarioFor(const std::string& argument, std::optional<std::uint64_t> seed,
                     const std::vector<std::string>& assignments);

// The scenario as --set alters it. Errors name `source`.
Scenario withAssignments(Scenario scenario, const std::vector<std::string>& assignments,
                         const std::string& source);

} // namespace throng::cli
