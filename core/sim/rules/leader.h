#pragma once

#include "sim/rules/follow_path.h"
#include "sim/rules/obstacle_avoidance.h"
#include "sim/rules/separation.h"
#include "sim/rules/weighted_rules.h"

namespace throng::HWY_NAMESPACE {

using Leader = WeightedRules<FollowPath, Separation, ObstacleAvoidance>;

} // namespace throng::HWY_NAMESPACE
