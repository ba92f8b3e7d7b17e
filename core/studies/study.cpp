#include "studies/study.h"

#include "model/validation.h"
#include "model/wording.h"
#include "studies/plan.h"
#include "studies/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace throng {
namespace {

void require(bool holds, const std::string& complaint) {
    if (!holds) {
        throw InputError(complaint);
    }
}

void checkCount(const std::string& place, std::uint64_t count, std::uint64_t most) {
    require(count >= 1 && count <= most,
            place + " must be from 1 to " + countText(most) + ", not " + countText(count));
}

std::string placeOf(std::string_view section, std::string_view key) {
    const std::string quoted = inQuotes(key);
    return std::string(section) + "." + quoted.substr(1, quoted.size() - 2);
}

const Parameter& parameterAt(const Study& study, const std::string& place, const std::string& path) {
    return *withErrorPrefix(place + ": ", [&] { return variableAt(study.scenario, path); }).parameter;
}

void checkValueAt(const std::string& place, const Parameter& parameter, double value) {
    withErrorPrefix(place + " ", [&] { checkValue(parameter, value); });
}

void checkInterval(const std::string& place, const Parameter& parameter, const Interval& interval) {
    require(parameter.type() != ParameterType::Switch,
            place + " is a switch; list its values: [false, true]");
    require(parameter.type() != ParameterType::Choice,
            place + " is a choice; list the values to try: " + choicesText(parameter));
    checkValueAt(place + ".from", parameter, interval.from);
    checkValueAt(place + ".to", parameter, interval.to);
    require(interval.from < interval.to || (interval.from == interval.to && interval.steps == 1),
            place + " is an empty range: from is " + numberText(interval.from) +
                ", so to must be more, not " + numberText(interval.to));
    require(!interval.logarithmic || interval.from > 0, place + " is logarithmic, so from must be above 0");
}

void checkParameters(const Study& study) {
    std::set<std::string_view> paths;
    for (const auto& [path, value] : study.set) {
        const std::string place = placeOf("set", path);
        checkValueAt(place, parameterAt(study, place, path), value);
        require(paths.insert(path).second, place + " is given twice; keep one");
    }
    require(study.vary.size() <= limits::factors,
            "vary has more than " + countText(limits::factors) + " parameters, which is the limit");
    for (const Factor& factor : study.vary) {
        const std::string place = placeOf("vary", factor.path);
        const Parameter& parameter = parameterAt(study, place, factor.path);
        require(paths.insert(factor.path).second, place + " is already set or varied; keep one");
        if (factor.interval) {
            checkInterval(place, parameter, *factor.interval);
            continue;
        }
        require(!factor.values.empty(), place + " is an empty list; give it at least one value");
        for (std::size_t i = 0; i < factor.values.size(); ++i) {
            checkValueAt(place + "[" + std::to_string(i) + "]", parameter, factor.values[i]);
        }
    }
}

void checkMetrics(const Study& study) {
    for (std::size_t i = 0; i < study.plot.size(); ++i) {
        withErrorPrefix("plot[" + std::to_string(i) + "]: ", [&] { metricIndex(study, study.plot[i]); });
    }
    std::set<std::string_view> metrics;
    for (const auto& [metric, value, within] : study.goal) {
        const std::string place = placeOf("goal", metric);
        withErrorPrefix("goal: ", [&, &name = metric] { metricIndex(study, name); });
        require(metrics.insert(metric).second, place + " is given twice; keep one");
        require(std::abs(value) <= 1e12, place + " is far too large: " + numberText(value));
        require(!within || (*within >= 1e-12 && *within <= 1e12),
                place + ".within must be above 0, not " + numberText(within.value_or(0)));
    }
}

std::string runCountText(double runs) {
    return runs < 1e18 ? countText(static_cast<std::size_t>(runs)) : "more than a billion billion";
}

void checkSize(const Study& study) {
    const double runs = runCount(study);
    require(runs <= limits::studyRuns,
            fmt::format("the study asks for {} runs, and the limit is {}; take fewer seeds or values{}",
                        runCountText(runs), countText(limits::studyRuns),
                        study.hypercube == 0 && study.vary.size() > 1 ? ", or a hypercube" : ""));
    const std::size_t columns = study.vary.size() + 1 + metricNames(study).size();
    require(runs * columns <= limits::studyNumbers,
            fmt::format("the study asks for {} runs of {} columns, and the limit is {} numbers in all",
                        runCountText(runs), countText(columns), countText(limits::studyNumbers)));
}

void checkSweep(const Study& study) {
    checkSize(study);
    if (study.hypercube > 0) {
        require(!study.vary.empty(), "a hypercube needs at least one parameter in vary");
        return;
    }
    for (const Factor& factor : study.vary) {
        const std::string place = placeOf("vary", factor.path);
        require(!factor.interval || factor.interval->steps >= 2 ||
                    factor.interval->from == factor.interval->to,
                place + R"( needs "steps", 2 or more, to be swept in a grid)");
    }
    for (const Factor& factor : study.vary) { // only now is each factor's size bounded by the study's
        std::vector<double> levels = levelsOf(study, factor);
        std::sort(levels.begin(), levels.end());
        if (const auto twice = std::adjacent_find(levels.begin(), levels.end()); twice != levels.end()) {
            throw InputError(placeOf("vary", factor.path) + " gives the value " +
                             valueText(*variableAt(study.scenario, factor.path).parameter, *twice) +
                             " twice; " + (factor.interval ? "take fewer steps" : "keep one"));
        }
    }
}

void checkTuning(const Study& study) {
    require(!study.goal.empty(), R"(a tuning needs a goal, such as "goal": {"polarisation": 0.6})");
    const auto canMove = [](const Factor& factor) {
        return factor.interval ? factor.interval->from < factor.interval->to : factor.values.size() > 1;
    };
    require(std::any_of(study.vary.begin(), study.vary.end(), canMove),
            "a tuning needs at least one range in vary");
    checkCount("search.runs", study.search.runs, limits::studyRuns);
    checkCount("search.fresh_seeds", study.search.freshSeeds, limits::studyRuns);
    require(study.seeds <= study.search.runs / 2,
            fmt::format("search.runs is {}, which is too few runs to try two points on {} seeds each",
                        countText(study.search.runs), countText(study.seeds)));
}

} // namespace

void validate(const Study& study, StudyUse use) {
    withErrorPrefix("scenario: ", [&] { validate(study.scenario); });
    checkCount("ticks", study.ticks, limits::studyTicks);
    require(study.warmup < study.ticks, "warmup must be less than the " + countText(study.ticks) +
                                            " ticks, not " + countText(study.warmup));
    require(study.seeds > 0, "seeds must be 1 or more");
    checkParameters(study);
    checkMetrics(study);
    if (use == StudyUse::Sweep) {
        checkSweep(study);
    } else {
        checkTuning(study);
    }
}

void validateForAnyUse(const Study& study) {
    try {
        validate(study, StudyUse::Sweep);
    } catch (const InputError&) {
        if (study.goal.empty()) {
            throw;
        }
        validate(study, StudyUse::Tuning);
    }
}

} // namespace throng
