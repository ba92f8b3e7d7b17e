#pragma once

#include "sim/kernels/far_sight.h"
#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Make for the nearest leader in sight.
class FollowLeader : public Rule {
public:
    static constexpr std::string_view key = "follow_leader";
    static constexpr auto weight = &Behaviour::followLeader;
    static constexpr WhenBlocked whenBlocked = WhenBlocked::Dropped;

    HWY_INLINE explicit FollowLeader(const Situation&) {}

    HWY_INLINE Vectors direction(const Situation& situation) const {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        if (scene.rosters.leaders().empty() || behaviour.followLeader == 0) {
            return zeroVectors();
        }
        FarSight sight(scene, batch, senses.reaching(behaviour.leaderRadius), workspace);
        const Glimpse leader = sight.nearestOf(scene.rosters.leaders());
        return any(leader.seen) ? unit(leader.offset) : zeroVectors();
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
