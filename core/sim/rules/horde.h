#pragma once

#include "sim/rules/alignment.h"
#include "sim/rules/cohesion.h"
#include "sim/rules/obstacle_avoidance.h"
#include "sim/rules/separation.h"
#include "sim/rules/wander.h"
#include "sim/rules/weighted_rules.h"

namespace throng::HWY_NAMESPACE {

using Horde = WeightedRules<Alignment, Cohesion, Separation, ObstacleAvoidance, Wander>;

} // namespace throng::HWY_NAMESPACE
