#pragma once

#include "studies/progress.h"
#include "studies/results.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace throng {

// One point that the search tried, on Study::seeds seeds.
struct Trial {
    StudyPoint values;
    std::vector<double> means; // for each goal; none if a run failed
    // The root mean square of the goals' misses, each in its tolerance. Infinite if a run failed.
    double miss = 0;
    double bestMiss = 0;  // the least so far, this one included
    std::size_t runs = 0; // spent so far, this one's included
};

struct GoalVerdict {
    Goal goal;
    double tolerance = 0;
    Estimate found; // on fresh seeds
    bool reached = false;
};

enum class TuningOutcome { Reached, NotReached, Cancelled };

struct Tuning {
    TuningOutcome outcome = TuningOutcome::Cancelled;
    std::vector<Trial> history;       // the first has the scenario's own values, brought within the ranges
    std::size_t runs = 0;             // spent on finding the winner
    std::uint64_t firstFreshSeed = 0; // the search had those from the study's first up to this one
    // The winner, by further runs of the best trials. After a cancel it is the best so far, unjudged; with no
    // trial it has no values.
    StudyPoint values;
    Scenario best;                  // scenarioAt(study, values), with the scenario's own seed
    std::vector<GoalVerdict> goals; // none after a cancel
    std::string verdict;            // a few sentences for the user
};

enum class SearchMethod { Cmaes, Random }; // the second is a yardstick for the first

// The functions are all optional, and are called only on the thread that called tune(), about ten times a
// second.
struct TuningOptions {
    std::filesystem::path folder; // gets best.json, the history and the verdict; if empty, nothing is written
    int jobs = 0;                 // runs at once; 0: one for each core. It changes no result.
    SearchMethod method = SearchMethod::Cmaes;

    std::function<bool()> isCancelled;
    // The total is an upper bound: the search ends early once it is well within every tolerance.
    std::function<void(const StudyProgress&, const std::vector<Trial>& soFar)> onProgress;
    std::function<void(const std::string&)> onWarning;
};

// Searches Study::vary for Study::goal, and judges the winner on seeds that the search never saw. The same
// study gives the same result. Throws InputError for an invalid study, a folder that cannot be written or is
// in use, and if every run failed.
Tuning tune(const Study& study, const TuningOptions& options = {});

} // namespace throng
