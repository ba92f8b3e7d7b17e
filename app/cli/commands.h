#pragma once

#include "geometry/import/import.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Each command throws InputError for bad input.
namespace throng::cli {

// What `run` and `replay` share.
struct RunOptions {
    int threads = 0;
    std::vector<std::string> assignments;
    std::uint64_t every = 1;
    std::optional<std::string> trajectories;
    std::optional<std::string> metrics;
    std::optional<std::string> pedpy;
    std::optional<std::string> record;
    bool json = false;
};

struct RunArguments : RunOptions {
    std::string scenario;
    std::uint64_t ticks = 600;
    std::optional<std::uint64_t> seed;
};

struct ReplayArguments : RunOptions {
    std::string recording;
    std::optional<std::uint64_t> from;
    std::optional<std::uint64_t> to;
    bool verify = false;
    bool stored = false;
};

// These two return the exit status.
int runScenario(const RunArguments& arguments);
int replayRecording(const ReplayArguments& arguments);

void checkRecording(const std::string& path);
void checkFile(const std::string& path);

// With no model, all of them and the parameters of a scenario.
void listParameters(const std::string& model, bool asJson);

void importFile(const std::string& path, const std::string& output, const ImportOptions& options);

} // namespace throng::cli
