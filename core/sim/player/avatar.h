#pragma once

#include "sim/hunt.h"

namespace throng {

// The player's whole state.
struct Avatar : PlayerState {
    glm::vec2 remainder{};       // what rounding has left over of its steps
    glm::vec2 drive{};           // while it is driven; no longer than 1
    float sinceScent = 0;        // metres walked
    std::uint32_t nextPoint = 0; // of its route; beyond the last once it has arrived
};

} // namespace throng
