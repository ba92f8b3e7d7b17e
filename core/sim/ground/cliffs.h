#pragma once

#include "sim/ground/ground.h"
#include "sim/walls/wall_grid.h"

#include <optional>

namespace throng {

// Slopes that were meant to meet often miss by a little. A crack up to this wide counts as filled.
constexpr double crackWidth = 0.05;

// A straight line along which the ground jumps, however little. The high side is on its left.
struct Cliff {
    Wall line;
    Point foot; // z at the line's start and at its end; across the crack, where it is one
    Point top;

    bool faces(Point point) const { return cross(line.b - line.a, point - line.a) <= 0; }
    double topAt(double share) const { return top[0] + (top[1] - top[0]) * share; }
    double topNear(Point point) const;
    // Where the jump is higher than `step` and the top is above `level`.
    std::optional<Wall> partAbove(double level, double step) const;
};

// All jumps of the ground. They are surveyed along the slopes' edges, so how slopes overlap and what they
// stand on makes no difference.
class Cliffs {
public:
    Cliffs(const Arena& arena, const Ground& ground);

    // Finds at least those that meet the box, moved across the seam to where the box sees them.
    void find(const Box& box, NearWalls& scratch, std::vector<Cliff>& found) const;

private:
    std::vector<Cliff> cliffs_;
    WallGrid grid_;
};

} // namespace throng
