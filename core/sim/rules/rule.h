#pragma once

#include "sim/kernels/perception.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// A batch that is being steered.
struct Situation {
    const Scene& scene;
    const Batch& batch;
    const Behaviour& behaviour;
    const Senses& senses;
    Workspace& workspace;
};

// All who are about to be steered, batch by batch.
struct Queue {
    const Scene& scene;
    std::span<const std::uint32_t> members;
    const Behaviour& behaviour;
    Workspace& workspace;
};

// What becomes of a rule while a body blocks the way to the agent's attractions.
enum class WhenBlocked {
    Kept,
    Dropped, // it is an attraction
    // It is dropped if the attractions together outweigh it. Otherwise it would carry the agent out of its
    // place in the queue, the attractions would bring it back, and a jam would never be calm.
    DroppedIfWeaker,
};

// A rule lives for one decision of one batch. It is made from the Situation, and has:
//
//     key, weight            the key of its weight in the parameter table, and the field that holds it
//     direction(situation)   its unit vector, or zero, once it has seen the neighbours
//
// It replaces those of the members below that it needs.
struct Rule {
    static constexpr WhenBlocked whenBlocked = WhenBlocked::Kept;

    // Runs before any of the queue is steered, for what is quicker to work out for all at once.
    HWY_INLINE static void prepare(const Queue&) {}
    HWY_INLINE void see(const Sighting&) {}
    // After all of those, it sees at least the neighbours within its close range again.
    static float closeRange(const Behaviour&) { return 0; }
    HWY_INLINE void seeClose(const Sighting&) {}
    // Writes what the next decision needs. It is not called when a decision is only being explained.
    HWY_INLINE void remember(const Situation&) const {}
    // The lanes whose top speed it raises, once it has given its direction.
    HWY_INLINE Mask lunging() const { return noLanes(); }
    // The lanes in which the agent stands still and drops all rules, once this one has given its direction.
    HWY_INLINE Mask resting() const { return noLanes(); }
    // Adds what it perceives to the explanation of a batch of one.
    HWY_INLINE void describe(const Situation&, Decision&) const {}
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
