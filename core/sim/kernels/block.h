#pragma once

#include "sim/kernels/lanes.h"
#include "sim/walls/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// A vector's worth of consecutive agents, of which those of one species are active.
// Moving needs no neighbours, so it needs no gathering into batches either.
class Block {
public:
    HWY_INLINE Block(std::size_t start, Mask active) : active_(active), start_(start) {}

    std::size_t start() const { return start_; }
    HWY_INLINE Mask active() const { return active_; }

    HWY_INLINE Floats load(const float* column) const { return hn::LoadU(floatTag, column + start_); }
    HWY_INLINE Floats load(const Column<float>& column) const { return load(column.data()); }
    HWY_INLINE Vectors load(const Column<float>& x, const Column<float>& y) const {
        return {load(x), load(y)};
    }
    HWY_INLINE Ints load(const Column<std::uint32_t>& column) const {
        return hn::BitCast(intTag, hn::LoadU(bitsTag, column.data() + start_));
    }

    HWY_INLINE void store(Floats values, Column<float>& column) const {
        hn::StoreU(choose(active_, values, load(column)), floatTag, column.data() + start_);
    }
    HWY_INLINE void store(Vectors values, Column<float>& x, Column<float>& y) const {
        store(values.x, x);
        store(values.y, y);
    }
    HWY_INLINE void store(Ints values, Column<std::uint32_t>& column) const {
        hn::StoreU(hn::BitCast(bitsTag, choose(active_, values, load(column))), bitsTag,
                   column.data() + start_);
    }

    // The same agents, with only those in the mask still active.
    HWY_INLINE Block only(Mask mask) const { return {start_, hn::And(active_, mask)}; }

private:
    Mask active_;
    std::size_t start_;
};

// Calls visit(block, behaviour) once for each species in each block.
template <class Visit>
HWY_INLINE void forEachBlock(const Scene& scene, std::size_t begin, std::size_t end, const Visit& visit) {
    for (std::size_t start = begin; start < end; start += laneCount) {
        Mask left = hn::FirstN(floatTag, std::min(laneCount, end - start));
        const Ints species = Block(start, left).load(scene.agents.species);
        do {
            const std::uint32_t kind = scene.agents.species[start + *LanesOf(left)];
            const Mask active = hn::And(left, asMask(species == allInts(kind)));
            visit(Block(start, active), scene.species[kind].behaviour);
            left = hn::AndNot(active, left);
        } while (any(left));
    }
}

// On level ground.
HWY_INLINE Floats topSpeedOf(const Scene& scene, const Block& block, const Behaviour& behaviour) {
    const Mask lunging = asMask(hn::TestBit(block.load(scene.agents.flags), allInts(lungingFlag)));
    return choose(lunging, all(behaviour.maxSpeed * behaviour.lunge), all(behaviour.maxSpeed));
}

HWY_INLINE Floats longerAxis(Vectors vectors) {
    return hn::Max(hn::Abs(vectors.x), hn::Abs(vectors.y));
}

// Brings those who have left a wrapping arena for `to` back in on the other side.
HWY_INLINE void wrapAround(const Scene& scene, const Block& block, Vectors to) {
    AgentTable& agents = scene.agents;
    const Bounds& bounds = scene.walls.bounds();
    if (bounds.edges == Edges::Wrap) {
        const Mask outside = hn::Or(hn::Or(to.x < all(bounds.min.x), to.x >= all(bounds.max.x)),
                                    hn::Or(to.y < all(bounds.min.y), to.y >= all(bounds.max.y)));
        for (const std::size_t lane : LanesOf(hn::And(block.active(), outside))) {
            const std::size_t index = block.start() + lane;
            const glm::vec2 inside = scene.walls.wrapped({agents.x[index], agents.y[index]});
            agents.x[index] = inside.x;
            agents.y[index] = inside.y;
        }
    }
}

// Moves a block's bodies over a flat floor by `wanted`, swept against the walls, and returns how far each
// really went. `velocity` loses what went into a wall, and `drift` grows to cover how far they have
// shifted, as Scene::drift asks.
HWY_INLINE Vectors displace(const Scene& scene, const Block& block, const Behaviour& behaviour,
                            Vectors wanted, Vectors& velocity, Floats& drift, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    const Block moving = block.only(longerAxis(wanted) > zeros());
    const Vectors from = block.load(agents.x, agents.y);
    const Vectors owed = block.load(agents.remainderX, agents.remainderY);
    const Vectors step = wanted + owed;
    Vectors to = from + step;
    Vectors remainder = step - (to - from);
    const Floats shorter = hn::Min(hn::Abs(step.x), hn::Abs(step.y));
    const Floats length = longerAxis(step) + shorter * all(0.4143F); // no shorter than the true length
    Floats clearance = block.load(agents.clearance) - length - all(static_cast<float>(scene.walls.skin()));

    const Mask nearWall =
        hn::And(moving.active(), clearance < all(behaviour.radius + sweepMargin(scene.walls)));
    if (any(nearWall)) {
        const SpilledVectors starts(from);
        const SpilledVectors steps(step);
        SpilledVectors ends(to);
        SpilledVectors remainders(remainder);
        SpilledVectors velocities(velocity);
        Spilled clearances(clearance);
        for (const std::size_t lane : LanesOf(nearWall)) {
            const SweptBody body = sweep(scene.walls, starts.get(lane), steps.get(lane), velocities.get(lane),
                                         behaviour.radius, workspace.near);
            clearances.lanes[lane] = body.clearance;
            if (body.deflected) {
                ends.set(lane, body.position);
                remainders.set(lane, body.remainder);
                velocities.set(lane, body.velocity);
            }
        }
        to = ends.load();
        remainder = remainders.load();
        velocity = velocities.load();
        clearance = clearances.load();
    }
    moving.store(to, agents.x, agents.y);
    moving.store(remainder, agents.remainderX, agents.remainderY);
    moving.store(clearance, agents.clearance);
    if (behaviour.bodyContact || scene.largestBody == 0) {
        drift = hn::Max(drift, where(moving.active(), longerAxis(to - from)));
    }
    wrapAround(scene, moving, to);
    return (to - from) + (remainder - owed);
}

// Left alone, a dying velocity would become denormal, and hosts differ in what they do with those.
HWY_INLINE Vectors flushed(Vectors velocity) {
    const Floats slowest = all(1e-6F);
    return {where(hn::Abs(velocity.x) >= slowest, velocity.x),
            where(hn::Abs(velocity.y) >= slowest, velocity.y)};
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
