#include "geometry/region_cleaning.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

bool comesBefore(glm::vec2 a, glm::vec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

double distanceBetween(glm::dvec2 a, glm::dvec2 b) {
    return glm::distance(a, b);
}

// The distance from a point to the segment between two others.
double distanceFrom(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 run = to - from;
    const double along = from == to ? 0 : glm::dot(point - from, run) / glm::dot(run, run);
    return glm::distance(point, from + run * std::clamp(along, 0.0, 1.0));
}

// A region's points, sorted for look-up.
class Corners {
public:
    explicit Corners(const Region& region) {
        forEachRing(region,
                    [&](const Ring& ring) { points_.insert(points_.end(), ring.begin(), ring.end()); });
        std::sort(points_.begin(), points_.end(), comesBefore);
    }

    // Those within reach of the segment, nearest to `from` first.
    Ring along(glm::vec2 from, glm::vec2 to, double reach) const {
        const double west = std::min(from.x, to.x) - reach;
        const double east = std::max(from.x, to.x) + reach;
        Ring found;
        for (auto point = std::partition_point(points_.begin(), points_.end(),
                                               [&](glm::vec2 one) { return one.x < west; });
             point != points_.end() && point->x <= east; ++point) {
            if (distanceFrom(*point, from, to) <= reach) {
                found.push_back(*point);
            }
        }
        std::stable_sort(found.begin(), found.end(), [&](glm::vec2 a, glm::vec2 b) {
            return distanceBetween(from, a) < distanceBetween(from, b);
        });
        return found;
    }

    bool isRepeated(glm::vec2 point) const {
        const auto [first, last] = std::equal_range(points_.begin(), points_.end(), point, comesBefore);
        return last - first > 1;
    }

private:
    Ring points_;
};

void removeRepeats(Ring& ring) {
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) {
        ring.pop_back();
    }
}

void bendEdgesThrough(const Corners& corners, Ring& ring, double tolerance) {
    Ring bent;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::vec2 from = ring[i];
        const glm::vec2 to = ring[(i + 1) % ring.size()];
        bent.push_back(from);
        for (const glm::vec2 corner : corners.along(from, to, tolerance)) {
            if (std::min(distanceBetween(corner, from), distanceBetween(corner, to)) > tolerance) {
                bent.push_back(corner);
            }
        }
    }
    removeRepeats(bent);
    ring = std::move(bent);
}

// Where rings touch, the point stays: without it, one could cross the other by a hair.
Ring straightened(const Ring& ring, const Corners& corners, double tolerance) {
    const auto isNeedless = [&](glm::vec2 before, glm::vec2 point, glm::vec2 after) {
        const bool isSpike =
            std::min(distanceFrom(after, before, point), distanceFrom(before, point, after)) <= tolerance;
        return isSpike || (distanceFrom(point, before, after) <= tolerance && !corners.isRepeated(point));
    };
    Ring kept;
    for (const glm::vec2 point : ring) {
        while (kept.size() >= 2 && isNeedless(kept[kept.size() - 2], kept.back(), point)) {
            kept.pop_back();
        }
        kept.push_back(point);
    }
    while (kept.size() >= 3) {
        if (isNeedless(kept[kept.size() - 2], kept.back(), kept.front())) {
            kept.pop_back();
        } else if (isNeedless(kept.back(), kept.front(), kept[1])) {
            kept.erase(kept.begin());
        } else {
            break;
        }
    }
    return kept;
}

} // namespace

double toleranceFor(const Region& region) {
    constexpr double finest = 1e-4;
    constexpr double aFewFloatsApart = 0x1p-22;
    float farthest = 0;
    for (const glm::vec2 point : region.polygon) {
        farthest = std::max({farthest, std::abs(point.x), std::abs(point.y)});
    }
    return std::max(finest, farthest * aFewFloatsApart);
}

double perimeterOf(const Region& region) {
    double length = 0;
    forEachRing(region, [&](const Ring& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            length += distanceBetween(ring[i], ring[(i + 1) % ring.size()]);
        }
    });
    return length;
}

void snapTogether(Region& a, Region& b, double tolerance) {
    const Corners cornersOfA(a);
    forEachRing(b, [&](Ring& ring) {
        for (glm::vec2& point : ring) {
            if (const Ring near = cornersOfA.along(point, point, tolerance); !near.empty()) {
                point = near.front();
            }
        }
    });
    const Corners cornersOfB(b);
    forEachRing(a, [&](Ring& ring) { bendEdgesThrough(cornersOfB, ring, tolerance); });
    forEachRing(b, [&](Ring& ring) { bendEdgesThrough(cornersOfA, ring, tolerance); });
}

std::optional<Region> tidied(const Region& region, double tolerance) {
    Region result = region;
    forEachRing(result, removeRepeats);
    const Corners corners(result);
    forEachRing(result, [&](Ring& ring) { ring = straightened(ring, corners, tolerance); });
    std::erase_if(result.holes, [](const Ring& hole) { return hole.size() < 3; });
    return result.polygon.size() < 3 ? std::nullopt : std::optional(std::move(result));
}

} // namespace throng
