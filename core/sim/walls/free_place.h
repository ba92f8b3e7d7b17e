#pragma once

#include "sim/walls/walls.h"

#include <optional>

namespace throng {

// The place nearest to `from` where a body overlaps no solid: `from` itself, if it is free.
// Empty if the arena has no room for such a body.
std::optional<glm::vec2> nearestFreePlace(const Walls& walls, glm::vec2 from, float radius, NearWalls& near);

} // namespace throng
