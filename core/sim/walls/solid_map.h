#pragma once

#include "sim/walls/wall.h"

#include <cstdint>
#include <vector>

namespace throng {

// Tells whether a point lies within any obstacle. Each obstacle follows the even-odd rule.
class SolidMap {
public:
    SolidMap() = default;
    explicit SolidMap(const std::vector<Obstacle>& obstacles);

    bool contains(Point point) const;

private:
    struct Edge {
        glm::vec2 low; // the end with the smaller y
        glm::vec2 high;
        std::uint32_t obstacle;
    };

    std::size_t bandAt(double y) const;

    double minY_ = 0;
    double bandsPerMetre_ = 0;
    std::vector<std::vector<Edge>> bands_; // horizontal strips; within each, in the obstacles' order
};

} // namespace throng
