#include "sim/walls/solid_map.h"

#include <limits>

namespace throng {
namespace {

// Long enough to repay a tree, and a line from west to east meets many of its edges.
bool isJagged(const Obstacle& obstacle) {
    constexpr std::size_t manyCorners = 1024;
    constexpr double manyCrossings = 64;
    std::size_t corners = obstacle.polygon.size();
    for (const Ring& hole : obstacle.holes) {
        corners += hole.size();
    }
    // Each ring's tree is asked in turn, so many short rings gain nothing.
    if (corners < manyCorners * (1 + obstacle.holes.size())) {
        return false;
    }
    double rise = 0;
    forEachEdge(obstacle, [&](Point from, Point to) { rise += std::abs(to.y - from.y); });
    const Box box = boxOf(obstacle.polygon);
    return rise > manyCrossings * (box.max.y - box.min.y);
}

struct Crossing {
    std::uint32_t obstacle;
    bool isOdd;
};

// The parts of each obstacle must follow one another.
template <class Part, class CrossingOf, class Predicate>
bool anyCrossedOddly(const std::vector<Part>& parts, const CrossingOf& crossingOf, const Predicate& holds) {
    bool inside = false;
    std::uint32_t obstacle = 0;
    for (const Part& part : parts) {
        const Crossing crossing = crossingOf(part);
        if (inside && crossing.obstacle != obstacle) {
            if (holds(obstacle)) {
                return true;
            }
            inside = false;
        }
        obstacle = crossing.obstacle;
        inside ^= crossing.isOdd;
    }
    return inside && holds(obstacle);
}

} // namespace

SolidMap::SolidMap(const std::vector<Obstacle>& obstacles) {
    std::vector<Edge> edges;
    double maxY = std::numeric_limits<double>::lowest();
    minY_ = std::numeric_limits<double>::max();
    double totalRise = 0;
    for (std::uint32_t index = 0; index < obstacles.size(); ++index) {
        if (isJagged(obstacles[index])) {
            jagged_.emplace_back(obstacles[index].polygon, index);
            for (const Ring& hole : obstacles[index].holes) {
                jagged_.emplace_back(hole, index);
            }
            continue;
        }
        forEachEdge(obstacles[index], [&](glm::vec2 from, glm::vec2 to) {
            if (from.y != to.y) {
                const Edge& edge =
                    edges.emplace_back(from.y < to.y ? Edge{from, to, index} : Edge{to, from, index});
                minY_ = std::min<double>(minY_, edge.low.y);
                maxY = std::max<double>(maxY, edge.high.y);
                totalRise += static_cast<double>(edge.high.y) - edge.low.y;
            }
        });
    }
    if (edges.empty()) {
        return;
    }
    // The mean edge spans about two bands, which bounds the memory.
    const auto count = static_cast<double>(edges.size());
    const double bands = std::clamp(std::floor(2 * count * (maxY - minY_) / totalRise), 1.0, count);
    bandsPerMetre_ = bands / (maxY - minY_);
    bands_.resize(static_cast<std::size_t>(bands));
    for (const Edge& edge : edges) {
        for (std::size_t band = bandAt(edge.low.y); band <= bandAt(edge.high.y); ++band) {
            bands_[band].push_back(edge);
        }
    }
}

std::size_t SolidMap::bandAt(double y) const {
    return static_cast<std::size_t>(
        std::clamp((y - minY_) * bandsPerMetre_, 0.0, static_cast<double>(bands_.size() - 1)));
}

template <class Predicate>
bool SolidMap::anyAt(Point point, const Predicate& holds) const {
    const auto ofRing = [point](const auto& ring) {
        return Crossing{ring.second, ring.first.contains(point)};
    };
    const auto ofEdge = [point](const Edge& edge) {
        return Crossing{edge.obstacle, crossesRayFrom(point, edge.low, edge.high)};
    };
    return anyCrossedOddly(jagged_, ofRing, holds) ||
           (!bands_.empty() && anyCrossedOddly(bands_[bandAt(point.y)], ofEdge, holds));
}

bool SolidMap::contains(Point point) const {
    return anyAt(point, [](std::uint32_t) { return true; });
}

float SolidMap::greatestAt(Point point, std::span<const float> values, float least) const {
    anyAt(point, [&](std::uint32_t obstacle) {
        least = std::max(least, values[obstacle]);
        return false;
    });
    return least;
}

} // namespace throng
