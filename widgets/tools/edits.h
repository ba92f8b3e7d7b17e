#pragma once

#include "widgets/tools/shapes.h"

#include <functional>

// Changes to a level's items. Those that can fail throw InputError with the reason.
namespace throng::studio {

// "Wall 2" for "Wall 1", or the next that is not taken. A name that ends in no number stays.
std::string renumbered(const std::string& name, const std::function<bool(const std::string&)>& isTaken);

// Gives the Obstacle, Slope, Hill or Spawn an id of its own, and a numbered name a number of its own.
template <class Thing>
Item addItem(Scenario& scenario, Thing thing) {
    Item item;
    forEachItemList(scenario, [&]<class Listed>(ItemKind kind, std::vector<Listed>& list) {
        if constexpr (std::is_same_v<Listed, Thing>) {
            item = {kind, lowestUnusedId(list)};
            thing.name = renumbered(thing.name, [&](const std::string& name) {
                return std::ranges::find(list, name, &Thing::name) != list.end();
            });
            list.push_back(thing);
            list.back().id = item.id;
        }
    });
    return item;
}

// The route goes with the player.
void removeItems(Scenario& scenario, const Items& items);

// Throws if one of the items has an outline that is not valid.
void checkShapes(const Scenario& scenario, const Items& items);

// Stretches along and across the axis and turns anticlockwise, both about the pivot, and then shifts.
struct Transform {
    Point pivot{0, 0};
    Point axis{1, 0};
    Point stretch{1, 1};
    double degrees = 0;
    Point shift{0, 0};
};

void transformItems(Scenario& scenario, const Items& items, const Transform& transform);

// The height that raiseItems() changes: a slope's counts from the floor to its top. Spawns have none.
// The target's counts from the floor, and stays within the arena.
std::optional<float> heightOf(const Scenario& scenario, Item item);
// Lowering stops just before an item would vanish or a ramp turn level.
void raiseItems(Scenario& scenario, const Items& items, float metres);

// These take an obstacle, a slope, a spawn zone or the route.
void moveCorner(Scenario& scenario, Item item, Corner corner, glm::vec2 to);
void insertCorner(Scenario& scenario, Item item, Corner corner, glm::vec2 at);
void removeCorner(Scenario& scenario, Item item, Corner corner); // a hole goes with its third corner

// Obstacles that touch become one, as high as the highest of them. Returns what the obstacles became.
Items mergeObstacles(Scenario& scenario, const Items& items);

// Cuts a straight passage out of every obstacle in its way. Returns what is left of those.
Items cutPassage(Scenario& scenario, Point from, Point to, double width);

} // namespace throng::studio
