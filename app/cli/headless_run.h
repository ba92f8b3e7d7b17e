#pragma once

#include "commands.h"

#include "lab/recording/inheritance.h"
#include "lab/recording/recorder.h"
#include "lab/tables.h"

namespace throng::cli {

class ProgressBar;

// Throws InputError if an output would replace the input, which is described as `role`, or the recording.
TableFiles tableFilesOf(const RunOptions& options, const std::string& input, const std::string& role);

// Steps a world, writes its tables and its recording, and reports. It serves a fresh run and a branch alike.
class HeadlessRun {
public:
    // Opens the tables, so that a bad path shows before any work. Throws InputError.
    HeadlessRun(const RunOptions& options, const std::string& input, const std::string& role, float tickRate);

    // Each returns the exit status. A branch starts from the parent's world, and applies `change` first.
    int run(World& world, std::uint64_t lastTick, const Execution& execution);
    // It leaves out the parent's later commands that set what those in `held` do.
    int branch(const Recording& parent, World& world, const std::vector<Command>& change,
               const std::vector<Command>& held, std::uint64_t lastTick, const Execution& execution);

private:
    int goOn(World& world, std::uint64_t lastTick, const Execution& execution);
    void advance(World& world);
    void writeTick(const World& world);
    void passOnNews(World& world, ProgressBar& progress);

    const RunOptions& options_;
    const std::string& input_;
    Tables tables_;
    std::optional<Recorder> recorder_;
    std::optional<Inheritance> inheritance_;
    double secondsStepping_ = 0;
    bool hasRecordingFailed_ = false;
};

} // namespace throng::cli
