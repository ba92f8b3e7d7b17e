#pragma once

#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Back away from neighbours that come too near, and most from the nearest.
class Separation : public Rule {
public:
    static constexpr std::string_view key = "separation";
    static constexpr auto weight = &Behaviour::separation;
    static constexpr WhenBlocked whenBlocked = WhenBlocked::DroppedIfWeaker;

    HWY_INLINE explicit Separation(const Situation& situation)
        : pushes_(zeroVectors()), strongest_(zeros()),
          squaredRange_(
              all(situation.behaviour.separationDistance * situation.behaviour.separationDistance)) {}

    static float closeRange(const Behaviour& behaviour) { return behaviour.separationDistance; }

    HWY_INLINE void seeClose(const Sighting& other) {
        const Mask tooNear = hn::And(other.seen, other.squaredDistance < squaredRange_);
        const Floats strength =
            where(tooNear, all(1) / hn::Max(other.squaredDistance, all(negligibleSquared)));
        pushes_ = pushes_ - other.offset * strength;
        strongest_ = hn::Max(strongest_, strength);
    }

    HWY_INLINE Vectors direction(const Situation& situation) const {
        const Mask onOnePoint = strongest_ >= all(1 / negligibleSquared);
        if (!any(onOnePoint)) {
            return unit(pushes_);
        }
        const Ints ids = situation.batch.load(situation.scene.agents.id);
        return choose(onOnePoint, partingDirection(situation.scene, ids), unit(pushes_));
    }

private:
    Vectors pushes_;
    Floats strongest_;
    Floats squaredRange_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
