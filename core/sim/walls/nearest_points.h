#pragma once

#include "sim/walls/walls.h"

#include <span>

namespace throng {

// The result of findNearestPoints(), kept between calls so that they need not allocate.
struct NearestPoints {
    struct Candidate {
        Point point;
        double squaredDistance;
        std::size_t wall;
    };

    // Away from each point, the more the nearer it is.
    Point pushOn(Point position) const {
        Point push(0, 0);
        for (const Point point : points) {
            push += (position - point) / squaredLength(position - point);
        }
        return push;
    }

    std::vector<Point> points;         // nearest first
    float clearance = 0;               // no wall is nearer than this
    std::vector<Candidate> candidates; // scratch
};

// The locally nearest points, within `range` and in plain view, on the outline of all solids together.
// A convex obstacle gives one; a corridor or an inside corner gives two. How the solids are cut into
// obstacles and edges makes no difference. `barriers` count as further walls.
void findNearestPoints(const Walls& walls, Point from, double range, NearWalls& near, NearestPoints& result,
                       std::span<const Wall> barriers = {});

} // namespace throng
