#pragma once

#include "sim/kernels/contact.h"

// A body is in an agent's way if it is all but touching, and within 60° of where the agent wants to go.
HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

constexpr float allButTouching = 1.1F;

inline float blockingRangeOf(const Scene& scene, const Behaviour& behaviour) {
    return behaviour.bodyContact ? (behaviour.radius + scene.largestBody) * allButTouching : 0;
}

template <class Body>
HWY_INLINE Mask liesToward(const Body& body, Vectors direction) {
    constexpr float squaredCosine = 0.25F;
    const Floats ahead = dot(body.offset, direction);
    return ahead * hn::Abs(ahead) > dot(direction, direction) * all(squaredCosine) * body.squaredDistance;
}

HWY_INLINE Mask isBlockedByPlayer(const Scene& scene, const Batch& batch, const Behaviour& behaviour,
                                  Vectors direction, Workspace& workspace) {
    if (scene.playerBody == 0) {
        return noLanes();
    }
    const Glimpse player = feelForPlayer(scene, batch, behaviour.radius, allButTouching, workspace);
    return hn::And(player.seen, liesToward(player, direction));
}

// For agents with body contact.
HWY_NOINLINE inline Mask isBlocked(const Scene& scene, const Batch& batch, const Behaviour& behaviour,
                                   Vectors direction, Workspace& workspace) {
    Mask blocked = isBlockedByPlayer(scene, batch, behaviour, direction, workspace);
    forEachBody(scene, batch, behaviour.radius, allButTouching, workspace,
                [&](const Sighting& body, float) THRONG_LAMBDA {
                    blocked = hn::Or(blocked, hn::And(body.seen, liesToward(body, direction)));
                });
    return blocked;
}

// The same, mostly without a search of its own: `close` must hold all within the blocking range.
HWY_INLINE Mask isBlockedBy(const Perception& perception, std::span<const CloseAgent> close,
                            const Scene& scene, const Batch& batch, const Behaviour& behaviour,
                            Vectors direction, Workspace& workspace) {
    Mask blocked = noLanes();
    for (const CloseAgent one : close) {
        const Sighting body = perception.sightingOf(one);
        const Behaviour& other = behaviourOf(scene, one.index);
        const float reach = other.bodyContact ? (behaviour.radius + other.radius) * allButTouching : 0;
        blocked =
            hn::Or(blocked, hn::And(body.squaredDistance < all(reach * reach), liesToward(body, direction)));
    }
    // A wall between the two is no farther away than the gap that the other's body leaves.
    const float doubtful = behaviour.radius * allButTouching + scene.largestBody * (allButTouching - 1) +
                           sweepMargin(scene.walls);
    if (scene.walls.hasObstacles() &&
        any(hn::And(blocked, batch.load(scene.agents.clearance) <= all(doubtful)))) {
        return isBlocked(scene, batch, behaviour, direction, workspace);
    }
    return hn::Or(blocked, isBlockedByPlayer(scene, batch, behaviour, direction, workspace));
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
