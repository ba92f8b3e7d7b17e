#pragma once

#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Walk the way that neighbours of one's own species walk.
class Alignment : public Rule {
public:
    static constexpr std::string_view key = "alignment";
    static constexpr auto weight = &Behaviour::alignment;
    static constexpr WhenBlocked whenBlocked = WhenBlocked::DroppedIfWeaker;

    HWY_INLINE explicit Alignment(const Situation&) : velocities_(zeroVectors()), count_(zeros()) {}

    HWY_INLINE void see(const Situation& situation, const Sighting& other) {
        const AgentTable& agents = situation.scene.agents;
        addWhere(other.kin, {all(agents.vx[other.index]), all(agents.vy[other.index])}, velocities_);
        addWhere(other.kin, all(1), count_);
    }

    HWY_INLINE Vectors direction(const Situation&) const {
        // Below this mean velocity (m/s) the rule is silent, so that a crowd at rest stays at rest.
        const Floats slowest = count_ * all(0.05F);
        return where(dot(velocities_, velocities_) >= slowest * slowest, unit(velocities_));
    }

private:
    Vectors velocities_;
    Floats count_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
