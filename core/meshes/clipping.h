#pragma once

#include "sim/walls/wall.h"

#include <glm/common.hpp>

#include <algorithm>
#include <vector>

namespace throng {

// The part of a ring where `excess`, which must be linear, is not above 0.
template <class Corner, class Excess>
std::vector<Corner> clipped(const std::vector<Corner>& ring, const Excess& excess) {
    std::vector<Corner> kept;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const Corner from = ring[index];
        const Corner to = ring[(index + 1) % ring.size()];
        const float before = excess(from);
        const float after = excess(to);
        if (before <= 0) {
            kept.push_back(from);
        }
        if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
            kept.push_back(from + (to - from) * (before / (before - after)));
        }
    }
    return kept;
}

// Corners on the arena's edge lie on it exactly.
template <class Corner>
std::vector<Corner> clippedToBounds(std::vector<Corner> ring, const Bounds& bounds) {
    const float rounding = 1e-5F * std::max(bounds.size().x, bounds.size().y);
    for (const int axis : {0, 1}) {
        for (const float side : {-1.0F, 1.0F}) {
            const float limit = side < 0 ? bounds.min[axis] : bounds.max[axis];
            const auto excess = [&](Corner corner) { return side * (corner[axis] - limit); };
            if (std::ranges::any_of(ring, [&](Corner corner) { return excess(corner) > 0; })) {
                ring = clipped(ring, excess);
                for (Corner& corner : ring) {
                    corner[axis] = excess(corner) > -rounding ? limit : corner[axis];
                }
            }
        }
    }
    return ring;
}

inline std::vector<glm::vec2> shiftsInto(const Bounds& bounds, const Box& box) {
    std::vector<glm::vec2> shifts;
    forEachShiftInto(bounds, box, [&](Point shift) { shifts.emplace_back(shift); });
    return shifts;
}

inline Ring shifted(Ring ring, glm::vec2 shift) {
    for (glm::vec2& corner : ring) {
        corner += shift;
    }
    return ring;
}

} // namespace throng
