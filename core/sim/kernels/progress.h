#pragma once

#include "sim/kernels/block.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// An agent's anchor catches up with it whenever it has got away, or has no wish to. So the anchor's age is
// how long the agent has been getting nowhere.
inline void moveAnchors(const Scene& scene, std::size_t begin, std::size_t end, Workspace&) {
    AgentTable& agents = scene.agents;
    forEachBlock(scene, begin, end, [&](const Block& block, const Behaviour& behaviour) THRONG_LAMBDA {
        // It wants to move if, on open ground, its push would carry it fast enough not to be stuck.
        constexpr float slowest = stuckDistance / stuckTime;
        const float weakest = slowest * std::max(behaviour.drag, 2 / stuckTime);
        const Vectors push = block.load(agents.wishX, agents.wishY) * all(behaviour.acceleration);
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
    });
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
