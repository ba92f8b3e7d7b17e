#pragma once

#include "sim/kernels/screens.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

HWY_INLINE Mask lanesNear(const Scene& scene, Vectors position, float range, const Trail::Stretch& stretch) {
    const Vectors way = offsetTo(scene, stretch.centre, position);
    const float reach = (range + stretch.radius) * 1.001F + static_cast<float>(4 * scene.walls.skin());
    return dot(way, way) <= all(reach * reach);
}

HWY_INLINE bool mayReach(const Scene& scene, const Batch& batch, float range, const Trail::Stretch& stretch) {
    return stretch.begin != stretch.end &&
           any(lanesNear(scene, batch.load(scene.agents.x, scene.agents.y), range, stretch));
}

// The scents within a batch's range. Obstacles of any height hide them, and so do ledges too high to climb.
class Nose {
public:
    HWY_INLINE Nose(const Scene& scene, const Batch& batch, const Behaviour& behaviour, Workspace& workspace)
        : position_(batch.load(scene.agents.x, scene.agents.y)), z_(batch.load(scene.agents.z)),
          scene_(scene), batch_(batch), behaviour_(behaviour), screens_(workspace) {}

    // Calls visit(scent, offset, inRange, hidden), freshest first, for each scent in range of a lane that is
    // still searching. The visitor returns the lanes that have found what they want.
    template <class Visit>
    HWY_INLINE void sniff(const Visit& visit) {
        const float range = behaviour_.scentRadius;
        const std::span<const Trail::Stretch> stretches = scene_.trail.stretches();
        Mask searching = batch_.occupied();
        for (std::size_t left = stretches.size(); left > 0; --left) {
            const Trail::Stretch& stretch = stretches[left - 1];
            if (!any(hn::And(searching, lanesNear(scene_, position_, range, stretch)))) {
                continue;
            }
            for (std::uint32_t index = stretch.end; index-- > stretch.begin;) {
                const Scent& scent = scene_.trail.scents()[index];
                const Vectors offset = offsetTo(scene_, scent.position, position_);
                const Floats rise = all(scent.position.z) - z_;
                const Mask inRange =
                    hn::And(searching, dot(offset, offset) + rise * rise <= all(range * range));
                if (any(inRange)) {
                    searching = hn::AndNot(visit(scent, offset, inRange, hidden(inRange, offset)), searching);
                }
            }
            if (!any(searching)) {
                return;
            }
        }
    }

private:
    HWY_NOINLINE Mask hidden(Mask looking, Vectors offset) {
        if (!std::exchange(surveyed_, true)) {
            if (scene_.walls.hasObstacles()) {
                screens_.collectFarSides(scene_, batch_, position_, behaviour_.scentRadius);
            }
            if (scene_.uneven) {
                screens_.collectCliffs(scene_, batch_, position_, behaviour_.scentRadius,
                                       Gait(behaviour_).step);
            }
        }
        return hn::And(looking, screens_.hide(looking, offset, zeros(), true));
    }

    Vectors position_;
    Floats z_;
    const Scene& scene_;
    const Batch& batch_;
    const Behaviour& behaviour_;
    Screens screens_;
    bool surveyed_ = false;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
