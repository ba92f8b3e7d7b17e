#pragma once

#include "sim/walls/wall.h"

#include <vector>

namespace throng {

// Whether a ray from the point to the east crosses the edge. Of its two ends, only the southern one counts.
inline bool crossesRayFrom(Point point, Point low, Point high) {
    return low.y <= point.y && point.y < high.y && cross(high - low, point - low) > 0;
}

// Tells whether a ring holds a point, by the even-odd rule, and looks only at the edges near that point.
class EdgeTree {
public:
    explicit EdgeTree(const Ring& ring);

    bool contains(Point point) const { return crossesOddly(point, 1, 0, corners_.size() - 1); }

private:
    // A node stands for the edges from corner `first` to corner `last`. Node n has the halves 2n and 2n + 1.
    Box measure(std::size_t node, std::size_t first, std::size_t last);
    bool crossesOddly(Point point, std::size_t node, std::size_t first, std::size_t last) const;

    Ring corners_; // the first comes again at the end
    std::vector<Box> boxes_;
};

} // namespace throng
