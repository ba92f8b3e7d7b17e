#pragma once

#include "sim/kernels/depth.h"
#include "sim/kernels/far_sight.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// What a fish saw when it was last steered. Offsets lead from where it is now to where the others were then.
// Zero stands for nobody.
struct Memory {
    Vectors3 toGuide;
    Vectors3 guideHeading;
    Vectors3 toClosest; // of any species
    Vectors3 toThreat;
    Vectors3 toPrey;
};

HWY_INLINE Memory recall(const AgentTable& agents, const Batch& batch) {
    return {load(batch, agents.toGuide), load(batch, agents.guideHeading), load(batch, agents.toClosest),
            load(batch, agents.toThreat), load(batch, agents.toPrey)};
}

HWY_INLINE void remember(AgentTable& agents, const Batch& batch, const Memory& memory) {
    store(batch, memory.toGuide, agents.toGuide);
    store(batch, memory.guideHeading, agents.guideHeading);
    store(batch, memory.toClosest, agents.toClosest);
    store(batch, memory.toThreat, agents.toThreat);
    store(batch, memory.toPrey, agents.toPrey);
}

// Keeps the remembered places where they are, for a fish that has `travelled`.
HWY_INLINE void leaveBehind(AgentTable& agents, const Batch& batch, const Memory& memory,
                            Vectors3 travelled) {
    const auto shift = [&](Vectors3 offset, VectorColumns& columns) THRONG_LAMBDA {
        const Mask somebody = hasDirection(offset);
        if (any(somebody)) {
            store(batch, choose(somebody, offset - travelled, offset), columns);
        }
    };
    shift(memory.toGuide, agents.toGuide);
    shift(memory.toClosest, agents.toClosest);
    shift(memory.toThreat, agents.toThreat);
    shift(memory.toPrey, agents.toPrey);
}

// The closest so far of the agents shown to each lane. Ties go to the lower id.
struct Closest {
    static constexpr float nobody = std::numeric_limits<float>::max();

    HWY_INLINE explicit Closest(const Batch& batch) : squaredDistance(all(nobody)), index(batch.indices()) {}

    HWY_INLINE Mask found() const { return squaredDistance < all(nobody); }

    HWY_INLINE void consider(const AgentTable& agents, const Sighting& other, Mask counts) {
        Mask closer = hn::And(counts, other.squaredDistance <= squaredDistance);
        const Mask tied = hn::And(counts, other.squaredDistance == squaredDistance);
        if (HWY_UNLIKELY(any(tied))) {
            const Ints ids = hn::BitCast(intTag, hn::GatherIndex(bitsTag, agents.id.data(), index));
            closer = hn::AndNot(hn::And(tied, asMask(ids < allInts(agents.id[other.index]))), closer);
        }
        squaredDistance = choose(closer, other.squaredDistance, squaredDistance);
        index = choose(closer, allInts(other.index), index);
    }

    HWY_INLINE void take(const Nearest& nearest) {
        squaredDistance = choose(nearest.found, nearest.squaredDistance, squaredDistance);
        index = choose(nearest.found, nearest.index, index);
    }

    HWY_INLINE Vectors3 offsetFrom(const Scene& scene, Vectors3 position) const {
        const AgentTable& agents = scene.agents;
        return shortest(scene.walls.bounds(), gather(index, agents.x, agents.y, agents.z) - position);
    }

    HWY_INLINE Vectors3 heading(const AgentTable& agents) const {
        return where(found(), gather(index, agents.headingX, agents.headingY, agents.headingZ));
    }

    Floats squaredDistance;
    Ints index; // the lane's own while there is nobody
};

// Where a fish takes another on its very own point to be. It does not change from tick to tick, so that even
// steps too small to show in a position add up.
HWY_INLINE Vectors3 offsetOnOnePoint(const Scene& scene, Ints ids) {
    constexpr float hair = 1e-4F;
    const std::uint64_t key = randomKey(scene.seed, 0, Purpose::Parting);
    const Vectors flat = directionAt(randomCentred(key, ids));
    return Vectors3{flat.x, flat.y, randomCentred(scramble(key), ids)} * all(hair);
}

// Fills in the guide and the closest neighbour, and returns the latter. Only its own species guides a fish.
HWY_INLINE Closest lookAtNeighbours(const Scene& scene, const Batch& batch, const Behaviour& behaviour,
                                    const Perception& perception, Memory& memory) {
    const AgentTable& agents = scene.agents;
    const Vectors3 position = load(batch, agents.x, agents.y, agents.z);
    Closest closest(batch);
    if (behaviour.guide == Guide::Group) {
        Vectors3 offsets = zeroVectors3();
        Vectors3 headings = zeroVectors3();
        Floats count = zeros();
        perception.forEachInWater(all(Closest::nobody), [&](const Sighting& other) THRONG_LAMBDA {
            const std::uint32_t index = other.index;
            closest.consider(agents, other, other.seen);
            addWhere(other.kin, {other.offset.x, other.offset.y, other.rise}, offsets);
            addWhere(other.kin,
                     all3({agents.headingX[index], agents.headingY[index], agents.headingZ[index]}),
                     headings);
            addWhere(other.kin, all(1), count);
        });
        memory.toGuide = offsets * (all(1) / hn::Max(count, all(1)));
        memory.guideHeading = unit(headings);
        memory.toClosest = closest.offsetFrom(scene, position);
    } else if (scene.species.size() > 1) {
        Closest guide(batch);
        perception.forEachInWater(guide.squaredDistance, [&](const Sighting& other) THRONG_LAMBDA {
            guide.consider(agents, other, other.kin);
            closest.consider(agents, other, other.seen);
        });
        memory.toGuide = guide.offsetFrom(scene, position);
        memory.guideHeading = guide.heading(agents);
        memory.toClosest = closest.offsetFrom(scene, position);
    } else {
        if (const Nearest nearest = perception.nearestInWater(); !nearest.gaveUp) {
            closest.take(nearest);
        } else {
            perception.forEachInWater(closest.squaredDistance, [&](const Sighting& other) THRONG_LAMBDA {
                closest.consider(agents, other, other.seen);
            });
        }
        memory.toGuide = memory.toClosest = closest.offsetFrom(scene, position);
        memory.guideHeading = closest.heading(agents);
    }
    const Mask onOnePoint = closest.squaredDistance < all(negligibleSquared);
    if (any(onOnePoint)) {
        memory.toClosest =
            choose(onOnePoint, offsetOnOnePoint(scene, batch.load(agents.id)), memory.toClosest);
    }
    return closest;
}

// To the nearest of these species in sight. It does not look for what would not turn it.
HWY_INLINE Vectors3 lookOutFor(std::span<const std::uint32_t> species, float turnRate, const Scene& scene,
                               const Batch& batch, const Senses& senses, Workspace& workspace) {
    if (species.empty() || turnRate == 0) {
        return zeroVectors3();
    }
    const Glimpse nearest = FarSight(scene, batch, senses, workspace).nearestOf(species);
    return {nearest.offset.x, nearest.offset.y, nearest.rise};
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
