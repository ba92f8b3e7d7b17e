#pragma once

namespace throng {

enum class BudgetSchedule { RoundRobin, NearPlayer };

// The parameters that belong to a whole scenario. Units, defaults and ranges are in parameters/.
struct Settings {
    Settings(); // with the defaults

    int updateBudget{};
    BudgetSchedule budgetSchedule{};
    int planningBudget{};
    float tickRate{};
    float densityCell{};
    float clusterDistance{};

    bool operator==(const Settings&) const = default;
};

} // namespace throng
