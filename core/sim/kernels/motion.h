#pragma once

#include "sim/kernels/slopes.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Slower than this (m/s), a walker is only shifting its weight, and keeps facing the way it did.
constexpr float turningSpeed = 0.15F;

HWY_INLINE void fall(const Scene& scene, const Block& block, Workspace& workspace) {
    const Floats ground = all(scene.walls.bounds().min.z);
    const Floats before = block.load(scene.agents.z);
    const Floats speed = block.load(scene.agents.vz) - all(gravity * scene.dt);
    const Floats after = before + speed * all(scene.dt);
    const Mask aloft = hn::And(before > ground, after > ground);
    block.store(choose(aloft, after, ground), scene.agents.z);
    block.store(where(aloft, speed), scene.agents.vz);
    workspace.anyAloft = workspace.anyAloft || any(block.only(aloft).active());
}

HWY_INLINE void face(const Scene& scene, const Block& block, const Behaviour& behaviour, Vectors velocity) {
    const float slowest = std::max(std::min(turningSpeed, behaviour.maxSpeed / 2), 1e-5F);
    const Block walking = block.only(dot(velocity, velocity) > all(slowest * slowest));
    walking.store(unit(velocity), scene.agents.headingX, scene.agents.headingY);
}

// What `before` becomes in one tick of the push that `wish` asks for, and of drag.
//
// A rule pushes at full strength or not at all. So where pushes balance, as in the middle of a corridor, a
// walker overshoots, is pushed back, and swings to and fro for ever: drag is too weak to end that in discrete
// time. A walker that has got nowhere for a while therefore never moves against its push: it stops, and
// halves its effort, which closes in on the balance as a bisection does. A steady push restores the effort.
HWY_INLINE Vectors accelerate(const Scene& scene, const Block& block, const Behaviour& behaviour,
                              Vectors before, Vectors wish) {
    constexpr float patience = 1.5F; // seconds
    constexpr float leastEffort = 0.01F;
    constexpr float recoveryPerTick = 1.2F;
    AgentTable& agents = scene.agents;
    const Mask gotNowhere = secondsSince(scene, block.load(agents.anchoredAt)) > all(patience);
    const Floats effort = choose(gotNowhere, block.load(agents.effort), all(1));
    const Vectors gain = wish * (effort * all(behaviour.acceleration * scene.dt));
    const Vectors velocity = (before + gain) * all(1 / (1 + behaviour.drag * scene.dt));

    const Floats along = dot(before, wish);
    const Mask stops = hn::And(gotNowhere, along < zeros());
    block.store(choose(stops, hn::Max(effort * all(0.5F), all(leastEffort)),
                       hn::Min(effort * all(recoveryPerTick), all(1))),
                agents.effort);
    if (!any(stops)) {
        return velocity;
    }
    return choose(stops,
                  velocity - wish * (dot(velocity, wish) / hn::Max(dot(wish, wish), all(negligibleSquared))),
                  velocity);
}

HWY_INLINE void moveOverUnevenGround(const Scene& scene, const Block& block, const Behaviour& behaviour,
                                     Floats& drift, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    const Floats dt = all(scene.dt);
    const Footing footing = workspace.footing(scene, behaviour);
    const Underfoot ground(scene, block, behaviour, footing.gait);
    const Vectors wish = ground.withinGrip(block.load(agents.wishX, agents.wishY));
    Vectors velocity = block.load(agents.vx, agents.vy) + ground.acceleration() * dt;
    velocity = flushed(ground.withinTopSpeed(accelerate(scene, block, behaviour, velocity, wish)));
    walkOver(scene, block, behaviour, footing, velocity * dt, scene.dt, velocity, drift);
    block.store(velocity, agents.vx, agents.vy);
}

// It makes several short passes, in each of which the roots and divisions of successive blocks overlap.
inline void move(const Scene& scene, std::size_t begin, std::size_t end, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    Floats drift = all(workspace.drift);
    if (scene.uneven) {
        forEachBlock(scene, begin, end, [&](const Block& block, const Behaviour& behaviour) THRONG_LAMBDA {
            moveOverUnevenGround(scene, block, behaviour, drift, workspace);
        });
    } else {
        forEachBlock(scene, begin, end, [&](const Block& block, const Behaviour& behaviour) THRONG_LAMBDA {
            const Vectors velocity = accelerate(scene, block, behaviour, block.load(agents.vx, agents.vy),
                                                block.load(agents.wishX, agents.wishY));
            block.store(limited(velocity, topSpeedOf(scene, block, behaviour)), agents.vx, agents.vy);
        });
        forEachBlock(scene, begin, end, [&](const Block& block, const Behaviour& behaviour) THRONG_LAMBDA {
            Vectors velocity = flushed(block.load(agents.vx, agents.vy));
            displace(scene, block, behaviour, velocity * all(scene.dt), velocity, drift, workspace);
            block.store(velocity, agents.vx, agents.vy);
            if (!scene.level) {
                fall(scene, block, workspace);
            }
        });
    }
    forEachBlock(scene, begin, end, [&](const Block& block, const Behaviour& behaviour) THRONG_LAMBDA {
        const Vectors velocity = block.load(agents.vx, agents.vy);
        block.store(flushed(velocity), agents.vx, agents.vy);
        face(scene, block, behaviour, velocity);
    });
    workspace.drift = largestOf(drift);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
