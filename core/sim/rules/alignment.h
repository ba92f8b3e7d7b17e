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

    HWY_INLINE explicit Alignment(const Situation& situation)
        : velocities_(zeroVectors()), count_(allInts(0)), vx_(situation.scene.agents.vx.data()),
          vy_(situation.scene.agents.vy.data()) {}

    HWY_INLINE void see(const Sighting& other) {
        addWhere(other.kin, {all(vx_[other.index]), all(vy_[other.index])}, velocities_);
        count_ = count_ - hn::BitCast(intTag, hn::VecFromMask(floatTag, other.kin)); // a set lane is -1
    }

    HWY_INLINE Vectors direction(const Situation&) const {
        // Below this mean velocity (m/s) the rule is silent, so that a crowd at rest stays at rest.
        const Floats slowest = hn::ConvertTo(floatTag, count_) * all(0.05F);
        return where(dot(velocities_, velocities_) >= slowest * slowest, unit(velocities_));
    }

private:
    Vectors velocities_;
    Ints count_;
    const float* vx_;
    const float* vy_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
