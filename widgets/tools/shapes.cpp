#include "widgets/tools/shapes.h"

#include <glm/common.hpp>

#include <limits>
#include <numbers>

namespace throng::studio {
namespace {

template <class Visit>
void forEachEdgeOf(const Region& region, const Visit& visit) {
    for (std::size_t ring = 0; ring < ringCount(region); ++ring) {
        const Ring& corners = ringOf(region, ring);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            if (const glm::vec2 next = corners[(index + 1) % corners.size()]; next != corners[index]) {
                visit(Corner{ring, index}, Wall{corners[index], next});
            }
        }
    }
}

} // namespace

Ring rectangle(glm::vec2 corner, glm::vec2 opposite) {
    const glm::vec2 min = glm::min(corner, opposite);
    const glm::vec2 max = glm::max(corner, opposite);
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

Ring circle(glm::vec2 centre, float radius, int corners) {
    constexpr double perMetre = 10'000; // keeps the quarters exact, and files short
    Ring ring;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        const Point offset = Point(std::cos(angle), std::sin(angle)) * (radius * perMetre);
        ring.emplace_back(Point(centre) + glm::round(offset) / perMetre);
    }
    return ring;
}

Ring band(Point from, Point to, double width) {
    const Point aside = leftOf(to - from) * (width / 2 / lengthOf(to - from));
    return {from - aside, to - aside, to + aside, from + aside};
}

std::size_t ringCount(const Region& region) {
    return region.polygon.empty() ? 0 : 1 + region.holes.size();
}

const Ring& ringOf(const Region& region, std::size_t ring) {
    return ring == 0 ? region.polygon : region.holes[ring - 1];
}

EdgePlace nearestEdge(const Region& region, Point point, bool open) {
    EdgePlace nearest{};
    double least = std::numeric_limits<double>::infinity();
    forEachEdgeOf(region, [&](Corner start, const Wall& edge) {
        if (open && start.index + 1 == region.polygon.size()) {
            return;
        }
        const Point closest = edge.closestTo(point);
        if (const double distance = lengthOf(closest - point); distance < least) {
            least = distance;
            nearest = {start, edge, closest};
        }
    });
    return nearest;
}

std::vector<Stretch> stretchesWithin(const Region& region, Point origin, Point direction) {
    std::vector<double> crossings;
    forEachEdgeOf(region, [&](Corner /*start*/, const Wall& edge) {
        // A corner on the line counts as lying to its right, so the crossings come in pairs.
        const double sideOfA = cross(direction, edge.a - origin);
        const double sideOfB = cross(direction, edge.b - origin);
        if ((sideOfA > 0) != (sideOfB > 0)) {
            const Point crossing = edge.a + (edge.b - edge.a) * (sideOfA / (sideOfA - sideOfB));
            crossings.push_back(dot(crossing - origin, direction) / squaredLength(direction));
        }
    });
    std::sort(crossings.begin(), crossings.end());
    std::vector<Stretch> stretches;
    for (std::size_t first = 0; first + 1 < crossings.size(); first += 2) {
        stretches.push_back({crossings[first], crossings[first + 1]});
    }
    return stretches;
}

Region footprintOf(const Obstacle& obstacle) {
    return {obstacle.polygon, obstacle.holes};
}

Region footprintOf(const Slope& slope) {
    return {slope.polygon};
}

Region footprintOf(const Hill& hill) {
    constexpr int corners = 64;
    return {circle(hill.centre, hill.radius, corners)};
}

Region footprintOf(const Spawn& spawn) {
    return {spawn.polygon};
}

Region footprintOf(const Scenario& scenario, Item item) {
    if (item == routeItem && scenario.player) {
        return {scenario.player->route};
    }
    Region footprint;
    visitItem(scenario, item, [&](const auto& thing) { footprint = footprintOf(thing); });
    return footprint;
}

std::optional<Box> boxOf(const Scenario& scenario, const Items& items) {
    std::optional<Box> all;
    const auto include = [&](const Box& box) { all = all ? all->joined(box) : box; };
    forEachOf(scenario, items, [&]<class Thing>(const Thing& thing) {
        if constexpr (std::is_same_v<Thing, Hill>) {
            include(Box::around(thing.centre, thing.radius));
        } else if (!thing.polygon.empty()) {
            include(throng::boxOf(thing.polygon));
        }
        if constexpr (std::is_same_v<Thing, Spawn>) {
            for (const glm::vec3 position : thing.positions) {
                include(Box::around(Point(position), 0));
            }
        }
    });
    for (const Item marker : markersOf(scenario)) {
        if (items.contains(marker)) {
            include(marker == routeItem
                        ? throng::boxOf(scenario.player->route)
                        : Box::around(
                              Point(marker == playerItem ? scenario.player->position : *scenario.target), 0));
        }
    }
    return all;
}

float heightOf(const Slope& slope, Point point) {
    const Point run(slope.to - slope.from);
    if (squaredLength(run) == 0) {
        return slope.from.z;
    }
    const double share = std::clamp(dot(point - Point(slope.from), run) / squaredLength(run), 0.0, 1.0);
    return static_cast<float>(slope.from.z + (slope.to.z - slope.from.z) * share);
}

} // namespace throng::studio
