#pragma once

#include "model/arena.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

// Schoolbook geometry to check against. It shares no code with the product.
namespace throng::test {

inline double shoelace(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 a = ring[i];
        const glm::dvec2 b = ring[(i + 1) % ring.size()];
        twice += a.x * b.y - a.y * b.x;
    }
    return std::abs(twice) / 2;
}

template <class Point>
bool encloses(const std::vector<Point>& ring, glm::dvec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 a = ring[i];
        const glm::dvec2 b = ring[(i + 1) % ring.size()];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            inside = !inside;
        }
    }
    return inside;
}

inline double distanceToSegment(glm::dvec2 point, glm::dvec2 a, glm::dvec2 b) {
    const double along = a == b ? 0 : glm::dot(point - a, b - a) / glm::dot(b - a, b - a);
    return glm::distance(point, a + (b - a) * std::clamp(along, 0.0, 1.0));
}

// A shape has a polygon and holes.
template <class Shape>
double plainArea(const std::vector<Shape>& shapes) {
    double area = 0;
    for (const Shape& shape : shapes) {
        area += shoelace(shape.polygon);
        for (const Ring& hole : shape.holes) {
            area -= shoelace(hole);
        }
    }
    return area;
}

template <class Shape>
std::ptrdiff_t countCovering(const std::vector<Shape>& shapes, glm::dvec2 point) {
    return std::count_if(shapes.begin(), shapes.end(), [&](const Shape& shape) {
        return encloses(shape.polygon, point) &&
               std::none_of(shape.holes.begin(), shape.holes.end(),
                            [&](const Ring& hole) { return encloses(hole, point); });
    });
}

} // namespace throng::test
