#pragma once

#include "sim/ground/walk.h"
#include "sim/kernels/strokes.h"
#include "sim/walls/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// A batch's way through its horizontal plane in one tick. Obstacles of any height are walls to it, and so is
// ground that rises above the plane. `lost` becomes the part of the heading that went into those.
HWY_INLINE Strokes glide(const Scene& scene, const Batch& batch, const Behaviour& behaviour, Vectors3 from,
                         Vectors3 heading, Vectors3& lost, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    const Walls& walls = scene.walls;
    const Vectors3 wanted = heading * all(behaviour.speed) * all(scene.dt);
    const Vectors3 owed{batch.load(agents.remainderX), batch.load(agents.remainderY), zeros()};
    Strokes strokes(Tank(), from, wanted, owed);
    lost = zeroVectors3();
    if (scene.uneven || walls.hasObstacles() || walls.bounds().edges == Edges::Solid) {
        const Vectors3 step = wanted + owed;
        const Floats length = hn::Abs(step.x) + hn::Abs(step.y); // no shorter than the truth
        Spilled clearances(batch.load(agents.clearance) - length - all(static_cast<float>(walls.skin())));
        const Mask near =
            hn::And(batch.occupied(), clearances.load() < all(behaviour.radius + sweepMargin(walls)));
        const SpilledVectors3 starts(from);
        const SpilledVectors3 steps(scene.uneven ? wanted : step);
        SpilledVectors3 ends(strokes.to);
        SpilledVectors3 remainders(strokes.remainder);
        SpilledVectors3 kept(heading);
        for (const std::size_t lane : LanesOf(scene.uneven ? batch.occupied() : near)) {
            const std::uint32_t index = batch[lane];
            Walker body{starts.get(lane),
                        {agents.remainderX[index], agents.remainderY[index]},
                        kept.get(lane),
                        agents.clearance[index]};
            if (scene.uneven) { // as a walker that climbs nothing, and that gravity does not act on
                walk(workspace.footing(scene, behaviour), body, steps.get(lane), 0);
            } else {
                const SweptBody swept =
                    sweep(walls, body.feet, steps.get(lane), body.velocity, behaviour.radius, workspace.near);
                if (!swept.deflected) {
                    clearances.lanes[lane] = swept.clearance;
                    continue;
                }
                body = {{swept.position, body.feet.z}, swept.remainder, {swept.velocity, 0}, swept.clearance};
            }
            ends.set(lane, body.feet);
            remainders.set(lane, {body.remainder, 0});
            kept.set(lane, body.velocity);
            clearances.lanes[lane] = body.clearance;
        }
        strokes.to = ends.load();
        strokes.remainder = remainders.load();
        lost = heading - kept.load();
        batch.store(clearances.load(), agents.clearance.data());
    }
    strokes.wrapAround(walls);
    return strokes;
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
