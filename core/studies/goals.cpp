#include "studies/goals.h"

#include "geometry/import/words.h"
#include "lab/execution.h"
#include "lab/recording/range_export.h"
#include "model/wording.h"
#include "studies/plan.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

const MetricColumn& recordedColumn(const std::string& metric) {
    if (metricKey(metric) != metric) {
        throw InputError("a recording gives goals over all agents, not for one species as in " +
                         inQuotes(metric));
    }
    return metricColumns()[metricIndex(Study(), metric)];
}

} // namespace

double toleranceOf(const Goal& goal) {
    return goal.within.value_or(std::max(0.1 * std::abs(goal.value), smallestDifference(goal.metric)));
}

double smallestDifference(std::string_view metric) {
    constexpr std::pair<std::string_view, double> differences[] = {
        {"polarisation", 0.02},    {"milling", 0.02},       {"speed_mean", 0.01},  {"nearest_mean", 0.01},
        {"neighbours_mean", 0.05}, {"density_mean", 0.001}, {"density_max", 0.001}};
    for (const auto& [key, difference] : differences) {
        if (key == metricKey(metric)) {
            return difference;
        }
    }
    return 0.5; // the rest count whole things
}

std::vector<Goal> goalsOfRecording(const std::filesystem::path& recording, std::uint64_t warmup,
                                   const std::vector<std::string>& metrics, const KeepGoing& keepGoing,
                                   std::uint64_t lastTick) {
    std::vector<MetricColumn> columns;
    for (const std::string& metric : metrics.empty() ? behaviourMetrics() : metrics) {
        columns.push_back(recordedColumn(metric));
    }
    const Recording recorded(recording);
    lastTick = std::min(lastTick, recorded.range().last);
    if (lastTick <= warmup) {
        throw InputError(recording.string() + ": it has nothing after a warm-up of " +
                         counted(warmup, "tick") + "; it ends at tick " + countText(lastTick));
    }
    const auto means = meanMetrics(recorded, {warmup + 1, lastTick}, makeExecution(), keepGoing);
    if (!means) {
        return {};
    }
    std::vector<Goal> goals;
    for (const MetricColumn& column : columns) {
        if (means->hasShape || !describesShape(column)) {
            goals.push_back({std::string(column.name), means->all.*column.value});
        } else if (!metrics.empty()) {
            throw InputError(recording.string() + ": it does not store " + std::string(column.name) + ". " +
                             recorded.whyNotExact());
        }
    }
    return goals;
}

} // namespace throng
