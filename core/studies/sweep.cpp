#include "studies/sweep.h"

#include "model/input_error.h"
#include "studies/record.h"
#include "studies/running/cluster.h"
#include "studies/running/threads.h"
#include "studies/sweep_folder.h"

#include <algorithm>

namespace throng {
namespace {

class Sweep {
public:
    Sweep(const Study& study, const SweepOptions& options)
        : study_(study), options_(options), points_(pointsOf(study)), results_{study, {}},
          isDone_(points_.size() * study.seeds) {
        if (!options.folder.empty()) {
            folder_.emplace(options.folder, study, options.restart);
            results_.runs = folder_->runs();
        }
        for (const RunResult& run : results_.runs) {
            isDone_[run.run] = !run.failed();
        }
        if (options.earlier != nullptr && !options.earlier->runs.empty() &&
            fingerprintOf(options.earlier->study) == fingerprintOf(study)) {
            for (const RunResult& run : options.earlier->runs) {
                if (!isDone_[run.run]) {
                    keep(run);
                }
            }
            merge();
        }
    }

    void doMissingRuns() {
        std::vector<std::size_t> missing;
        for (std::size_t seed = 0; seed < study_.seeds; ++seed) {
            for (std::size_t run = seed; run < isDone_.size(); run += study_.seeds) {
                if (!isDone_[run]) {
                    missing.push_back(run);
                }
            }
        }
        std::erase_if(results_.runs, [](const RunResult& run) { return run.failed(); });

        Pace pace(results_.runs.size(), isDone_.size());
        RunWarnings warnings(study_, options_.onWarning);
        const RunQueue queue{missing.size(), [&](std::size_t place) { return requestFor(missing[place]); }};
        const RunListener listener{.ended =
                                       [&](const RunResult& result) {
                                           keep(result);
                                           warnings.note(requestFor(result.run), result);
                                       },
                                   .goOn =
                                       [&](double underWay) {
                                           if (pace.isReportDue()) {
                                               report(pace, underWay);
                                           }
                                           return !(options_.isCancelled && options_.isCancelled());
                                       },
                                   .warn =
                                       options_.onWarning ? options_.onWarning : [](const std::string&) {}};
        const bool hasWork = listener.goOn(0) && !missing.empty();
        if (hasWork && options_.scheduler.empty()) {
            runOnThreads(study_, queue, options_.jobs, listener);
        } else if (hasWork) {
            runOnCluster(study_, queue, options_.scheduler, listener);
        }
        report(pace, 0);
    }

    SweepResults finish() {
        merge();
        if (folder_) {
            folder_->writeTablesAndPlots(results_);
        }
        return std::move(results_);
    }

private:
    RunRequest requestFor(std::size_t run) const {
        return {run, points_[run / study_.seeds], seedOf(study_, run)};
    }

    void keep(const RunResult& result) {
        if (folder_) {
            folder_->journal().add(result);
        }
        isDone_[result.run] = !result.failed();
        unmerged_.push_back(result);
    }

    void merge() {
        std::vector<RunResult>& runs = results_.runs;
        const auto byNumber = [](const RunResult& a, const RunResult& b) { return a.run < b.run; };
        sortRuns(unmerged_);
        std::erase_if(runs, [&](const RunResult& run) {
            return run.failed() && std::binary_search(unmerged_.begin(), unmerged_.end(), run, byNumber);
        });
        const auto added = runs.insert(runs.end(), std::make_move_iterator(unmerged_.begin()),
                                       std::make_move_iterator(unmerged_.end()));
        std::inplace_merge(runs.begin(), added, runs.end(), byNumber);
        unmerged_.clear();
    }

    void report(const Pace& pace, double underWay) {
        if (folder_) {
            folder_->journal().flushIfDue();
        }
        if (options_.onProgress) {
            merge();
            options_.onProgress(pace.progress(results_.runs.size(), underWay), results_);
        }
    }

    const Study& study_;
    const SweepOptions& options_;
    std::vector<StudyPoint> points_;
    SweepResults results_;
    std::vector<bool> isDone_; // and did not fail
    std::vector<RunResult> unmerged_;
    std::optional<SweepFolder> folder_;
};

} // namespace

SweepResults sweep(const Study& study, const SweepOptions& options) {
    validate(study, StudyUse::Sweep);
    Sweep work(study, options);
    try {
        work.doMissingRuns();
    } catch (const InputError&) { // such as a lost cluster; what has ended is still worth its tables
        work.finish();
        throw;
    }
    return work.finish();
}

void saveSweep(const std::filesystem::path& folder, const SweepResults& results, bool restart) {
    validate(results.study, StudyUse::Sweep);
    const SweepOptions options{.folder = folder, .restart = restart, .earlier = &results};
    Sweep(results.study, options).finish();
}

SweepResults loadSweep(const std::filesystem::path& folder) {
    return SweepFolder::load(folder);
}

} // namespace throng
