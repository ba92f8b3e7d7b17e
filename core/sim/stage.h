#pragma once

#include <cstddef>

namespace throng {

// The parts of a tick.
enum class TickStage {
    Player, // waves too
    Budget,
    Steering,
    Motion,
    Contact,
    Sorting,
    Planning,
};

constexpr std::size_t stageCount = 7;

} // namespace throng
