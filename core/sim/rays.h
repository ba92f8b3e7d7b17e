#pragma once

#include "sim/surroundings.h"
#include "sim/world_state.h"

namespace throng {

// Whether the line between two points passes through a wall of an obstacle, below its top.
bool isBehindObstacle(const Walls& walls, glm::dvec3 from, glm::dvec3 to, NearWalls& near);

struct BodyHit {
    std::size_t index = 0;
    double distance = 0;
};

// The first body along a ray, unless an obstacle or the ground comes before it. A walker is an upright
// cylinder, and a swimmer a ball. The ray does not cross the seam of a wrapping arena.
std::optional<BodyHit> firstBodyAlong(const WorldState& state, const Surroundings& around, glm::dvec3 origin,
                                      glm::dvec3 direction, NearWalls& near);

} // namespace throng
