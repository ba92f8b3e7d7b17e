#pragma once

#include "model/input_error.h"
#include "sim/bit_cast.h"
#include "sim/random.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <string_view>

// Numbers as little-endian bytes, for saved states.
namespace throng {

static_assert(std::endian::native == std::endian::little);

[[noreturn]] inline void refuseAsDamaged() {
    throw InputError("the saved state is cut off or damaged");
}

inline void append(std::string& bytes, std::uint64_t value, std::size_t width) {
    bytes.append(reinterpret_cast<const char*>(&value), width);
}

inline void appendFloat(std::string& bytes, float value) {
    append(bytes, bitCast<std::uint32_t>(value), 4);
}

template <class Vector>
void appendVector(std::string& bytes, const Vector& vector) {
    for (int axis = 0; axis < Vector::length(); ++axis) {
        appendFloat(bytes, vector[axis]);
    }
}

// No float of a sound state comes near this, and products of two stay finite.
inline bool isSound(float value) {
    return std::abs(value) < 1e12F;
}

// Throws InputError where the bytes run out, or a float is not sound.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::size_t left() const { return rest_.size(); }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) {
            refuseAsDamaged();
        }
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t number(std::size_t width) {
        std::uint64_t value = 0;
        take(width).copy(reinterpret_cast<char*>(&value), width);
        return value;
    }

    std::uint32_t word() { return static_cast<std::uint32_t>(number(4)); }

    float real() {
        const auto value = bitCast<float>(word());
        if (!isSound(value)) {
            refuseAsDamaged();
        }
        return value;
    }

    template <class Vector>
    Vector vector() {
        Vector read{};
        for (int axis = 0; axis < Vector::length(); ++axis) {
            read[axis] = real();
        }
        return read;
    }

private:
    std::string_view rest_;
};

inline std::uint64_t checksumOf(std::string_view bytes) {
    std::uint64_t sum = bytes.size();
    ByteReader reader(bytes);
    while (reader.left() >= 8) {
        sum = scramble(sum ^ reader.number(8));
    }
    return reader.left() > 0 ? scramble(sum ^ reader.number(reader.left())) : sum;
}

} // namespace throng
