#pragma once

#include "sim/kernels/turning.h"

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// The natural logarithm of a positive normal number, to within about 2e-7 of its size.
HWY_INLINE Floats logarithmOf(Floats value) {
    // value = 2^exponent × rest, with the rest between √½ and √2
    constexpr std::uint32_t bitsOfRootHalf = 0x3F3504F3U;
    const Ints bits = hn::BitCast(intTag, value);
    const Ints exponent = hn::ShiftRight<23>(bits - allInts(bitsOfRootHalf));
    const Floats rest = hn::BitCast(floatTag, bits - hn::ShiftLeft<23>(exponent));
    const Floats ratio = (rest - all(1)) / (rest + all(1)); // ln(rest) = 2 artanh(ratio)
    Floats sum = all(2.0F / 9);
    for (const float term : {2.0F / 7, 2.0F / 5, 2.0F / 3, 2.0F}) {
        sum = sum * (ratio * ratio) + all(term);
    }
    return sum * ratio + hn::ConvertTo(floatTag, exponent) * all(std::numbers::ln2_v<float>);
}

// Turns a level unit vector by an angle that is uniform within ±degrees / 2.
HWY_INLINE Vectors3 withUniformNoise(Vectors3 direction, float degrees, std::uint64_t key, Ints ids) {
    const Vectors turn = directionAt(randomCentred(key, ids) * all(degrees / 360));
    return {direction.x * turn.x - direction.y * turn.y, direction.x * turn.y + direction.y * turn.x,
            zeros()};
}

// Moves a unit vector over the sphere by a Gaussian step, with this standard deviation along each of two
// axes. The step's length and bearing are drawn as by Box and Muller.
HWY_INLINE Vectors3 withGaussianNoise(Vectors3 direction, float degrees, std::uint64_t key, Ints ids) {
    const Floats chance = all(0.5F) - randomCentred(key, ids); // above 0, up to 1
    const Floats turns = hn::Sqrt(hn::Abs(all(2) * logarithmOf(chance))) * all(degrees / 360);
    const Vectors tilt = directionAt(turns - hn::Floor(turns + all(0.5F)));
    const Vectors bearing = directionAt(randomCentred(scramble(key), ids));
    const Vectors3 left = leftOf(direction);
    const Vectors3 up{zeros() - direction.z * left.y, direction.z * left.x,
                      direction.x * left.y - direction.y * left.x};
    return direction * tilt.x + (left * bearing.x + up * bearing.y) * tilt.y;
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
