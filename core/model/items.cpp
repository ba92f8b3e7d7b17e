#include "model/items.h"

#include "model/waves.h"

namespace throng {
namespace {

std::string kindOf(const Obstacle&) {
    return "Obstacle";
}

std::string kindOf(const Slope& slope) {
    return slope.isPlatform() ? "Platform" : "Ramp";
}

std::string kindOf(const Hill&) {
    return "Hill";
}

template <class Thing>
std::string standInName(const Scenario& /*scenario*/, const Thing& thing) {
    return kindOf(thing) + " " + std::to_string(thing.id);
}

// `spawn` is one of the scenario's own.
std::string standInName(const Scenario& scenario, const Spawn& spawn) {
    if (!spawn.isWave()) {
        return "Spawn " + std::to_string(spawn.id);
    }
    const auto place = static_cast<std::size_t>(&spawn - scenario.spawns.data());
    return "Wave " + std::to_string(waveNumbers(scenario.spawns)[place]);
}

} // namespace

std::vector<Item> markersOf(const Scenario& scenario) {
    std::vector<Item> markers;
    if (scenario.player) {
        markers.push_back(playerItem);
    }
    if (scenario.player && !scenario.player->route.empty()) {
        markers.push_back(routeItem);
    }
    if (scenario.target) {
        markers.push_back(targetItem);
    }
    return markers;
}

std::vector<Item> itemsOf(const Scenario& scenario) {
    std::vector<Item> items = markersOf(scenario);
    forEachItemList(scenario, [&](ItemKind kind, const auto& list) {
        for (const auto& thing : list) {
            items.push_back({kind, thing.id});
        }
    });
    return items;
}

std::string labelOf(const Scenario& scenario, Item item) {
    if (isMarker(item)) {
        return item == playerItem ? "Player" : item == routeItem ? "Route" : "Target";
    }
    std::string label;
    visitItem(scenario, item, [&](const auto& thing) {
        label = thing.name.empty() ? standInName(scenario, thing) : thing.name;
    });
    return label;
}

} // namespace throng
