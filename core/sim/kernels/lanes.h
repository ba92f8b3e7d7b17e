#pragma once

#include "sim/kernels/kernels.h"
#include "sim/random.h"

#include <hwy/highway.h>

#include <limits>

// Arithmetic on one value in each lane. Only operations that IEEE 754 rounds exactly appear in kernels:
// no fused multiply-add, no approximate reciprocal and no library trigonometry.

// For lambdas in kernels, which do not inherit the instruction set.
#define THRONG_LAMBDA HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Bits = hn::Vec<BitsTag>;
using Mask = hn::Mask<FloatTag>;

constexpr FloatTag floatTag;
constexpr IntTag intTag;
constexpr BitsTag bitsTag;
constexpr std::size_t laneCount = hn::MaxLanes(floatTag);
static_assert(laneCount <= maxLanes);

HWY_INLINE Floats all(float value) {
    return hn::Set(floatTag, value);
}

HWY_INLINE Ints allInts(std::uint32_t value) {
    return hn::Set(intTag, static_cast<std::int32_t>(value));
}

HWY_INLINE Floats zeros() {
    return hn::Zero(floatTag);
}

HWY_INLINE Mask noLanes() {
    return hn::FirstN(floatTag, 0);
}

HWY_INLINE Mask asMask(hn::Mask<IntTag> mask) {
    return hn::RebindMask(floatTag, mask);
}

HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(floatTag, mask);
}

HWY_INLINE Floats where(Mask mask, Floats value) {
    return hn::IfThenElseZero(mask, value);
}

HWY_INLINE Floats choose(Mask mask, Floats yes, Floats no) {
    return hn::IfThenElse(mask, yes, no);
}

HWY_INLINE Ints choose(Mask mask, Ints yes, Ints no) {
    return hn::IfThenElse(hn::RebindMask(intTag, mask), yes, no);
}

HWY_INLINE float largestOf(Floats values) {
    return hn::GetLane(hn::MaxOfLanes(floatTag, values));
}

// Bit n is set where lane n is.
HWY_INLINE std::uint32_t bitsOf(Mask mask) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(floatTag, mask, bytes);
    return bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8U;
}

// For lists that grow without a branch.
HWY_INLINE std::size_t oneIfAny(Mask mask) {
    return (std::size_t{bitsOf(mask)} + 0xFFFFU) >> 16U;
}

HWY_INLINE Mask maskOf(std::uint32_t bits) {
    // Unlike Highway's LoadMaskBits, this spreads the bits straight from memory.
    alignas(64) static constexpr std::uint32_t bitOfLane[maxLanes] = {
        0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
        0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    return hn::RebindMask(floatTag, hn::TestBit(hn::Set(bitsTag, bits), hn::Load(bitsTag, bitOfLane)));
}

// for (std::size_t lane : LanesOf(mask))
class LanesOf {
public:
    HWY_INLINE explicit LanesOf(Mask mask) : bits_(bitsOf(mask)) {}

    LanesOf begin() const { return *this; }
    std::uint32_t end() const { return 0; }
    bool operator!=(std::uint32_t last) const { return bits_ != last; }
    std::size_t operator*() const { return hwy::Num0BitsBelowLS1Bit_Nonzero32(bits_); }
    void operator++() { bits_ &= bits_ - 1; }

private:
    std::uint32_t bits_;
};

// A vector laid out in memory, for the work that is done one lane at a time.
struct Spilled {
    HWY_INLINE explicit Spilled(Floats values) { hn::Store(values, floatTag, lanes); }
    HWY_INLINE Floats load() const { return hn::Load(floatTag, lanes); }

    alignas(64) float lanes[laneCount];
};

// A horizontal vector in each lane.
struct Vectors {
    Floats x;
    Floats y;
};

struct SpilledVectors {
    HWY_INLINE explicit SpilledVectors(Vectors vectors) : x(vectors.x), y(vectors.y) {}
    HWY_INLINE Vectors load() const { return {x.load(), y.load()}; }
    glm::vec2 get(std::size_t lane) const { return {x.lanes[lane], y.lanes[lane]}; }
    void set(std::size_t lane, glm::vec2 value) {
        x.lanes[lane] = value.x;
        y.lanes[lane] = value.y;
    }

    Spilled x;
    Spilled y;
};

HWY_INLINE Vectors all(glm::vec2 vector) {
    return {all(vector.x), all(vector.y)};
}

HWY_INLINE Vectors zeroVectors() {
    return {zeros(), zeros()};
}

HWY_INLINE Vectors operator+(Vectors a, Vectors b) {
    return {a.x + b.x, a.y + b.y};
}

HWY_INLINE Vectors operator-(Vectors a, Vectors b) {
    return {a.x - b.x, a.y - b.y};
}

HWY_INLINE Vectors operator*(Vectors vectors, Floats scale) {
    return {vectors.x * scale, vectors.y * scale};
}

HWY_INLINE Floats dot(Vectors a, Vectors b) {
    return a.x * b.x + a.y * b.y;
}

HWY_INLINE Floats cross(Vectors a, Vectors b) {
    return a.x * b.y - a.y * b.x;
}

HWY_INLINE Vectors where(Mask mask, Vectors vectors) {
    return {where(mask, vectors.x), where(mask, vectors.y)};
}

HWY_INLINE Vectors choose(Mask mask, Vectors yes, Vectors no) {
    return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)};
}

// A sum starts at +0 and so is never -0, which makes skipping a lane the same as adding 0 to it.
HWY_INLINE void addWhere(Mask mask, Floats term, Floats& sum) {
#if HWY_TARGET == HWY_AVX3
    sum = choose(mask, sum + term, sum); // one instruction
#else
    sum = sum + where(mask, term);
#endif
}

HWY_INLINE void addWhere(Mask mask, Vectors term, Vectors& sum) {
    addWhere(mask, term.x, sum.x);
    addWhere(mask, term.y, sum.y);
}

// Vectors shorter than a millionth have no direction, and points that near are the same point.
constexpr float negligibleSquared = 1e-12F;

HWY_INLINE Vectors unit(Vectors vectors) {
    const Floats squared = dot(vectors, vectors);
    const Floats scale = all(1) / hn::Sqrt(hn::Max(squared, all(negligibleSquared)));
    return where(squared >= all(negligibleSquared), vectors * scale);
}

HWY_INLINE Vectors limited(Vectors vectors, Floats longest) {
    const Floats squared = dot(vectors, vectors);
    const Floats scale = longest / hn::Sqrt(hn::Max(squared, all(negligibleSquared)));
    return choose(squared > longest * longest, vectors * scale, vectors);
}

// The unit vector at an angle of -0.5…0.5 turns anticlockwise from east, to within 3e-7.
HWY_INLINE Vectors directionAt(Floats turns) {
    const auto sine = [](Floats quarter) THRONG_LAMBDA { // of -0.25…0.25 turns, by Taylor's series
        const Floats angle = quarter * all(6.2831853F);
        const Floats squared = angle * angle;
        Floats sum = all(-1.0F / 39916800);
        constexpr float terms[] = {1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F};
#pragma GCC unroll 5
        for (const float term : terms) {
            sum = sum * squared + all(term);
        }
        return sum * angle;
    };
    const Floats size = hn::Abs(turns);
    return {sine(all(0.25F) - size), hn::CopySign(sine(hn::Min(size, all(0.5F) - size)), turns)};
}

// Uniform in [-0.5, 0.5): a pure function of the key and the id. It applies the finaliser of MurmurHash3
// twice, with half of the key before each round.
HWY_INLINE Floats randomCentred(std::uint64_t key, Ints ids) {
    Bits bits = hn::BitCast(bitsTag, ids);
    for (const std::uint64_t half : {key, key >> 32U}) {
        bits = hn::Xor(bits, hn::Set(bitsTag, static_cast<std::uint32_t>(half)));
        bits = hn::Xor(bits, hn::ShiftRight<16>(bits)) * hn::Set(bitsTag, 0x85EBCA6BU);
        bits = hn::Xor(bits, hn::ShiftRight<13>(bits)) * hn::Set(bitsTag, 0xC2B2AE35U);
        bits = hn::Xor(bits, hn::ShiftRight<16>(bits));
    }
    return hn::ConvertTo(floatTag, hn::BitCast(intTag, hn::ShiftRight<8>(bits))) * all(0x1p-24F) - all(0.5F);
}

// From a stamp to the end of this tick.
HWY_INLINE Floats secondsSince(const Scene& scene, Ints stamps) {
    const Ints ticks = hn::And(allInts(stampOf(scene.tick + 1)) - stamps, allInts(stampBits));
    return hn::ConvertTo(floatTag, ticks) * all(scene.dt);
}

// The shortest of the offsets that differ by the size of a wrapping arena.
HWY_INLINE Vectors acrossSeam(Vectors offset, glm::vec2 size) {
    const auto shortest = [](Floats along, float period) THRONG_LAMBDA {
        return along - where(hn::Abs(along) > all(period / 2), hn::CopySign(all(period), along));
    };
    return {shortest(offset.x, size.x), shortest(offset.y, size.y)};
}

HWY_INLINE Vectors offsetTo(const Scene& scene, glm::vec2 point, Vectors from) {
    const Bounds& bounds = scene.walls.bounds();
    return bounds.edges == Edges::Wrap ? acrossSeam(all(point) - from, bounds.size()) : all(point) - from;
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
