#pragma once

#include "model/arena.h"

#include <vector>

// Rings bound a region by the even-odd rule. They may run either way, touch, and cross themselves.
namespace throng {

// The region's boundary, with the region on the left of every edge.
std::vector<Ring> outlineOf(const std::vector<Ring>& rings);

// Three corners for each triangle, anticlockwise.
std::vector<glm::vec2> trianglesOf(const std::vector<Ring>& rings);

} // namespace throng
