#pragma once

#include "sim/ground/walk.h"
#include "sim/kernels/block.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// What uneven ground does to the velocities of a block.
class Underfoot {
public:
    HWY_INLINE Underfoot(const Scene& scene, const Block& block, const Behaviour& behaviour, const Gait& gait)
        : gradient_(zeroVectors()), topSpeed_(topSpeedOf(scene, block, behaviour)), slipping_(noLanes()),
          behaviour_(behaviour) {
        const AgentTable& agents = scene.agents;
        SpilledVectors gradients(zeroVectors());
        Spilled slipping(zeros());
        for (const std::size_t lane : LanesOf(block.active())) {
            const std::size_t index = block.start() + lane;
            const Point place(agents.x[index], agents.y[index]);
            const GroundSample ground = scene.around.ground.at(place);
            const bool walkable = gait.canWalk(scene.around.ground, place, ground);
            // On steep ground it falls in small hops, all of which count as slipping.
            if (agents.z[index] <= ground.height + gait.step + 0.01 && (agents.vz[index] == 0 || !walkable)) {
                gradients.set(lane, ground.gradient);
                slipping.lanes[lane] = walkable ? 0 : 1;
            }
        }
        gradient_ = gradients.load();
        slipping_ = slipping.load() > zeros();
    }

    // Where the ground is too steep, a walker can push only across it and down.
    HWY_INLINE Vectors withinGrip(Vectors wish) const {
        const Vectors uphill = unit(gradient_);
        return choose(slipping_, wish - uphill * hn::Max(zeros(), dot(wish, uphill)), wish);
    }

    // The uphill push, or for those who slip, the level part of gravity along the slope.
    HWY_INLINE Vectors acceleration() const {
        const Floats slide = all(-gravity) / (all(1) + dot(gradient_, gradient_));
        return gradient_ * choose(slipping_, slide, all(behaviour_.uphill));
    }

    HWY_INLINE Vectors withinTopSpeed(Vectors velocity) const {
        const Floats climb = hn::Max(zeros(), dot(gradient_, unit(velocity)));
        return limited(velocity, topSpeed_ / (all(1) + all(behaviour_.slopeSlowdown) * climb));
    }

private:
    Vectors gradient_;
    Floats topSpeed_;
    Mask slipping_;
    const Behaviour& behaviour_;
};

// As displace(), but over uneven ground. Gravity acts for `dt`.
HWY_INLINE Vectors walkOver(const Scene& scene, const Block& block, const Behaviour& behaviour,
                            const Footing& footing, Vectors wanted, float dt, Vectors& velocity,
                            Floats& drift) {
    AgentTable& agents = scene.agents;
    const Vectors from = block.load(agents.x, agents.y);
    const Vectors owed = block.load(agents.remainderX, agents.remainderY);
    const SpilledVectors steps(wanted);
    SpilledVectors velocities(velocity);
    for (const std::size_t lane : LanesOf(block.active())) {
        const std::size_t i = block.start() + lane;
        Walker walker{{agents.x[i], agents.y[i], agents.z[i]},
                      {agents.remainderX[i], agents.remainderY[i]},
                      {velocities.get(lane), agents.vz[i]},
                      agents.clearance[i]};
        walk(footing, walker, steps.get(lane), dt);
        agents.x[i] = walker.feet.x;
        agents.y[i] = walker.feet.y;
        agents.z[i] = walker.feet.z;
        agents.remainderX[i] = walker.remainder.x;
        agents.remainderY[i] = walker.remainder.y;
        agents.vz[i] = walker.velocity.z;
        agents.clearance[i] = walker.clearance;
        velocities.set(lane, walker.velocity);
    }
    velocity = velocities.load();
    const Vectors to = block.load(agents.x, agents.y);
    if (behaviour.bodyContact || scene.largestBody == 0) {
        drift = hn::Max(drift, where(block.active(), longerAxis(to - from)));
    }
    wrapAround(scene, block, to);
    return (to - from) + (block.load(agents.remainderX, agents.remainderY) - owed);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
