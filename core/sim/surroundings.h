#pragma once

#include "sim/ground/cliffs.h"
#include "sim/walls/walls.h"

namespace throng {

// An arena in the form that agents meet it.
struct Surroundings {
    explicit Surroundings(const Arena& arena) : ground(arena), cliffs(arena, ground), walls(arena, ground) {}

    // Follows an edit. Dragging an obstacle over a large terrain must not survey that again.
    void change(const Arena& before, const Arena& after) {
        if (after.hasGroundOf(before)) {
            walls = Walls(after, ground);
        } else {
            *this = Surroundings(after);
        }
    }

    Ground ground;
    Cliffs cliffs;
    Walls walls;
};

} // namespace throng
