#pragma once

#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Back away from the locally nearest points of the walls, and of ground that is a wall to the walker.
class ObstacleAvoidance : public Rule {
public:
    static constexpr std::string_view key = "obstacle_avoidance";
    static constexpr auto weight = &Behaviour::obstacleAvoidance;

    HWY_INLINE explicit ObstacleAvoidance(const Situation&) {}

    HWY_INLINE Vectors direction(const Situation& situation) const {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        if (scene.uneven) {
            return onUnevenGround(situation);
        }
        const Mask nearWall =
            hn::And(batch.occupied(), batch.load(scene.agents.clearance) <= all(behaviour.obstacleDistance));
        if (!any(nearWall)) {
            return zeroVectors();
        }
        SpilledVectors pushes(zeroVectors());
        for (const std::size_t lane : LanesOf(nearWall)) {
            const std::uint32_t index = batch[lane];
            const Point position(scene.agents.x[index], scene.agents.y[index]);
            findNearestPoints(scene.walls, position, behaviour.obstacleDistance, workspace.near,
                              workspace.nearest);
            scene.agents.clearance[index] = workspace.nearest.clearance;
            pushes.set(lane, workspace.nearest.pushOn(position));
        }
        return unit(pushes.load());
    }

private:
    HWY_INLINE static Vectors onUnevenGround(const Situation& situation) {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        const Footing footing = workspace.footing(scene, behaviour);
        SpilledVectors pushes(zeroVectors());
        for (const std::size_t lane : LanesOf(batch.occupied())) {
            const std::uint32_t index = batch[lane];
            const glm::vec3 feet(scene.agents.x[index], scene.agents.y[index], scene.agents.z[index]);
            pushes.set(lane, footing.repulsionAt(feet, behaviour.obstacleDistance,
                                                 scene.agents.clearance[index], workspace.nearest));
        }
        return unit(pushes.load());
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
