#include "widgets/panels/experiments/sweep_snapshot.h"

#include "studies/sweep.h"
#include "widgets/panels/experiments/job.h"

namespace throng::studio {

void sweepIn(Job& job, const Study& study, const std::filesystem::path& folder,
             const std::function<void(SweepSnapshotPtr)>& show) {
    using Clock = std::chrono::steady_clock;
    const auto post = [&](SweepResults results) {
        job.post(
            [show, snapshot = std::make_shared<const SweepSnapshot>(std::move(results))] { show(snapshot); });
    };
    std::optional<std::size_t> runsPosted;
    Clock::time_point nextPost;
    SweepOptions options{.folder = folder, .isCancelled = [&job] { return job.isCancelled(); }};
    options.onProgress = [&](const StudyProgress& progress, const SweepResults& soFar) {
        job.report(progress);
        const Clock::time_point now = Clock::now();
        if (runsPosted != soFar.runs.size() && now >= nextPost) {
            runsPosted = soFar.runs.size();
            post(soFar);
            // A very large sweep is drawn less often, and keeps the cores for its runs.
            nextPost = now + 30 * (Clock::now() - now);
        }
    };
    post(sweep(study, options));
}

} // namespace throng::studio
