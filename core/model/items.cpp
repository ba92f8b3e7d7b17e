#include "model/items.h"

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

std::string kindOf(const Spawn& spawn) {
    return spawn.isWave() ? "Wave" : "Spawn";
}

} // namespace

std::vector<Item> itemsOf(const Scenario& scenario) {
    std::vector<Item> items;
    forEachItemList(scenario, [&](ItemKind kind, const auto& list) {
        for (const auto& thing : list) {
            items.push_back({kind, thing.id});
        }
    });
    return items;
}

std::string labelOf(const Scenario& scenario, Item item) {
    std::string label;
    visitItem(scenario, item, [&](const auto& thing) {
        label = thing.name.empty() ? kindOf(thing) + " " + std::to_string(thing.id) : thing.name;
    });
    return label;
}

} // namespace throng
