#include "sim/walls/edge_tree.h"

namespace throng {
namespace {

constexpr std::size_t edgesInLeaf = 16;
constexpr double beyondRounding = 1e-6; // metres

} // namespace

EdgeTree::EdgeTree(const Ring& ring) : corners_(ring) {
    corners_.push_back(ring[0]);
    measure(1, 0, ring.size());
}

Box EdgeTree::measure(std::size_t node, std::size_t first, std::size_t last) {
    Box box = Box::around(corners_[first], 0);
    if (last - first > edgesInLeaf) {
        const std::size_t middle = (first + last) / 2;
        box = measure(2 * node, first, middle).joined(measure(2 * node + 1, middle, last));
    } else {
        for (std::size_t corner = first; corner <= last; ++corner) {
            box = box.joined(Box::around(corners_[corner], 0));
        }
    }
    boxes_.resize(std::max(boxes_.size(), node + 1));
    return boxes_[node] = box;
}

bool EdgeTree::crossesOddly(Point point, std::size_t node, std::size_t first, std::size_t last) const {
    const Box& box = boxes_[node];
    if (point.y < box.min.y || point.y >= box.max.y || point.x > box.max.x + beyondRounding) {
        return false;
    }
    if (point.x < box.min.x - beyondRounding) { // however it winds, its two ends tell
        return (corners_[first].y <= point.y) != (corners_[last].y <= point.y);
    }
    if (last - first > edgesInLeaf) {
        const std::size_t middle = (first + last) / 2;
        return crossesOddly(point, 2 * node, first, middle) !=
               crossesOddly(point, 2 * node + 1, middle, last);
    }
    bool odd = false;
    for (std::size_t corner = first; corner < last; ++corner) {
        const Point from = corners_[corner];
        const Point to = corners_[corner + 1];
        odd ^= from.y < to.y ? crossesRayFrom(point, from, to) : crossesRayFrom(point, to, from);
    }
    return odd;
}

} // namespace throng
