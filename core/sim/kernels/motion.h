#pragma once

#include "sim/kernels/block.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

constexpr float gravity = 9.81F;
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

// An agent wants to move if, on open ground, its wish would carry it fast enough not to be stuck.
HWY_INLINE void moveAnchor(const Scene& scene, const Block& block, const Behaviour& behaviour, Vectors push) {
    AgentTable& agents = scene.agents;
    constexpr float slowest = stuckDistance / stuckTime;
    const float weakest = slowest * std::max(behaviour.drag, 2 / stuckTime);
    const Mask content =
        behaviour.maxSpeed > slowest ? dot(push, push) <= all(weakest * weakest) : block.active();

    const Vectors position = block.load(agents.x, agents.y);
    Vectors covered = position - block.load(agents.anchorX, agents.anchorY);
    if (scene.walls.bounds().edges == Edges::Wrap) {
        covered = acrossSeam(covered, scene.walls.bounds().size());
    }
    const Block free =
        block.only(hn::Or(content, dot(covered, covered) >= all(stuckDistance * stuckDistance)));
    free.store(position, agents.anchorX, agents.anchorY);
    free.store(allInts(stampOf(scene.tick + 1)), agents.anchoredAt);
}

inline void move(const Scene& scene, std::size_t begin, std::size_t end, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    const Floats dt = all(scene.dt);
    Floats longestStep = all(workspace.longestStep);
    forEachBlock(scene, begin, end, [&](const Block& block, const Behaviour& behaviour) THRONG_LAMBDA {
        const Vectors push = block.load(agents.wishX, agents.wishY) * all(behaviour.acceleration);
        Vectors velocity =
            (block.load(agents.vx, agents.vy) + push * dt) * all(1 / (1 + behaviour.drag * scene.dt));
        velocity = flushed(limited(velocity, behaviour.maxSpeed));

        const Vectors moved = displace(scene, block, behaviour.radius, velocity * dt, velocity, workspace);
        longestStep = hn::Max(longestStep, longerAxis(moved));
        block.store(flushed(velocity), agents.vx, agents.vy);
        if (!scene.level) {
            fall(scene, block, workspace);
        }
        face(scene, block, behaviour, velocity);
        moveAnchor(scene, block, behaviour, push);
    });
    workspace.longestStep = largestOf(longestStep);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
