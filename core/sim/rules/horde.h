#pragma once

#include "sim/rules/alignment.h"
#include "sim/rules/chase.h"
#include "sim/rules/cohesion.h"
#include "sim/rules/flee.h"
#include "sim/rules/follow_leader.h"
#include "sim/rules/follow_scent.h"
#include "sim/rules/hunt.h"
#include "sim/rules/obstacle_avoidance.h"
#include "sim/rules/separation.h"
#include "sim/rules/wander.h"
#include "sim/rules/weighted_rules.h"

namespace throng::HWY_NAMESPACE {

using Horde = WeightedRules<Alignment, Cohesion, Separation, ObstacleAvoidance, Wander, Chase, FollowScent,
                            FollowLeader, Flee, Hunt>;

} // namespace throng::HWY_NAMESPACE
