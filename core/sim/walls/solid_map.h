#pragma once

#include "sim/walls/edge_tree.h"

#include <cstdint>
#include <span>
#include <vector>

namespace throng {

// Tells whether a point lies within any obstacle. Each obstacle follows the even-odd rule.
class SolidMap {
public:
    SolidMap() = default;
    explicit SolidMap(const std::vector<Obstacle>& obstacles);

    bool contains(Point point) const;
    // The greatest of the values, one for each obstacle, of those that contain the point, and `least`.
    float greatestAt(Point point, std::span<const float> values, float least) const;

private:
    struct Edge {
        glm::vec2 low; // the end with the smaller y
        glm::vec2 high;
        std::uint32_t obstacle;
    };

    std::size_t bandAt(double y) const;
    // Whether `holds` is true of any obstacle that contains the point.
    template <class Predicate>
    bool anyAt(Point point, const Predicate& holds) const;

    double minY_ = 0;
    double bandsPerMetre_ = 0;
    std::vector<std::vector<Edge>> bands_; // horizontal strips; within each, in the obstacles' order
    // Obstacles such as a saw, whose edges would crowd into a few bands.
    std::vector<std::pair<EdgeTree, std::uint32_t>> jagged_;
};

} // namespace throng
