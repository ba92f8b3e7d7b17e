#pragma once

#include "sim/kernels/depth.h"
#include "sim/water/water.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

inline Water waterFor(const Scene& scene, const Behaviour& behaviour, Workspace& workspace) {
    return {scene.around, behaviour.radius, workspace.near, workspace.nearCliffs.cliffs};
}

// From the closest point of an obstacle or the ground, where that is nearer than `range`. Zero elsewhere.
HWY_INLINE Vectors3 awayFromSolids(const Scene& scene, const Batch& batch, const Water& water,
                                   Vectors3 position, float range) {
    const Floats depth = position.z - all(scene.walls.bounds().min.z);
    const Mask nearFloor = depth < all(range);
    const Vectors3 fromFloor{zeros(), zeros(), where(nearFloor, depth)};
    if (!water.hasSolids()) {
        return fromFloor;
    }
    const Mask doubtful = hn::And(batch.occupied(), batch.load(scene.agents.clearance) <= all(range));
    if (!any(doubtful)) {
        return fromFloor;
    }
    const SpilledVectors3 places(position);
    SpilledVectors3 offsets(zeroVectors3());
    for (const std::size_t lane : LanesOf(doubtful)) {
        const Water::NearestSolid nearest = water.nearestSolid(places.get(lane), range);
        scene.agents.clearance[batch[lane]] = nearest.clearance;
        offsets.set(lane, nearest.away);
    }
    const Vectors3 away = offsets.load();
    return choose(hn::And(hasDirection(away), dot(away, away) < depth * depth), away, fromFloor);
}

// A batch's way through the water in one tick.
struct Strokes {
    // As far as the tank lets it go.
    HWY_INLINE Strokes(const Tank& tank, Vectors3 from, Vectors3 wanted, Vectors3 owed)
        : hindered(noLanes()) {
        const auto along = [&](Floats Vectors3::*axis, float min, float max) THRONG_LAMBDA {
            const Floats step = wanted.*axis + owed.*axis;
            const Mask stopped = hn::Or(step<all(min) - from.*axis, step> all(max) - from.*axis);
            to.*axis = hn::Min(hn::Max(from.*axis + step, all(min)), all(max));
            const Floats covered = to.*axis - from.*axis;
            remainder.*axis = choose(stopped, zeros(), step - covered);
            travelled.*axis = choose(stopped, covered - owed.*axis, wanted.*axis);
            hindered = hn::Or(hindered, stopped);
        };
        along(&Vectors3::x, tank.min.x, tank.max.x);
        along(&Vectors3::y, tank.min.y, tank.max.y);
        along(&Vectors3::z, tank.min.z, tank.max.z);
    }

    HWY_INLINE void wrapAround(const Walls& walls) {
        const Bounds& bounds = walls.bounds();
        const Mask outside = hn::Or(hn::Or(to.x < all(bounds.min.x), to.x >= all(bounds.max.x)),
                                    hn::Or(to.y < all(bounds.min.y), to.y >= all(bounds.max.y)));
        if (bounds.edges == Edges::Wrap && any(outside)) {
            SpilledVectors3 ends(to);
            for (const std::size_t lane : LanesOf(outside)) {
                ends.set(lane, {walls.wrapped(Point(ends.get(lane))), ends.z.lanes[lane]});
            }
            to = ends.load();
        }
    }

    HWY_INLINE void slideAlongSolids(const Scene& scene, const Batch& batch, const Water& water,
                                     Vectors3 from, Vectors3 step) {
        const Floats length =
            hn::Abs(step.x) + hn::Abs(step.y) + hn::Abs(step.z); // no shorter than the truth
        Floats clearance =
            batch.load(scene.agents.clearance) - length - all(static_cast<float>(water.skin()));
        const Mask near = hn::And(batch.occupied(), clearance < all(water.safeClearance()));
        if (any(near)) {
            const SpilledVectors3 starts(from);
            const SpilledVectors3 steps(step);
            SpilledVectors3 ends(to);
            SpilledVectors3 remainders(remainder);
            SpilledVectors3 ways(travelled);
            Spilled clearances(clearance);
            Spilled deflected(zeros());
            for (const std::size_t lane : LanesOf(near)) {
                const Water::Stroke stroke = water.swim(starts.get(lane), steps.get(lane), ends.get(lane));
                clearances.lanes[lane] = stroke.clearance;
                if (stroke.deflected) {
                    ends.set(lane, stroke.position);
                    remainders.set(lane, stroke.remainder);
                    ways.set(lane, stroke.travelled);
                    deflected.lanes[lane] = 1;
                }
            }
            to = ends.load();
            remainder = remainders.load();
            travelled = ways.load();
            clearance = clearances.load();
            hindered = hn::Or(hindered, deflected.load() > zeros());
        }
        batch.store(clearance, scene.agents.clearance.data());
    }

    Vectors3 to;
    Vectors3 remainder;
    Vectors3 travelled;
    Mask hindered;
};

HWY_INLINE Strokes strokesThrough(const Water& water, const Tank& tank, const Scene& scene,
                                  const Batch& batch, Vectors3 from, Vectors3 velocity) {
    const AgentTable& agents = scene.agents;
    const Vectors3 wanted = velocity * all(scene.dt);
    const Vectors3 owed = load(batch, agents.remainderX, agents.remainderY, agents.remainderZ);
    Strokes strokes(tank, from, wanted, owed);
    strokes.wrapAround(scene.walls);
    if (water.hasSolids()) {
        strokes.slideAlongSolids(scene, batch, water, from, wanted + owed);
    }
    return strokes;
}

// Puts a batch at the end of its strokes. `drift` grows to cover the move, as Scene::drift asks.
HWY_INLINE void arrive(const Scene& scene, const Batch& batch, const Behaviour& behaviour, Vectors3 from,
                       const Strokes& strokes, Floats& drift) {
    AgentTable& agents = scene.agents;
    const Bounds& bounds = scene.walls.bounds();
    store(batch, strokes.to, agents.x, agents.y, agents.z);
    store(batch, strokes.remainder, agents.remainderX, agents.remainderY, agents.remainderZ);
    const Vectors3 shift = shortest(bounds, strokes.to - from);
    drift = hn::Max(hn::Max(drift, hn::Abs(shift.x)), hn::Max(hn::Abs(shift.y), hn::Abs(shift.z)));

    // As for walkers, the anchor's age is how long a swimmer has been getting nowhere.
    const Vectors3 anchor = load(batch, agents.anchorX, agents.anchorY, agents.anchorZ);
    const Mask held = behaviour.speed > stuckDistance / stuckTime
                          ? isShorter(shortest(bounds, strokes.to - anchor), stuckDistance)
                          : noLanes();
    store(batch, choose(held, anchor, strokes.to), agents.anchorX, agents.anchorY, agents.anchorZ);
    batch.store(choose(held, batch.load(agents.anchoredAt), allInts(stampOf(scene.tick + 1))),
                agents.anchoredAt.data());
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
