#include "studies/tuning.h"

#include "geometry/import/words.h"
#include "studies/folder.h"
#include "studies/goals.h"
#include "studies/running/threads.h"
#include "studies/tuning/dial.h"
#include "studies/tuning/search.h"
#include "studies/tuning/tuning_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// The play-off has three rounds, of 8, 4 and 2 points, and each round has twice the seeds of the last.
constexpr std::size_t finalists = 8;
constexpr std::size_t playOffRunsPerSeed = 3 * finalists;

// A point, and what its runs so far say of each goal.
struct Candidate {
    StudyPoint values;
    std::vector<std::vector<double>> samples; // for each goal
    bool failed = false;
};

class Tuner {
public:
    Tuner(const Study& study, const TuningOptions& options)
        : study_(study), options_(options), warnings_(study, options.onWarning),
          pace_(0, study.search.runs + study.search.freshSeeds), nextSeed_(seedOf(study, 0)) {
        for (const Factor& factor : study.vary) {
            dials_.emplace_back(factor, study.scenario);
        }
        for (const Goal& goal : study.goal) {
            goalColumns_.push_back(metricIndex(study, goal.metric));
        }
        // A fifth of the runs, unless that gives the finalists too few seeds to learn more from.
        playOffSeeds_ = study.search.runs / 5 / playOffRunsPerSeed;
        playOffSeeds_ = 2 * playOffSeeds_ >= study.seeds ? playOffSeeds_ : 0;
    }

    Tuning run() {
        search();
        if (tuning_.values.empty()) {
            playOff();
        }
        if (tuning_.values.empty() && !isCancelled_) {
            throw InputError("every point that was tried had a run that failed: " + lastFailure_);
        }
        tuning_.runs = runs_;
        tuning_.best = scenarioAt(study_, tuning_.values);
        judgeOnFreshSeeds();
        tuning_.verdict = verdict();
        if (options_.onProgress) {
            const StudyProgress end{.done = runs_, .total = runs_, .fraction = 1, .secondsLeft = 0};
            options_.onProgress(isCancelled_ ? pace_.progress(runs_, 0) : end, tuning_.history);
        }
        return std::move(tuning_);
    }

private:
    void search() {
        Candidate first;
        Shares start;
        for (const Dial& dial : dials_) {
            first.values.push_back(dial.firstValue());
            start.push_back(dial.firstShare());
        }
        if (!tryOut({first})) {
            return;
        }
        const Judge judge = [&](const std::vector<Shares>& generation) {
            std::vector<Candidate> candidates(generation.size());
            for (std::size_t i = 0; i < generation.size(); ++i) {
                for (std::size_t dial = 0; dial < dials_.size(); ++dial) {
                    candidates[i].values.push_back(dials_[dial].valueAt(generation[i][dial]));
                }
            }
            return tryOut(std::move(candidates));
        };
        if (options_.method == SearchMethod::Cmaes) {
            searchByCmaes(start, study_.search.seed, judge);
        } else {
            searchAtRandom(start.size(), study_.search.seed, judge);
        }
    }

    // How many more points the search can try.
    std::size_t affordable() const {
        return (study_.search.runs - playOffSeeds_ * playOffRunsPerSeed - runs_) / study_.seeds;
    }

    // Their misses, or nothing if the search is over.
    std::optional<std::vector<double>> tryOut(std::vector<Candidate> candidates) {
        candidates.resize(std::min(candidates.size(), affordable()));
        std::size_t spent = runs_;
        measure(candidates, study_.seeds);
        std::vector<double> misses;
        for (const Candidate& candidate : candidates) {
            Trial trial{.values = candidate.values, .miss = missOf(candidate), .runs = spent += study_.seeds};
            for (std::size_t i = 0; !candidate.failed && i < goalColumns_.size(); ++i) {
                trial.means.push_back(estimateOf(candidate.samples[i]).mean);
            }
            trial.bestMiss =
                std::min(trial.miss, tuning_.history.empty() ? infinity : tuning_.history.back().bestMiss);
            misses.push_back(trial.miss);
            tuning_.history.push_back(std::move(trial));
        }
        if (isCancelled_) {
            return std::nullopt;
        }
        const Candidate& best = candidates[std::min_element(misses.begin(), misses.end()) - misses.begin()];
        if (isWithin(best, 0.25) && affordable() >= 2) { // it may have been luck
            std::vector<Candidate> again{{best.values}};
            measure(again, 2 * study_.seeds);
            if (!again.empty() && isWithin(again[0], 0.4)) {
                tuning_.values = best.values;
            }
        }
        return tuning_.values.empty() && !isCancelled_ && affordable() > 0 ? std::optional(misses)
                                                                           : std::nullopt;
    }

    // The least miss of hundreds owes much to its seeds, so the best few start again from nothing.
    void playOff() {
        std::vector<Trial> trials = tuning_.history;
        std::stable_sort(trials.begin(), trials.end(),
                         [](const Trial& a, const Trial& b) { return a.miss < b.miss; });
        std::vector<Candidate> left;
        for (std::size_t i = 0; i < trials.size() && left.size() < finalists && trials[i].miss < infinity;
             ++i) {
            const auto isSame = [&](const Candidate& other) { return other.values == trials[i].values; };
            if (std::none_of(left.begin(), left.end(), isSame)) {
                left.push_back({trials[i].values});
            }
        }
        for (std::size_t seeds = playOffSeeds_; !left.empty(); seeds *= 2) {
            tuning_.values = left.front().values;
            if (left.size() == 1 || seeds == 0) {
                return;
            }
            measure(left, seeds);
            if (isCancelled_) {
                return;
            }
            std::stable_sort(left.begin(), left.end(),
                             [&](const Candidate& a, const Candidate& b) { return missOf(a) < missOf(b); });
            left.resize((left.size() + 1) / 2);
        }
    }

    double missOf(const Candidate& candidate) const {
        double squares = candidate.failed ? infinity : 0;
        for (std::size_t i = 0; !candidate.failed && i < study_.goal.size(); ++i) {
            const double miss =
                (estimateOf(candidate.samples[i]).mean - study_.goal[i].value) / toleranceOf(study_.goal[i]);
            squares += miss * miss;
        }
        return std::sqrt(squares / study_.goal.size());
    }

    // Whether each goal is met within that share of its tolerance, with a standard error to spare.
    bool isWithin(const Candidate& candidate, double share) const {
        bool isSo = !candidate.failed;
        for (std::size_t i = 0; isSo && i < study_.goal.size(); ++i) {
            const Estimate found = estimateOf(candidate.samples[i]);
            const double standardError = found.deviation / std::sqrt(candidate.samples[i].size());
            isSo = std::abs(found.mean - study_.goal[i].value) + standardError <=
                   share * toleranceOf(study_.goal[i]);
        }
        return isSo;
    }

    // All get the same seeds, so that luck hits them alike, and new ones, so that no seed is learnt by heart.
    // A cancel drops the candidates from the first that lacks a run.
    void measure(std::vector<Candidate>& candidates, std::size_t seeds) {
        const std::uint64_t firstSeed = std::exchange(nextSeed_, nextSeed_ + seeds);
        std::vector<std::optional<RunResult>> results(candidates.size() * seeds);
        const RunQueue queue{
            results.size(), [&](std::size_t run) {
                return RunRequest{run, candidates[run / seeds].values, firstSeed + run % seeds};
            }};
        const auto keep = [&](RunResult result) {
            ++runs_;
            warnings_.note(queue.at(result.run), result);
            lastFailure_ = result.failed() ? result.failure : lastFailure_;
            results[result.run] = std::move(result);
        };
        if (goOn(0)) {
            runOnThreads(study_, queue, options_.jobs,
                         {.ended = keep, .goOn = [&](double underWay) { return goOn(underWay); }});
        }
        candidates.resize((std::find(results.begin(), results.end(), std::nullopt) - results.begin()) /
                          seeds);
        for (std::size_t run = 0; run < candidates.size() * seeds; ++run) {
            Candidate& candidate = candidates[run / seeds];
            candidate.failed = candidate.failed || results[run]->failed();
            candidate.samples.resize(goalColumns_.size());
            for (std::size_t i = 0; !candidate.failed && i < goalColumns_.size(); ++i) {
                candidate.samples[i].push_back(results[run]->means[goalColumns_[i]]);
            }
        }
    }

    bool goOn(double underWay) {
        if (options_.onProgress && pace_.isReportDue()) {
            options_.onProgress(pace_.progress(runs_, underWay), tuning_.history);
        }
        isCancelled_ = isCancelled_ || (options_.isCancelled && options_.isCancelled());
        return !isCancelled_;
    }

    void judgeOnFreshSeeds() {
        std::vector<Candidate> winner{{tuning_.values}};
        tuning_.firstFreshSeed = nextSeed_;
        measure(winner, study_.search.freshSeeds);
        if (isCancelled_) {
            return;
        }
        tuning_.outcome = winner[0].failed ? TuningOutcome::NotReached : TuningOutcome::Reached;
        for (std::size_t i = 0; !winner[0].failed && i < study_.goal.size(); ++i) {
            const Goal& goal = study_.goal[i];
            const Estimate found = estimateOf(winner[0].samples[i]);
            const bool reached = std::abs(found.mean - goal.value) <= toleranceOf(goal);
            tuning_.goals.push_back({goal, toleranceOf(goal), found, reached});
            tuning_.outcome = reached ? tuning_.outcome : TuningOutcome::NotReached;
        }
    }

    std::string verdict() const {
        const std::string searched = counted(tuning_.runs, "run");
        if (isCancelled_) {
            return "Cancelled after " + searched +
                   (tuning_.values.empty() ? "."
                                           : ". The best values so far were not judged on fresh seeds.");
        }
        const std::string seeds = counted(study_.search.freshSeeds, "fresh seed");
        if (tuning_.outcome == TuningOutcome::Reached) {
            return "The goal was reached on " + seeds + ", after a search of " + searched + ".";
        }
        const std::string start = "The goal was not reached after a search of " + searched + ". On " + seeds;
        return tuning_.goals.empty() ? start + ", a run failed: " + lastFailure_ + "."
                                     : start + ", " + shortfall() + ". " + advice();
    }

    std::string shortfall() const {
        std::vector<std::string> misses;
        for (const auto& [goal, tolerance, found, reached] : tuning_.goals) {
            if (!reached) {
                misses.push_back(fmt::format("{} is {:.4g} and not {:.4g} ± {:.2g}", goal.metric, found.mean,
                                             goal.value, tolerance));
            }
        }
        return listed(misses);
    }

    std::string advice() const {
        const auto isClear = [](const GoalVerdict& verdict) {
            return verdict.found.low > verdict.goal.value + verdict.tolerance ||
                   verdict.found.high < verdict.goal.value - verdict.tolerance;
        };
        if (std::none_of(tuning_.goals.begin(), tuning_.goals.end(), isClear)) {
            return "Seeds differ by as much, so give it more seeds or longer runs.";
        }
        std::vector<std::string> heldBack;
        for (std::size_t i = 0; i < dials_.size(); ++i) {
            if (dials_[i].isHeldBack(tuning_.values[i])) {
                heldBack.push_back(study_.vary[i].path);
            }
        }
        return heldBack.empty() ? "Let more parameters move, or allow more runs."
                                : "The best values lie at the end of the range of " + listed(heldBack) +
                                      "; a wider one may help.";
    }

    const Study& study_;
    const TuningOptions& options_;
    RunWarnings warnings_;
    Pace pace_;
    std::uint64_t nextSeed_;
    std::size_t playOffSeeds_ = 0; // of its first round; 0 if there is none
    std::vector<Dial> dials_;
    std::vector<std::size_t> goalColumns_;
    Tuning tuning_;
    std::size_t runs_ = 0;
    std::string lastFailure_;
    bool isCancelled_ = false;
};

} // namespace

Tuning tune(const Study& study, const TuningOptions& options) {
    validate(study, StudyUse::Tuning);
    const Descriptor lock = options.folder.empty() ? Descriptor() : lockFolder(options.folder);
    Tuning tuning = Tuner(study, options).run();
    if (!options.folder.empty()) {
        writeTuningFiles(options.folder, study, tuning);
    }
    return tuning;
}

} // namespace throng
