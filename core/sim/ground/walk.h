#pragma once

#include "sim/ground/footing.h"

namespace throng {

constexpr float gravity = 9.81F;

struct Walker {
    glm::vec3 feet;      // not yet wrapped after a walk
    glm::vec2 remainder; // what rounding the position left over
    glm::vec3 velocity;  // its z is 0 unless the walker is falling
    float clearance;     // no wall is nearer than this
};

// Moves a walker over uneven ground by `step`, sliding along walls, cliffs and steep ground. However long
// the step, it rises onto nothing that its gait forbids. Gravity acts for `dt`, which is 0 for a shove.
void walk(const Footing& footing, Walker& walker, glm::vec2 step, float dt);

} // namespace throng
