#pragma once

#include "sim/kernels/nose.h"
#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Follow the freshest scent that no wall hides.
class FollowScent : public Rule {
public:
    static constexpr std::string_view key = "follow_scent";
    static constexpr auto weight = &Behaviour::followScent;
    static constexpr WhenBlocked whenBlocked = WhenBlocked::Dropped;

    HWY_INLINE explicit FollowScent(const Situation&) {}

    HWY_INLINE Vectors direction(const Situation& situation) const {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        if (behaviour.followScent == 0 ||
            !mayReach(scene, batch, behaviour.scentRadius, scene.trail.whole())) {
            return zeroVectors();
        }
        // Both stay zero in a lane that finds no scent.
        Vectors toScent = zeroVectors();
        Vectors onward = zeroVectors();
        Nose(scene, batch, behaviour, workspace)
            .sniff([&](const Scent& scent, Vectors offset, Mask inRange, Mask hidden) THRONG_LAMBDA {
                const Mask found = hn::AndNot(hidden, inRange);
                toScent = choose(found, offset, toScent);
                onward = choose(found, all(scent.direction), onward);
                return found;
            });
        if (behaviour.scentSteering == ScentSteering::Aim) {
            constexpr float lead = 0.5F; // metres beyond the scent
            return unit(toScent + onward * all(lead));
        }
        return choose(dot(toScent, onward) > zeros(), unit(onward + unit(toScent)), onward);
    }

    HWY_INLINE void describe(const Situation& situation, Decision& decision) const {
        const AgentTable& agents = situation.scene.agents;
        const glm::vec2 place(agents.x[situation.batch.first()], agents.y[situation.batch.first()]);
        Nose(situation.scene, situation.batch, situation.behaviour, situation.workspace)
            .sniff([&](const Scent& scent, Vectors offset, Mask, Mask hidden) THRONG_LAMBDA {
                decision.scents.push_back(
                    {{place + SpilledVectors(offset).get(0), scent.position.z}, any(hidden)});
                return noLanes();
            });
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
