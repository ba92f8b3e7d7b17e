#pragma once

#include "sim/walls/wall_grid.h"

namespace throng {

// An obstacle's edge with the solid on its left, unless that cannot be told.
struct Face {
    glm::vec2 a;
    glm::vec2 b;
    glm::vec2 middle;
    glm::vec2 along; // unit length
    float halfLength;
    std::uint32_t wall; // its index
    float top;          // z
    bool reversed;      // the wall runs from b to a
    bool twoSided;
};

// One for each of the grid's entries. The grid must hold just these obstacles' edges, in their order.
std::vector<Face> facesOf(const std::vector<Obstacle>& obstacles, const WallGrid& grid);

} // namespace throng
