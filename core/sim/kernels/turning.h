#pragma once

#include "sim/kernels/depth.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Left alone, a dying part would become denormal, and hosts differ in what they do with those.
HWY_INLINE Vectors3 flushed(Vectors3 heading) {
    const auto part = [](Floats value) THRONG_LAMBDA { return where(hn::Abs(value) >= all(1e-9F), value); };
    return {part(heading.x), part(heading.y), part(heading.z)};
}

// The level unit vector to the left of a heading; east where that is vertical.
HWY_INLINE Vectors3 leftOf(Vectors3 heading) {
    const Vectors3 left{zeros() - heading.y, heading.x, zeros()};
    return choose(hasDirection(left), unit(left), all3({1, 0, 0}));
}

// The most that one rule may turn a heading in one tick.
class TurnLimit {
public:
    TurnLimit() = default;
    HWY_INLINE TurnLimit(float degreesPerSecond, float dt) {
        const float turns = std::min(degreesPerSecond * dt / 360, 0.5F);
        const Vectors direction = directionAt(all(turns));
        cosine_ = hn::GetLane(direction.x);
        sine_ = hn::GetLane(direction.y);
        turnsAtAll_ = turns > 1e-12F;
    }

    // Rotates a unit heading toward `wanted`, of any length but zero, in the plane of the two. Where they are
    // opposite, it turns to the left.
    HWY_INLINE Vectors3 turn(Vectors3 heading, Vectors3 wanted, Mask turning) const {
        if (!turnsAtAll_ || !any(turning)) {
            return heading;
        }
        const Floats ahead = dot(heading, wanted);
        Vectors3 side = wanted - heading * ahead;
        Floats aside = hn::Sqrt(dot(side, side));
        // This is the sine of the limit less the angle. Cosines alone could not tell small angles apart.
        const Mask arrives = all(sine_) * ahead >= all(cosine_) * aside;
        const Mask opposite = hn::And(turning, aside < ahead * all(-1e-5F));
        if (any(opposite)) {
            side = choose(opposite, leftOf(heading), side);
            aside = choose(opposite, all(1), aside);
        }
        const Vectors3 turned = choose(arrives, wanted, heading * (all(cosine_) * aside) + side * all(sine_));
        const Floats length = hn::Sqrt(dot(turned, turned));
        const Mask valid = hn::And(turning, length > all(1e-15F));
        return choose(valid, turned * (all(1) / choose(valid, length, all(1))), heading);
    }

private:
    float cosine_ = 1;
    float sine_ = 0;
    bool turnsAtAll_ = false;
};

// The angle between two unit vectors, by bisection. It is slow, and serves only to explain.
HWY_INLINE Floats degreesBetween(Vectors3 a, Vectors3 b) {
    const Vectors3 side = b - a * dot(a, b);
    const Vectors wanted{dot(a, b), hn::Sqrt(dot(side, side))};
    Floats turns = zeros();
    float step = 0.25F;
    for (int bit = 0; bit < 28; ++bit, step /= 2) {
        const Floats further = turns + all(step);
        turns = choose(cross(directionAt(further), wanted) >= zeros(), further, turns);
    }
    return where(hasDirection(a - b), turns * all(360));
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
