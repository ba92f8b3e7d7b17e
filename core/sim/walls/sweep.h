#pragma once

#include "sim/walls/walls.h"

#include <span>

namespace throng {

struct SweptBody {
    // False if the body can simply take its step. Then only the clearance counts.
    bool deflected = false;
    glm::vec2 position{};  // not yet wrapped
    glm::vec2 remainder{}; // what rounding the position left over
    glm::vec2 velocity{};  // less what went into a wall
    float clearance = 0;   // no wall is nearer than this
};

// Farther than this from every wall, beyond its radius and its step, a body simply takes the step.
inline float sweepMargin(const Walls& walls) {
    return static_cast<float>(3 * walls.skin());
}

// Moves a body that overlaps no wall by `step`, sliding along what it meets. However long the step, it
// crosses no wall and ends overlapping none. `barriers` are further walls, for this body alone.
SweptBody sweep(const Walls& walls, glm::vec2 from, glm::vec2 step, glm::vec2 velocity, float radius,
                NearWalls& near, std::span<const Wall> barriers = {});

} // namespace throng
