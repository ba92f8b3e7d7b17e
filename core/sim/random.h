#pragma once

#include <cstdint>

// Random numbers are pure functions of the seed, an agent's id, the tick and a purpose. So they need no
// state, and cannot depend on the order in which agents are visited.
namespace throng {

enum class Purpose : std::uint8_t { Placement, FirstHeading, Wander, Parting, Noise };

// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

constexpr std::uint64_t randomKey(std::uint64_t seed, std::uint64_t tick, Purpose purpose) {
    return scramble(scramble(scramble(seed) ^ tick) ^ static_cast<std::uint64_t>(purpose));
}

// As many numbers as one agent needs for one purpose.
class RandomSequence {
public:
    RandomSequence(std::uint64_t key, std::uint32_t id) : counter_(scramble(key ^ id)) {}

    // Uniform in [0, 1).
    double next() { return static_cast<double>(scramble(counter_++) >> 11U) * 0x1p-53; }

private:
    std::uint64_t counter_;
};

} // namespace throng
