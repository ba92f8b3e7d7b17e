#pragma once

#include "sim/kernels/far_sight.h"
#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Run from the feared agents in sight, and most from the nearest.
class Flee : public Rule {
public:
    static constexpr std::string_view key = "flee";
    static constexpr auto weight = &Behaviour::flee;

    HWY_INLINE explicit Flee(const Situation&) {}

    HWY_INLINE Vectors direction(const Situation& situation) const {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        const std::span<const std::uint32_t> feared =
            scene.rosters.fearedBy(scene.agents.species[batch.first()]);
        if (feared.empty() || behaviour.flee == 0) {
            return zeroVectors();
        }
        Vectors pushes = zeroVectors();
        FarSight sight(scene, batch, senses.reaching(behaviour.fleeRadius), workspace);
        sight.forEachOf(feared, [&](const Glimpse& threat) THRONG_LAMBDA {
            addWhere(threat.seen,
                     threat.offset * (all(-1) / hn::Max(threat.squaredDistance, all(negligibleSquared))),
                     pushes);
        });
        return unit(pushes);
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
