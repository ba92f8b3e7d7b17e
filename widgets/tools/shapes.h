#pragma once

#include "geometry/regions.h"
#include "model/items.h"
#include "sim/walls/wall.h"

#include <set>

// Plane figures, and the figures that a level's items cover.
namespace throng::studio {

using Items = std::set<Item>;

Ring rectangle(glm::vec2 corner, glm::vec2 opposite);
Ring circle(glm::vec2 centre, float radius, int corners);
Ring band(Point from, Point to, double width);

// Ring 0 is the outline, and the holes follow.
struct Corner {
    std::size_t ring = 0;
    std::size_t index = 0;

    bool operator==(const Corner&) const = default;
};

// Corners are edited on one item at a time. Those of a hill's footprint only stand for its circle.
inline bool allowsCornerEdits(const Items& items) {
    return items.size() == 1 && items.begin()->kind != ItemKind::Hill;
}

std::size_t ringCount(const Region& region);
const Ring& ringOf(const Region& region, std::size_t ring);

struct EdgePlace {
    Corner start;
    Wall edge;
    Point point;
};

// An open outline has no edge from its last corner to its first.
EdgePlace nearestEdge(const Region& region, Point point, bool open = false);

// A stretch of a line, in multiples of its direction from its origin.
struct Stretch {
    double enter;
    double leave;
};

// Where the endless line runs within the region, in order.
std::vector<Stretch> stretchesWithin(const Region& region, Point origin, Point direction);

// Empty for a spawn that has no zone, the player and the target. A route gives its points, which need not
// make a valid region.
Region footprintOf(const Obstacle& obstacle);
Region footprintOf(const Slope& slope);
Region footprintOf(const Hill& hill);
Region footprintOf(const Spawn& spawn);
Region footprintOf(const Scenario& scenario, Item item);

// Empty if none of the items has a place of its own.
std::optional<Box> boxOf(const Scenario& scenario, const Items& items);

inline Point centreOf(const Box& box) {
    return (box.min + box.max) / 2.0;
}

// Of the slope itself, whatever else covers it.
float heightOf(const Slope& slope, Point point);

// Calls visit(item, thing) for each Obstacle, Slope, Hill and Spawn.
template <class AnyScenario, class Visit>
void forEachItem(AnyScenario& scenario, const Visit& visit) {
    forEachItemList(scenario, [&](ItemKind kind, auto& list) {
        for (auto& thing : list) {
            visit(Item{kind, thing.id}, thing);
        }
    });
}

// Calls visit(thing) for each of the items.
template <class AnyScenario, class Visit>
void forEachOf(AnyScenario& scenario, const Items& items, const Visit& visit) {
    forEachItem(scenario, [&](Item item, auto& thing) {
        if (items.contains(item)) {
            visit(thing);
        }
    });
}

} // namespace throng::studio
