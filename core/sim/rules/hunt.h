#pragma once

#include "sim/kernels/far_sight.h"
#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Make for the nearest prey in sight.
class Hunt : public Rule {
public:
    static constexpr std::string_view key = "hunt";
    static constexpr auto weight = &Behaviour::hunt;
    static constexpr WhenBlocked whenBlocked = WhenBlocked::Dropped;

    HWY_INLINE explicit Hunt(const Situation&) : seesPrey_(noLanes()) {}

    HWY_INLINE Vectors direction(const Situation& situation) {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        const std::span<const std::uint32_t> prey = scene.rosters.preyOf(scene.agents.species[batch.first()]);
        if (prey.empty() || behaviour.hunt == 0) {
            return zeroVectors();
        }
        const Glimpse nearest =
            FarSight(scene, batch, senses.reaching(behaviour.huntRadius), workspace).nearestOf(prey);
        seesPrey_ = nearest.seen;
        return unit(nearest.offset);
    }

    HWY_INLINE Mask lunging() const { return seesPrey_; }

private:
    Mask seesPrey_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
