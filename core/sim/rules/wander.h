#pragma once

#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Follow a heading of one's own, which does a random walk.
class Wander : public Rule {
public:
    static constexpr std::string_view key = "wander";
    static constexpr auto weight = &Behaviour::wander;

    // This is one long chain of operations, which runs alongside the search for neighbours if it starts
    // first.
    HWY_INLINE explicit Wander(const Situation& situation) : turns_(zeros()), direction_(zeroVectors()) {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        // The step covers all the ticks since the last one, so that the budget does not change the drift.
        const Floats elapsed = secondsSince(scene, batch.load(scene.agents.steeredAt));
        constexpr float toUnitVariance = 3.4641016F; // √12
        const Floats noise =
            randomCentred(randomKey(scene.seed, scene.tick, Purpose::Wander), batch.load(scene.agents.id));
        const Floats turns = batch.load(scene.agents.wanderTurns) +
                             noise * hn::Sqrt(elapsed) * all(behaviour.wanderDrift / 360 * toUnitVariance);
        turns_ = turns - hn::Floor(turns + all(0.5F));
        direction_ = directionAt(turns_);
    }

    HWY_INLINE Vectors direction(const Situation&) const { return direction_; }

    HWY_INLINE void remember(const Situation& situation) const {
        situation.batch.store(turns_, situation.scene.agents.wanderTurns.data());
    }

private:
    Floats turns_;
    Vectors direction_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
