#pragma once

#include "model/arena.h"

#include <algorithm>
#include <cmath>

namespace throng {

// Walls are worked on in doubles, so that only the final rounding of a position has to be allowed for.
using Point = glm::dvec2;

// GLM's versions may use approximations or other operations, depending on how it is configured.
inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double squaredLength(Point vector) {
    return dot(vector, vector);
}

inline double lengthOf(Point vector) {
    return std::sqrt(squaredLength(vector));
}

inline Point leftOf(Point vector) {
    return {-vector.y, vector.x};
}

inline Point withoutPartInto(Point vector, Point normal) {
    return vector - normal * std::min(0.0, dot(vector, normal));
}

// The nearest point that floats can hold. Every position that is checked against walls after rounding must
// go through here: GCC 12 drops the rounding when it vectorises a plain conversion to float and back.
inline glm::vec2 rounded(Point point) {
    const volatile float x = static_cast<float>(point.x);
    const volatile float y = static_cast<float>(point.y);
    return {x, y};
}

struct Box {
    Point min;
    Point max;

    static Box around(Point centre, double reach) { return {centre - reach, centre + reach}; }
    static Box spanning(Point a, Point b) { return Box{a, a}.joined({b, b}); }

    Box joined(const Box& other) const {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
    Box grown(double margin) const { return {min - margin, max + margin}; }
    Box moved(Point shift) const { return {min + shift, max + shift}; }

    bool holds(const Box& other) const {
        return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y && other.max.y <= max.y;
    }

    bool meets(const Box& other) const {
        return std::max(
                   {min.x - other.max.x, other.min.x - max.x, min.y - other.max.y, other.min.y - max.y}) <= 0;
    }
};

inline Box boxOf(const Bounds& bounds) {
    return {Point(bounds.min), Point(bounds.max)};
}

inline Box boxOf(const Ring& ring) {
    Box box = Box::around(ring[0], 0);
    for (const glm::vec2 corner : ring) {
        box = box.joined(Box::around(corner, 0));
    }
    return box;
}

// Calls visit(shift) for each copy of a wrapping arena that can matter to it, itself included.
template <class Visit>
void forEachShift(const Bounds& bounds, const Visit& visit) {
    const int copies = bounds.edges == Edges::Wrap ? 2 : 0;
    for (int row = -copies; row <= copies; ++row) {
        for (int column = -copies; column <= copies; ++column) {
            visit(Point(column, row) * Point(bounds.size()));
        }
    }
}

// The same, for the copies of the box that meet a wrapping arena. In any other arena, it stays where it is.
template <class Visit>
void forEachShiftInto(const Bounds& bounds, const Box& box, const Visit& visit) {
    forEachShift(bounds, [&](Point shift) {
        if (bounds.edges != Edges::Wrap || box.moved(shift).meets(boxOf(bounds))) {
            visit(shift);
        }
    });
}

// The same place of a wrapping arena, within its box but for rounding.
inline Point withinOneLap(Point point, const Bounds& bounds) {
    const Point size(bounds.size());
    const Point laps = (point - Point(bounds.min)) / size;
    return point - size * Point(std::floor(laps.x), std::floor(laps.y));
}

// One edge of a solid. It has no inside or outside, so ill-formed obstacles need no repair. Never a point.
struct Wall {
    Point a;
    Point b;
    float top = 0; // z

    Box box() const { return Box::spanning(a, b); }

    Point closestTo(Point point) const {
        const Point along = b - a;
        const double projection = dot(point - a, along);
        const double squared = squaredLength(along);
        return projection <= 0 ? a : projection >= squared ? b : a + along * (projection / squared);
    }

    bool isWithin(Point point, double distance) const {
        return squaredLength(point - closestTo(point)) < distance * distance;
    }
};

// Calls visit(from, to) for each edge.
template <class Visit>
void forEachEdge(const Ring& ring, const Visit& visit) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::vec2 next = ring[i + 1 == ring.size() ? 0 : i + 1];
        if (ring[i] != next) {
            visit(ring[i], next);
        }
    }
}

template <class Visit>
void forEachEdge(const Obstacle& obstacle, const Visit& visit) {
    forEachEdge(obstacle.polygon, visit);
    for (const Ring& hole : obstacle.holes) {
        forEachEdge(hole, visit);
    }
}

} // namespace throng
