#pragma once

#include "model/scenario.h"

#include <algorithm>

namespace throng {

// The top speed that a species can reach by itself in this scenario.
inline float fastestOf(const Scenario& scenario, const Behaviour& behaviour) {
    const bool mayLunge = scenario.player || !scenario.relations.empty();
    return std::max(behaviour.speed, behaviour.maxSpeed * (mayLunge ? std::max(behaviour.lunge, 1.0F) : 1));
}

} // namespace throng
