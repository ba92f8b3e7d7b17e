#pragma once

#include "model/scenario.h"

#include <algorithm>

namespace throng::studio {

// Whether the arena's height matters to the view, because something swims in it.
inline bool isTank(const Scenario& scenario) {
    return std::ranges::any_of(scenario.species,
                               [](const Species& species) { return fillsVolume(species.behaviour.model); });
}

} // namespace throng::studio
