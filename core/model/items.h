#pragma once

#include "model/scenario.h"

#include <algorithm>
#include <compare>

// The things in a level that have an id and a name, whatever their kind.
namespace throng {

// The last three are markers. A level has at most one of each, with the id 0 and no name of its own.
enum class ItemKind { Obstacle, Slope, Hill, Spawn, Player, Route, Target };

struct Item {
    ItemKind kind = ItemKind::Obstacle;
    std::uint32_t id = 0;

    auto operator<=>(const Item&) const = default;
};

constexpr Item playerItem{ItemKind::Player};
constexpr Item routeItem{ItemKind::Route};
constexpr Item targetItem{ItemKind::Target};

constexpr bool isMarker(Item item) {
    return item.kind >= ItemKind::Player;
}

// Null if the list has no such id.
template <class List>
auto* findById(List& list, std::uint32_t id) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const auto& one) { return one.id == id; });
    return found == list.end() ? nullptr : &*found;
}

template <class List>
std::uint32_t lowestUnusedId(const List& list) {
    std::vector<bool> used(list.size() + 1);
    for (const auto& one : list) {
        if (one.id < used.size()) {
            used[one.id] = true;
        }
    }
    return static_cast<std::uint32_t>(std::find(used.begin(), used.end(), false) - used.begin());
}

// Calls visit(kind, list) for each of a scenario's lists of items.
template <class AnyScenario, class Visit>
void forEachItemList(AnyScenario& scenario, const Visit& visit) {
    visit(ItemKind::Obstacle, scenario.arena.obstacles);
    visit(ItemKind::Slope, scenario.arena.slopes);
    visit(ItemKind::Hill, scenario.arena.hills);
    visit(ItemKind::Spawn, scenario.spawns);
}

// Calls visit(thing) with the Obstacle, Slope, Hill or Spawn, if the scenario has it.
template <class AnyScenario, class Visit>
void visitItem(AnyScenario& scenario, Item item, const Visit& visit) {
    forEachItemList(scenario, [&](ItemKind kind, auto& list) {
        if (auto* thing = kind == item.kind ? findById(list, item.id) : nullptr) {
            visit(*thing);
        }
    });
}

std::vector<Item> markersOf(const Scenario& scenario);
std::vector<Item> itemsOf(const Scenario& scenario); // markers included

// Its name, or else such as "Ramp 3".
std::string labelOf(const Scenario& scenario, Item item);

} // namespace throng
