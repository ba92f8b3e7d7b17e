#pragma once

#include <CLI/CLI.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

// Each function declares one command's arguments, and returns what carries it out once they are parsed.
namespace throng::cli {

// Gives the program's exit status. Throws InputError for bad input.
using Action = std::function<int()>;

Action declareRun(CLI::App& command);
Action declareReplay(CLI::App& command);
Action declareCheck(CLI::App& command);
Action declareParameters(CLI::App& command);
Action declareImport(CLI::App& command);
Action declareExport(CLI::App& command);
Action declareSweep(CLI::App& command);
Action declareBudget(CLI::App& command);
Action declareTune(CLI::App& command);
Action declareWork(CLI::App& command);

// What several commands take.
void declareScenario(CLI::App& command, std::string& scenario);
void declareSeed(CLI::App& command, std::optional<std::uint64_t>& seed);
void declareSet(CLI::App& command, std::vector<std::string>& assignments);
void declareJson(CLI::App& command, bool& json);

CLI::Validator wholeNumber(std::uint64_t min, std::uint64_t max = std::numeric_limits<std::uint64_t>::max());
CLI::Validator notEmpty();

} // namespace throng::cli
