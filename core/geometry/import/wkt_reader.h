#pragma once

#include "model/input_error.h"

#include <glm/vec2.hpp>

#include <string_view>

namespace throng {

// In the file's own units, and in doubles, because surveyors' coordinates are too large for floats.
struct WktPolygon {
    std::string place;
    std::vector<std::vector<glm::dvec2>> rings; // the outline, then the holes
};

struct WalkableArea {
    std::vector<WktPolygon> polygons; // at least one
};

// Reads well-known text: one geometry, or several in a row. Throws InputError, naming the line.
WalkableArea readWkt(std::string_view text, Warnings& notes);

} // namespace throng
