#pragma once

#include "sim/instruction_set.h"
#include "studies/results.h"

#include <functional>
#include <optional>

namespace throng {

struct RunRequest {
    std::size_t run = 0;
    StudyPoint point;
    std::uint64_t seed = 0;
};

// Runs that are made when they are due, since there may be a million. Any thread may ask for one.
struct RunQueue {
    std::size_t size = 0;
    std::function<RunRequest(std::size_t place)> at;
};

// Hears of a queue's runs, on the thread that waits for them.
struct RunListener {
    std::function<void(RunResult)> ended;
    // Called often, with the sum of the shares done of the runs under way. False drops all that are left.
    std::function<bool(double underWay)> goOn;
    std::function<void(const std::string&)> warn;
};

// On the calling thread. `goOn` hears of each tick, and there is no result if it says no. Whatever goes wrong
// makes a failed run.
std::optional<RunResult> simulate(const Study& study, const RunRequest& request, InstructionSet widest,
                                  const std::function<bool(std::uint64_t tick)>& goOn);

// "zombie.cohesion=0.5, seed 3"
std::string describe(const Study& study, const RunRequest& request);

// Passes on what runs have to say, but each message once, and not thousands of them.
class RunWarnings {
public:
    RunWarnings(const Study& study, std::function<void(const std::string&)> warn)
        : study_(study), warn_(std::move(warn)) {}

    void note(const RunRequest& request, const RunResult& result);

private:
    const Study& study_;
    std::function<void(const std::string&)> warn_;
    std::vector<std::string> notices_;
    std::size_t failures_ = 0;
};

} // namespace throng
