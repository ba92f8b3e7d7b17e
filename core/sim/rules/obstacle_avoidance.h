#pragma once

#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Back away from the locally nearest points of the walls.
class ObstacleAvoidance : public Rule {
public:
    static constexpr std::string_view key = "obstacle_avoidance";
    static constexpr auto weight = &Behaviour::obstacleAvoidance;

    HWY_INLINE explicit ObstacleAvoidance(const Situation&) {}

    HWY_INLINE Vectors direction(const Situation& situation) const {
        const auto& [scene, batch, behaviour, workspace] = situation;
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
            Point push(0, 0);
            for (const Point point : workspace.nearest.points) {
                push += (position - point) / squaredLength(position - point);
            }
            pushes.set(lane, push);
        }
        return unit(pushes.load());
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
