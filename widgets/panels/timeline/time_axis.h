#pragma once

#include "lab/recording/contents.h"

#include <algorithm>
#include <cmath>

namespace throng::studio {

// Lays ticks out along a row of pixels.
struct TimeAxis {
    TickRange ticks{0, 1}; // never a single one
    double left = 0;
    double width = 1;
    double tickRate = 60;

    double length() const { return static_cast<double>(ticks.last - ticks.first); }
    double xOf(double tick) const {
        return left + (tick - static_cast<double>(ticks.first)) / length() * width;
    }
    double xOf(std::uint64_t tick) const { return xOf(static_cast<double>(tick)); }
    std::uint64_t tickAt(double x) const {
        return ticks.first + std::llround(std::clamp((x - left) / width, 0.0, 1.0) * length());
    }
};

} // namespace throng::studio
