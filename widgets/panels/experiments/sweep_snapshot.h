#pragma once

#include "studies/results.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace throng::studio {

class Job;

// A sweep's results at one moment, summarised away from the window's thread.
struct SweepSnapshot {
    explicit SweepSnapshot(SweepResults soFar) : results(std::move(soFar)), points(summarise(results)) {}

    const Study& study() const { return results.study; }

    SweepResults results;
    std::vector<PointSummary> points;
};

using SweepSnapshotPtr = std::shared_ptr<const SweepSnapshot>;

// The work of a job. `show` is called on the window's thread as runs end, and with all of them last.
void sweepIn(Job& job, const Study& study, const std::filesystem::path& folder,
             const std::function<void(SweepSnapshotPtr)>& show);

} // namespace throng::studio
