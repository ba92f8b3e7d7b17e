#pragma once

#include "model/arena.h"

#include <array>
#include <vector>

// The shapes of a level's items, from which the viewport and the exports make their meshes. Where the arena
// wraps, what sticks out is cut off and comes back in on the other side.
namespace throng {

// For each copy of the obstacle, the rings that bound it.
std::vector<std::vector<Ring>> footprintsOf(const Obstacle& obstacle, const Bounds& bounds);

struct SlopeShape {
    struct Facet {
        std::array<glm::vec3, 3> corners; // anticlockwise from above
        glm::vec3 normal;
    };

    // It has the slope on its left, and is never upright.
    struct Edge {
        glm::vec3 from;
        glm::vec3 to;
    };

    std::vector<Facet> top;
    std::vector<Edge> rim;
};

SlopeShape shapeOf(const Slope& slope, const Bounds& bounds);

// Of ground that rises so much for each metre east and north.
glm::vec3 normalOf(glm::vec2 gradient);

} // namespace throng
