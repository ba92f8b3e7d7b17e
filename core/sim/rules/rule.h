#pragma once

#include "sim/kernels/perception.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// A batch that is being steered.
struct Situation {
    const Scene& scene;
    const Batch& batch;
    const Behaviour& behaviour;
    Workspace& workspace;
};

// A rule lives for one decision of one batch. It is made from the Situation, and has:
//
//     key, weight            the key of its weight in the parameter table, and the field that holds it
//     direction(situation)   its unit vector, or zero, once it has seen the neighbours
//
// It replaces those of the members below that it needs.
struct Rule {
    // An attraction is dropped while a body blocks the way.
    static constexpr bool isAttraction = false;

    HWY_INLINE void see(const Situation&, const Sighting&) {}
    // Writes what the next decision needs. It is not called when a decision is only being explained.
    HWY_INLINE void remember(const Situation&) const {}
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
