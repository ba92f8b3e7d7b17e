#include "studies/tuning.h"

#include "geometry/import/words.h"
#include "studies/folder.h"
#include "studies/goals.h"
#include "studies/running/threads.h"
#include "studies/search.h"
#include "studies/tuning_files.h"
#include "studies/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// One factor as the search sees it: a share from 0 to 1.
class Dial {
public:
    Dial(Factor factor, const Scenario& scenario)
        : factor_(std::move(factor)), variable_(variableAt(scenario, factor_.path)) {
        const ParameterType type = variable_.parameter->type();
        if (!factor_.interval && (type == ParameterType::Number || type == ParameterType::Count)) {
            const auto [least, most] = std::minmax_element(factor_.values.begin(), factor_.values.end());
            factor_.interval = Interval{*least, *most};
        }
    }

    double valueAt(double share) const {
        const double value = valueAtShare(factor_, *variable_.parameter, share);
        const auto& range = factor_.interval;
        if (!range || range->from == range->to) {
            return value;
        }
        // Digits beyond a thousandth of the range would only clutter the winner.
        const double scale = std::min(range->to - range->from, range->logarithmic ? value : infinity);
        const double grain = std::min(std::pow(10.0, std::floor(std::log10(scale)) - 3), 1.0);
        return withinRange(std::round(value / grain) * grain);
    }

    // The scenario's own, or the nearest that the search may take.
    double firstValue() const {
        const bool isListed = std::count(factor_.values.begin(), factor_.values.end(), variable_.value) > 0;
        return factor_.interval ? withinRange(variable_.value)
               : isListed       ? variable_.value
                                : factor_.values[0];
    }

    double firstShare() const {
        const double value = firstValue();
        if (const auto& range = factor_.interval) {
            return range->from == range->to ? 0.5
                   : range->logarithmic ? std::log(value / range->from) / std::log(range->to / range->from)
                                        : (value - range->from) / (range->to - range->from);
        }
        const auto& values = factor_.values;
        return (std::find(values.begin(), values.end(), value) - values.begin() + 0.5) / values.size();
    }

    // Whether the value is at an end of the range, beyond which the parameter could go on.
    bool isHeldBack(double value) const {
        const auto& range = factor_.interval;
        const Range allowed = variable_.parameter->allowed;
        return range && range->from < range->to &&
               ((value <= valueAt(0.02) && range->from > allowed.min) ||
                (value >= valueAt(0.98) && range->to < allowed.max));
    }

private:
    double withinRange(double value) const {
        return storedValue(*variable_.parameter,
                           std::clamp(value, factor_.interval->from, factor_.interval->to));
    }

    Factor factor_;
    Variable variable_;
};

// For each goal. None if a run failed.
using GoalEstimates = std::vector<Estimate>;

class Tuner {
public:
    Tuner(const Study& study, const TuningOptions& options)
        : study_(study), options_(options), warnings_(study, options.onWarning),
          pace_(0, study.search.runs / study.seeds * study.seeds + study.search.freshSeeds) {
        for (const Factor& factor : study.vary) {
            dials_.emplace_back(factor, study.scenario);
        }
        for (const Goal& goal : study.goal) {
            goalColumns_.push_back(metricIndex(study, goal.metric));
        }
    }

    Tuning run() {
        search();
        const auto winner = std::min_element(tuning_.history.begin(), tuning_.history.end(),
                                             [](const Trial& a, const Trial& b) { return a.miss < b.miss; });
        if (winner != tuning_.history.end() && winner->miss < infinity) {
            tuning_.values = winner->values;
        } else if (!isCancelled_) {
            throw InputError("every point that was tried had a run that failed: " + lastFailure_);
        }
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
        StudyPoint first;
        Shares start;
        for (const Dial& dial : dials_) {
            first.push_back(dial.firstValue());
            start.push_back(dial.firstShare());
        }
        if (!tryPoints({first})) {
            return;
        }
        const Judge judge = [&](const std::vector<Shares>& generation) {
            std::vector<StudyPoint> points = generation;
            for (StudyPoint& point : points) {
                for (std::size_t i = 0; i < point.size(); ++i) {
                    point[i] = dials_[i].valueAt(point[i]);
                }
            }
            return tryPoints(std::move(points));
        };
        if (options_.method == SearchMethod::Cmaes) {
            searchByCmaes(start, study_.search.seed, judge);
        } else {
            searchAtRandom(start.size(), study_.search.seed, judge);
        }
    }

    // Their misses, or nothing if the search is over. All get the same seeds, so that luck hits them alike.
    std::optional<std::vector<double>> tryPoints(std::vector<StudyPoint> points) {
        const std::size_t affordable = (study_.search.runs - runs_) / study_.seeds;
        bool isOver = points.size() >= affordable;
        points.resize(std::min(points.size(), affordable));
        std::vector<double> misses;
        for (const GoalEstimates& found : measure(points, seedOf(study_, 0), study_.seeds)) {
            std::vector<Trial>& history = tuning_.history;
            Trial trial{.values = points[misses.size()], .runs = (history.size() + 1) * study_.seeds};
            double squares = found.empty() ? infinity : 0;
            bool isWellWithin = !found.empty();
            for (std::size_t i = 0; i < found.size(); ++i) {
                const double tolerance = toleranceOf(study_.goal[i]);
                const double miss = std::abs(found[i].mean - study_.goal[i].value);
                const double standardError = found[i].deviation / std::sqrt(study_.seeds);
                trial.means.push_back(found[i].mean);
                squares += (miss / tolerance) * (miss / tolerance);
                isWellWithin = isWellWithin && miss + standardError <= tolerance / 4;
            }
            trial.miss = std::sqrt(squares / study_.goal.size());
            trial.bestMiss = std::min(trial.miss, history.empty() ? infinity : history.back().bestMiss);
            isOver = isOver || isWellWithin;
            misses.push_back(trial.miss);
            history.push_back(std::move(trial));
        }
        return isOver || isCancelled_ ? std::nullopt : std::optional(misses);
    }

    // After a cancel, only for the points before the first that lacks a run.
    std::vector<GoalEstimates> measure(const std::vector<StudyPoint>& points, std::uint64_t firstSeed,
                                       std::size_t seeds) {
        std::vector<std::optional<RunResult>> results(points.size() * seeds);
        const RunQueue queue{results.size(), [&](std::size_t run) {
                                 return RunRequest{run, points[run / seeds], firstSeed + run % seeds};
                             }};
        const RunListener listener{.ended =
                                       [&](RunResult result) {
                                           ++runs_;
                                           warnings_.note(queue.at(result.run), result);
                                           lastFailure_ = result.failed() ? result.failure : lastFailure_;
                                           results[result.run] = std::move(result);
                                       },
                                   .goOn = [&](double underWay) { return goOn(underWay); }};
        if (goOn(0)) {
            runOnThreads(study_, queue, options_.jobs, listener);
        }
        const std::size_t ended = std::find(results.begin(), results.end(), std::nullopt) - results.begin();
        std::vector<GoalEstimates> estimates(ended / seeds);
        for (std::size_t point = 0; point < estimates.size(); ++point) {
            const auto own = std::span(results).subspan(point * seeds, seeds);
            if (std::any_of(own.begin(), own.end(), [](const auto& run) { return run->failed(); })) {
                continue;
            }
            std::vector<double> samples(seeds);
            for (const std::size_t column : goalColumns_) {
                std::transform(own.begin(), own.end(), samples.begin(),
                               [&](const auto& run) { return run->means[column]; });
                estimates[point].push_back(estimateOf(samples));
            }
        }
        return estimates;
    }

    bool goOn(double underWay) {
        if (options_.onProgress && pace_.isReportDue()) {
            options_.onProgress(pace_.progress(runs_, underWay), tuning_.history);
        }
        isCancelled_ = isCancelled_ || (options_.isCancelled && options_.isCancelled());
        return !isCancelled_;
    }

    void judgeOnFreshSeeds() {
        const std::vector<GoalEstimates> found =
            measure({tuning_.values}, firstFreshSeed(study_), study_.search.freshSeeds);
        if (isCancelled_) {
            return;
        }
        tuning_.outcome = found[0].empty() ? TuningOutcome::NotReached : TuningOutcome::Reached;
        for (std::size_t i = 0; i < found[0].size(); ++i) {
            const Goal& goal = study_.goal[i];
            const bool reached = std::abs(found[0][i].mean - goal.value) <= toleranceOf(goal);
            tuning_.goals.push_back({goal, toleranceOf(goal), found[0][i], reached});
            tuning_.outcome = reached ? tuning_.outcome : TuningOutcome::NotReached;
        }
    }

    std::string verdict() const {
        const std::string searched = counted(tuning_.history.size() * study_.seeds, "run");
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
        if (tuning_.history.back().bestMiss * std::sqrt(study_.goal.size()) <= 1) {
            return "The search's own seeds did reach it, so give it more seeds or longer runs.";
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
    std::vector<Dial> dials_;
    std::vector<std::size_t> goalColumns_;
    Tuning tuning_;
    std::size_t runs_ = 0;
    std::string lastFailure_;
    bool isCancelled_ = false;
};

} // namespace

std::uint64_t firstFreshSeed(const Study& study) {
    return seedOf(study, 0) + study.seeds;
}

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
