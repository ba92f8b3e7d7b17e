#pragma once

#include "sim/walls/walls.h"

namespace throng {

// The result of findNearestPoints(), kept between calls so that they need not allocate.
struct NearestPoints {
    struct Candidate {
        Point point;
        double squaredDistance;
        std::size_t wall;
    };

    std::vector<Point> points;         // nearest first
    float clearance = 0;               // no wall is nearer than this
    std::vector<Candidate> candidates; // scratch
};

// The locally nearest points, within `range` and in plain view, on the outline of all solids together.
// A convex obstacle gives one; a corridor or an inside corner gives two. How the solids are cut into
// obstacles and edges makes no difference.
void findNearestPoints(const Walls& walls, Point from, double range, NearWalls& near, NearestPoints& result);

} // namespace throng
