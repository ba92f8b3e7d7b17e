#include "studies/goals.h"

#include "lab/execution.h"
#include "model/wording.h"
#include "studies/plan.h"

#include <algorithm>
#include <cmath>

namespace throng {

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

std::vector<Goal> goalsOfRecording(const std::filesystem::path& recording, std::uint64_t,
                                   const std::vector<std::string>&, const KeepGoing&, std::uint64_t) {
    throw InputError(recording.string() + ": recordings cannot be read yet");
}

} // namespace throng
