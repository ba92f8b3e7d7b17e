#pragma once

#include "model/scenario.h"

#include <functional>

namespace throng::bench {

// Runs one tick.
using Step = std::function<void()>;

// Alignment, cohesion and separation as a careful programmer would write them without SIMD: a counting
// sort, a structure of arrays and a branchless filter.
Step scalarGrid(const Scenario& openField);

// Recast's crowd on a navmesh of one square, each agent asking for its starting velocity.
// It hangs above about 23,000 agents.
Step detourCrowd(const Scenario& openField, bool withAvoidance);

} // namespace throng::bench
