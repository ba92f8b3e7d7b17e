#include "studies/plan.h"

#include "lab/metrics.h"
#include "model/wording.h"
#include "sim/random.h"
#include "studies/variables.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace throng {
namespace {

double interpolate(const Interval& interval, double share) {
    const auto [from, to, steps, logarithmic] = interval;
    return std::clamp(logarithmic ? from * std::pow(to / from, share) : from + (to - from) * share, from, to);
}

std::vector<StudyPoint> gridOf(const Study& study) {
    std::vector<StudyPoint> points(1);
    for (const Factor& factor : study.vary) {
        const std::vector<double> levels = levelsOf(study, factor);
        std::vector<StudyPoint> longer;
        longer.reserve(points.size() * levels.size());
        for (const StudyPoint& point : points) {
            for (const double level : levels) {
                longer.emplace_back(point).push_back(level);
            }
        }
        points = std::move(longer);
    }
    return points;
}

// Each factor's range is cut into as many equal parts as there are points, and each part is used once.
std::vector<StudyPoint> hypercubeOf(const Study& study) {
    std::vector<StudyPoint> points(study.hypercube);
    std::vector<std::size_t> parts(study.hypercube);
    std::uint32_t stream = 0;
    for (const Factor& factor : study.vary) {
        RandomSequence random(scramble(seedOf(study, 0)), stream++);
        std::iota(parts.begin(), parts.end(), std::size_t{0});
        for (std::size_t left = parts.size(); left > 1; --left) { // std::shuffle differs between libraries
            std::swap(parts[left - 1], parts[static_cast<std::size_t>(random.next() * left)]);
        }
        const Parameter& parameter = *variableAt(study.scenario, factor.path).parameter;
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i].push_back(valueAtShare(factor, parameter, (parts[i] + random.next()) / parts.size()));
        }
    }
    return points;
}

bool namesSpecies(std::string_view metric) {
    return metric.find('.') != std::string_view::npos;
}

} // namespace

double runCount(const Study& study) {
    double points = 1;
    for (const Factor& factor : study.vary) {
        points *= factor.interval ? factor.interval->steps : factor.values.size();
    }
    return (study.hypercube > 0 ? study.hypercube : points) * study.seeds;
}

std::vector<double> levelsOf(const Study& study, const Factor& factor) {
    const Parameter& parameter = *variableAt(study.scenario, factor.path).parameter;
    std::vector<double> levels = factor.values;
    if (factor.interval) {
        levels.resize(factor.interval->steps);
        for (std::size_t i = 0; i < levels.size(); ++i) {
            levels[i] = interpolate(*factor.interval, i / std::max(levels.size() - 1.0, 1.0));
        }
    }
    for (double& level : levels) {
        level = storedValue(parameter, level);
    }
    return levels;
}

double valueAtShare(const Factor& factor, const Parameter& parameter, double share) {
    if (!factor.interval) {
        const std::size_t count = factor.values.size();
        return storedValue(parameter,
                           factor.values[std::min(static_cast<std::size_t>(share * count), count - 1)]);
    }
    if (parameter.type() != ParameterType::Count) {
        return storedValue(parameter, interpolate(*factor.interval, share));
    }
    Interval widened = *factor.interval;
    ++widened.to;
    return std::min(std::floor(interpolate(widened, share)), factor.interval->to);
}

std::vector<StudyPoint> pointsOf(const Study& study) {
    return study.hypercube > 0 ? hypercubeOf(study) : gridOf(study);
}

std::uint64_t seedOf(const Study& study, std::size_t run) {
    return study.firstSeed.value_or(study.scenario.seed) + run % study.seeds;
}

std::vector<std::string> assignmentsAt(const Study& study, std::span<const double> point) {
    std::vector<std::string> assignments;
    for (std::size_t i = 0; i < point.size(); ++i) {
        const std::string& path = study.vary[i].path;
        assignments.push_back(path + "=" + valueText(*variableAt(study.scenario, path).parameter, point[i]));
    }
    return assignments;
}

Scenario scenarioAt(const Study& study, std::span<const double> point) {
    Scenario scenario = study.scenario;
    for (const auto& [path, value] : study.set) {
        setVariable(scenario, path, value);
    }
    for (std::size_t i = 0; i < point.size(); ++i) {
        setVariable(scenario, study.vary[i].path, point[i]);
    }
    return scenario;
}

Scenario scenarioOfRun(const Study& study, std::size_t run) {
    Scenario scenario = scenarioAt(study, pointsOf(study).at(run / study.seeds));
    scenario.seed = seedOf(study, run);
    return scenario;
}

std::uint64_t sampleInterval(const Study& study) {
    return study.sampleEvery > 0 ? study.sampleEvery
                                 : std::max<std::uint64_t>((study.ticks - study.warmup) / 100, 1);
}

bool measuresSpecies(const Study& study) {
    return study.bySpecies || std::any_of(study.plot.begin(), study.plot.end(), namesSpecies) ||
           std::any_of(study.goal.begin(), study.goal.end(),
                       [](const Goal& goal) { return namesSpecies(goal.metric); });
}

std::vector<std::string> metricNames(const Study& study) {
    std::vector<std::string> names;
    const std::size_t species = measuresSpecies(study) ? study.scenario.species.size() : 0;
    for (std::size_t group = 0; group <= species; ++group) {
        for (const MetricColumn& column : metricColumns()) {
            names.push_back((group == 0 ? "" : study.scenario.species[group - 1].name + ".") +
                            std::string(column.name));
        }
    }
    return names;
}

std::size_t metricIndex(const Study& study, std::string_view name) {
    const std::vector<std::string> names = metricNames(study);
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        throw InputError(unknownName("metric", name, {names.begin(), names.end()}));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::string_view metricKey(std::string_view name) {
    return name.substr(name.rfind('.') + 1);
}

std::string_view metricUnit(std::string_view name) {
    for (const MetricColumn& column : metricColumns()) {
        if (column.name == metricKey(name)) {
            return column.unit;
        }
    }
    return {};
}

std::vector<std::string> plottedMetrics(const Study& study) {
    if (!study.plot.empty()) {
        return study.plot;
    }
    std::vector<std::string> names;
    names.reserve(study.goal.size());
    for (const Goal& goal : study.goal) {
        names.push_back(goal.metric);
    }
    return names.empty() ? behaviourMetrics() : names;
}

std::vector<std::string> behaviourMetrics() {
    return {"polarisation", "milling", "speed_mean", "neighbours_mean", "nearest_mean", "density_mean"};
}

} // namespace throng
