#pragma once

#include "sim/kernels/batch.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// What uneven ground hides from each lane of a batch.
class Lookouts {
public:
    HWY_INLINE explicit Lookouts(Workspace& workspace) : hindered_(noLanes()), workspace_(workspace) {}

    HWY_INLINE bool empty() const { return !any(hindered_); }

    HWY_INLINE void survey(const Scene& scene, const Batch& batch, float range) {
        const AgentTable& agents = scene.agents;
        const float eyeHeight = behaviourOf(scene, batch.first()).eyeHeight;
        Spilled hindered(zeros());
        for (const std::size_t lane : LanesOf(batch.occupied())) {
            const std::uint32_t index = batch[lane];
            const glm::vec3 feet(agents.x[index], agents.y[index], agents.z[index]);
            hindered.lanes[lane] =
                workspace_.lookouts[lane].survey(scene.around, feet, eyeHeight, range, workspace_.near) ? 1
                                                                                                        : 0;
        }
        hindered_ = hindered.load() > zeros();
    }

    // Of the lanes that are `looking`, those from which the ground hides one who stands at this offset and z.
    HWY_INLINE Mask hide(const Scene& scene, Mask looking, Vectors offset, float z) const {
        const Mask doubtful = hn::And(looking, hindered_);
        if (!any(doubtful)) {
            return doubtful;
        }
        const SpilledVectors offsets(offset);
        Spilled hidden(zeros());
        for (const std::size_t lane : LanesOf(doubtful)) {
            hidden.lanes[lane] =
                workspace_.lookouts[lane].hides(scene.around.ground, offsets.get(lane), z) ? 1 : 0;
        }
        return hidden.load() > zeros();
    }

private:
    Mask hindered_; // the lanes from which anything may be hidden
    Workspace& workspace_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
