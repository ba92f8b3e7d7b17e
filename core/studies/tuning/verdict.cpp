#include "studies/tuning/verdict.h"

#include "geometry/import/words.h"
#include "studies/tuning/dial.h"

#include <fmt/core.h>

#include <algorithm>

namespace throng {
namespace {

std::string shortfallOf(const Tuning& tuning) {
    std::vector<std::string> misses;
    for (const auto& [goal, tolerance, found, reached] : tuning.goals) {
        if (!reached) {
            misses.push_back(fmt::format("{} is {:.4g} and not {:.4g} ± {:.2g}", goal.metric, found.mean,
                                         goal.value, tolerance));
        }
    }
    return listed(misses);
}

std::string adviceOn(const Study& study, const Tuning& tuning) {
    const auto isClear = [](const GoalVerdict& verdict) {
        return verdict.found.low > verdict.goal.value + verdict.tolerance ||
               verdict.found.high < verdict.goal.value - verdict.tolerance;
    };
    if (std::none_of(tuning.goals.begin(), tuning.goals.end(), isClear)) {
        return "Seeds differ by as much, so give it more fresh seeds or longer runs.";
    }
    std::vector<std::string> heldBack;
    for (std::size_t i = 0; i < study.vary.size(); ++i) {
        if (Dial(study.vary[i], study.scenario).isHeldBack(tuning.values[i])) {
            heldBack.push_back(study.vary[i].path);
        }
    }
    return heldBack.empty() ? "Let more parameters move, or allow more runs."
                            : "The best values lie at the end of the range of " + listed(heldBack) +
                                  "; a wider one may help.";
}

} // namespace

std::string verdictOn(const Study& study, const Tuning& tuning, const std::string& failure) {
    const std::string searched = counted(tuning.runs, "run");
    if (tuning.outcome == TuningOutcome::Cancelled) {
        return "Cancelled after " + searched +
               (tuning.values.empty() ? "." : ". The best values so far were not judged on fresh seeds.");
    }
    const std::string seeds = counted(study.search.freshSeeds, "fresh seed");
    if (tuning.outcome == TuningOutcome::Reached) {
        return "The goal was reached on " + seeds + ", after a search of " + searched + ".";
    }
    const std::string start = "The goal was not reached after a search of " + searched + ". On " + seeds;
    return tuning.goals.empty() ? start + ", a run failed: " + failure + "."
                                : start + ", " + shortfallOf(tuning) + ". " + adviceOn(study, tuning);
}

} // namespace throng
