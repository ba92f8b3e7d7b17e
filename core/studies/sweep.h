#pragma once

#include "studies/progress.h"
#include "studies/results.h"

#include <filesystem>
#include <functional>
#include <string>

namespace throng {

// The functions are all optional, and are called only on the thread that called sweep(), about ten times a
// second. None of this changes a result.
struct SweepOptions {
    std::filesystem::path folder; // where results are kept, and resumed from; if empty, in memory alone
    bool restart = false;         // discards the results that the folder holds
    int jobs = 0;                 // runs at once; 0: one for each core
    std::string scheduler;        // the address of a Dask scheduler; if empty, the runs are done here
    // What an earlier sweep() returned: its runs are not done again, unless its study gives other results.
    const SweepResults* earlier = nullptr;

    std::function<bool()> isCancelled; // runs under way are then dropped within a tick
    std::function<void(const StudyProgress&, const SweepResults& soFar)> onProgress;
    std::function<void(const std::string&)> onWarning; // a run failed, a worker cannot be used…
};

// Does the runs that are missing or failed, all points of one seed before the next seed. It returns when all
// have ended or it is cancelled; either way the folder then has runs.csv, summary.csv and the plots. Throws
// InputError for an invalid study, and for a folder that cannot be written, is in use, or holds another
// study's results.
SweepResults sweep(const Study& study, const SweepOptions& options = {});

// Leaves the folder as a sweep into it would have. Throws as sweep() does.
void saveSweep(const std::filesystem::path& folder, const SweepResults& results, bool restart = false);

// What a folder holds, finished or not, even while a sweep writes to it. Throws InputError.
SweepResults loadSweep(const std::filesystem::path& folder);

} // namespace throng
