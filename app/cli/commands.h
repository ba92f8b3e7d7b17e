#pragma once

#include "geometry/import/import.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Each command throws InputError for bad input.
namespace throng::cli {

struct RunArguments {
    std::string scenario;
    std::uint64_t ticks = 600;
    std::optional<std::uint64_t> seed;
    int threads = 0;
    std::vector<std::string> assignments;
    std::uint64_t every = 1;
    std::optional<std::string> trajectories;
    std::optional<std::string> metrics;
    bool json = false;
};

// Returns the exit status.
int runScenario(const RunArguments& arguments);

void checkFile(const std::string& path);

// With no model, all of them and the parameters of a scenario.
void listParameters(const std::string& model, bool asJson);

void importFile(const std::string& path, const std::string& output, const ImportOptions& options);

} // namespace throng::cli
