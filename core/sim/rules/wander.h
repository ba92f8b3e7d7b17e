#pragma once

#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Follow a heading of one's own, which does a random walk.
class Wander : public Rule {
public:
    static constexpr std::string_view key = "wander";
    static constexpr auto weight = &Behaviour::wander;

    // Each loop is a long chain of operations. Those of several vectors overlap here, as they would not
    // between one search for neighbours and the next.
    HWY_NOINLINE static void prepare(const Queue& queue) {
        const auto& [scene, members, behaviour, workspace] = queue;
        Wandering& next = workspace.wandering;
        const std::uint64_t dice = randomKey(scene.seed, scene.tick, Purpose::Wander);
        constexpr float toUnitVariance = 3.4641016F; // √12
        const Floats drift = all(behaviour.wanderDrift / 360 * toUnitVariance);
        for (std::size_t place = 0; place < members.size(); place += laneCount) {
            const Batch batch(&members[place], std::min(laneCount, members.size() - place));
            // The step covers all the ticks since the last one, so that the budget does not change the drift.
            const Floats elapsed = secondsSince(scene, batch.load(scene.agents.steeredAt));
            const Floats noise = randomCentred(dice, batch.load(scene.agents.id));
            const Floats turns = batch.load(scene.agents.wanderTurns) + noise * hn::Sqrt(elapsed) * drift;
            hn::StoreU(turns - hn::Floor(turns + all(0.5F)), floatTag, &next.turns[place]);
        }
        for (std::size_t place = 0; place < members.size(); place += laneCount) {
            const Vectors heading = directionAt(hn::LoadU(floatTag, &next.turns[place]));
            hn::StoreU(heading.x, floatTag, &next.x[place]);
            hn::StoreU(heading.y, floatTag, &next.y[place]);
        }
    }

    HWY_INLINE explicit Wander(const Situation&) {}

    HWY_INLINE Vectors direction(const Situation& situation) const {
        const Wandering& next = situation.workspace.wandering;
        const std::size_t place = situation.batch.place();
        return {hn::LoadU(floatTag, &next.x[place]), hn::LoadU(floatTag, &next.y[place])};
    }

    HWY_INLINE void remember(const Situation& situation) const {
        const Wandering& next = situation.workspace.wandering;
        const Floats turns = hn::LoadU(floatTag, &next.turns[situation.batch.place()]);
        situation.batch.store(turns, situation.scene.agents.wanderTurns.data());
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
