#include "studies/tuning.h"

#include "model/input_error.h"
#include "studies/folder.h"
#include "studies/goals.h"
#include "studies/running/threads.h"
#include "studies/tuning/dial.h"
#include "studies/tuning/refinement.h"
#include "studies/tuning/search.h"
#include "studies/tuning/tuning_files.h"
#include "studies/tuning/verdict.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace throng {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// The play-off has three rounds, of 8, 4 and 2 points, and each round has twice the seeds of the last.
constexpr std::size_t finalists = 8;
constexpr std::size_t playOffRunsPerSeed = 3 * finalists;
// Each step of the refinement has as many runs as a round.
constexpr std::size_t refiningSteps = 4;

// A search ends early with a point that meets each goal within this share of its tolerance, and then within
// the second on further seeds. The rest of the tolerance is left for the luck of the fresh seeds.
constexpr double promisingShare = 0.25;
constexpr double confirmedShare = 0.4;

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
        if (options.method == SearchMethod::Cmaes && std::ranges::any_of(dials_, &Dial::isRange)) {
            refiningSeeds_ = finalists * playOffSeeds_;
        }
    }

    Tuning run() {
        search();
        if (tuning_.values.empty()) {
            refineWinner(playOff());
        }
        if (tuning_.values.empty() && !isCancelled_) {
            throw InputError("every point that was tried had a run that failed: " + lastFailure_);
        }
        tuning_.runs = runs_;
        tuning_.best = scenarioAt(study_, tuning_.values);
        judgeOnFreshSeeds();
        tuning_.verdict = verdictOn(study_, tuning_, lastFailure_);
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
            start.push_back(dial.shareOf(dial.firstValue()));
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
        const std::size_t reserved = playOffSeeds_ * playOffRunsPerSeed + refiningSeeds_ * refiningSteps;
        return (study_.search.runs - reserved - runs_) / study_.seeds;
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
            tried_.push_back(candidate);
        }
        if (isCancelled_) {
            return std::nullopt;
        }
        const Candidate& best = candidates[std::min_element(misses.begin(), misses.end()) - misses.begin()];
        if (isWithin(best, promisingShare) && affordable() >= 2) { // it may have been luck
            std::vector<Candidate> again{{best.values}};
            measure(again, 2 * study_.seeds);
            if (!again.empty() && isWithin(again[0], confirmedShare)) {
                tuning_.values = best.values;
            }
        }
        return tuning_.values.empty() && !isCancelled_ && affordable() > 0 ? std::optional(misses)
                                                                           : std::nullopt;
    }

    // The least miss of hundreds owes much to its seeds, so the best few start again from nothing.
    Candidate playOff() {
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
                return left.front();
            }
            measure(left, seeds);
            if (isCancelled_) {
                break;
            }
            std::stable_sort(left.begin(), left.end(),
                             [&](const Candidate& a, const Candidate& b) { return missOf(a) < missOf(b); });
            left.resize((left.size() + 1) / 2);
        }
        return {};
    }

    // Only ranges move. Switches and choices stay as the winner has them.
    void refineWinner(const Candidate& winner) {
        if (refiningSeeds_ == 0 || winner.samples.empty() || winner.failed) {
            return;
        }
        const auto valuesAt = [&](const Shares& shares) {
            StudyPoint values = winner.values;
            auto share = shares.begin();
            for (std::size_t i = 0; i < dials_.size(); ++i) {
                values[i] = dials_[i].isRange() ? dials_[i].valueAt(*share++) : values[i];
            }
            return values;
        };
        std::vector<Reading> alike;
        for (const Candidate& trial : tried_) {
            bool isAlike = !trial.failed;
            for (std::size_t i = 0; i < dials_.size(); ++i) {
                isAlike = isAlike && (dials_[i].isRange() || trial.values[i] == winner.values[i]);
            }
            if (isAlike) {
                alike.push_back(readingOf(trial));
            }
        }
        const TakeReading read = [&](const Shares& shares) {
            std::vector<Candidate> one{{valuesAt(shares)}};
            measure(one, refiningSeeds_);
            return one.empty() || one[0].failed ? std::nullopt : std::optional(readingOf(one[0]));
        };
        if (const auto better = refine(readingOf(winner), std::move(alike), refiningSteps, read)) {
            tuning_.values = valuesAt(*better);
        }
    }

    // Of a candidate that did not fail.
    Reading readingOf(const Candidate& candidate) const {
        Reading reading;
        for (std::size_t i = 0; i < dials_.size(); ++i) {
            if (dials_[i].isRange()) {
                reading.at.push_back(dials_[i].shareOf(candidate.values[i]));
            }
        }
        for (std::size_t i = 0; i < study_.goal.size(); ++i) {
            const Estimate found = estimateOf(candidate.samples[i]);
            const double tolerance = toleranceOf(study_.goal[i]);
            reading.misses.push_back((found.mean - study_.goal[i].value) / tolerance);
            reading.variances.push_back(std::pow(found.deviation / tolerance, 2) /
                                        candidate.samples[i].size());
        }
        return reading;
    }

    double missOf(const Candidate& candidate) const {
        if (candidate.failed) {
            return infinity;
        }
        const std::vector<double> misses = readingOf(candidate).misses;
        return std::sqrt(std::inner_product(misses.begin(), misses.end(), misses.begin(), 0.0) /
                         misses.size());
    }

    // Whether each goal is met within that share of its tolerance, with a standard error to spare.
    bool isWithin(const Candidate& candidate, double share) const {
        const Reading reading = candidate.failed ? Reading() : readingOf(candidate);
        bool isSo = !candidate.failed;
        for (std::size_t i = 0; i < reading.misses.size(); ++i) {
            isSo = isSo && std::abs(reading.misses[i]) + std::sqrt(reading.variances[i]) <= share;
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

    const Study& study_;
    const TuningOptions& options_;
    RunWarnings warnings_;
    Pace pace_;
    std::uint64_t nextSeed_;
    std::size_t playOffSeeds_ = 0;  // of its first round; 0 if there is none
    std::size_t refiningSeeds_ = 0; // of each step; 0 if there is none
    std::vector<Dial> dials_;
    std::vector<std::size_t> goalColumns_;
    Tuning tuning_;
    std::vector<Candidate> tried_; // one for each trial of the history
    std::size_t runs_ = 0;
    std::string lastFailure_;
    bool isCancelled_ = false;
};

} // namespace

Tuning tune(const Study& study, const TuningOptions& options) {
    validate(study, StudyUse::Tuning);
    const Descriptor lock = options.folder.empty() ? Descriptor() : lockFolder(options.folder);
    if (!options.folder.empty()) {
        requireRoomForTuning(options.folder);
    }
    Tuning tuning = Tuner(study, options).run();
    if (!options.folder.empty()) {
        writeTuningFiles(options.folder, study, tuning);
    }
    return tuning;
}

} // namespace throng
