#pragma once

namespace throng {

// The parameters that belong to a whole scenario. Units, defaults and ranges are in parameter_table.cpp.
struct Settings {
    Settings(); // with the defaults

    int updateBudget{};
    float tickRate{};
    float densityCell{};
    float clusterDistance{};

    bool operator==(const Settings&) const = default;
};

} // namespace throng
