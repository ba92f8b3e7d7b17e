#pragma once

#include "sim/kernels/fish_sight.h"
#include "sim/kernels/noise.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// What draws each particle of a batch. A pull is zero where it does not apply, and its wish is their sum.
struct Pulls {
    HWY_INLINE Pulls()
        : repulsion(zeroVectors3()), flight(zeroVectors3()), hunt(zeroVectors3()),
          orientation(zeroVectors3()), attraction(zeroVectors3()), repelled(noLanes()) {}

    // Repulsion comes first, then flight, then the hunt, and each silences all that follow it.
    HWY_INLINE void keepMostUrgent() {
        flight = where(hn::Not(repelled), flight);
        const Mask afraid = hn::Or(repelled, hasDirection(flight));
        hunt = where(hn::Not(afraid), hunt);
        const Mask atEase = hn::Not(hn::Or(afraid, hasDirection(hunt)));
        orientation = where(atEase, orientation);
        attraction = where(atEase, attraction);
    }

    // Of unit length. With no pull, it is the heading.
    HWY_INLINE Vectors3 wishFrom(Vectors3 heading) const {
        const Vectors3 sum = repulsion + flight + hunt + orientation + attraction;
        return choose(hasDirection(sum), unit(sum), heading);
    }

    Vectors3 repulsion;
    Vectors3 flight;
    Vectors3 hunt;
    Vectors3 orientation;
    Vectors3 attraction;
    Mask repelled; // even where the pushes cancel
};

// A pull, by the parameter that switches it off at 0.
struct NamedPull {
    std::string_view key;
    Vectors3 Pulls::*pull;
};

HWY_INLINE Vectors3 headingsOf(const AgentTable& agents, const Batch& batch) {
    return load(batch, agents.headingX, agents.headingY, agents.headingZ);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
