#pragma once

#include "sim/walls/wall.h"

#include <array>
#include <numbers>

namespace throng {

// Unit vectors which, with their opposites, point in eight directions.
inline constexpr std::array<Point, 4> compassAxes{{{1, 0},
                                                   {std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2},
                                                   {0, 1},
                                                   {-std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2}}};

} // namespace throng
