#pragma once

#include <cmath>
#include <cstdint>

namespace throng {

// The first tick whose time is not before `seconds`. The allowance is for times such as 0.1, which a float
// holds only nearly.
inline std::uint64_t ticksIn(float seconds, float tickRate) {
    return static_cast<std::uint64_t>(std::ceil(static_cast<double>(seconds) * tickRate * (1 - 1e-7)));
}

} // namespace throng
