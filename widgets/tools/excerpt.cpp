#include "widgets/tools/excerpt.h"

#include "widgets/tools/edits.h"
#include "widgets/tools/markers.h"

namespace throng::studio {
namespace {

std::size_t adopt(std::vector<Species>& all, const Species& species) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(all, species.name, &Species::name) - all.begin());
    if (index == all.size()) {
        all.push_back(species);
    }
    return index;
}

} // namespace

Scenario excerptOf(const Scenario& scenario, const Items& items) {
    Scenario excerpt{.arena = {.bounds = scenario.arena.bounds}};
    forEachOf(scenario, items, [&](const auto& thing) { addItem(excerpt, thing); });
    for (Spawn& spawn : excerpt.spawns) {
        spawn.species = adopt(excerpt.species, scenario.species[spawn.species]);
    }
    if (items.contains(playerItem) || items.contains(routeItem)) {
        excerpt.player = scenario.player;
    }
    if (items.contains(targetItem)) {
        excerpt.target = scenario.target;
    }
    return excerpt;
}

Items insertExcerpt(Scenario& scenario, Scenario excerpt, Point shift) {
    transformItems(excerpt, everythingIn(excerpt), {.shift = shift});
    const auto rebase = [from = excerpt.arena.bounds.min.z, to = scenario.arena.bounds.min.z](
                            glm::vec3& point) { point.z = from == to ? point.z : to + (point.z - from); };
    for (Slope& slope : excerpt.arena.slopes) {
        rebase(slope.from);
        rebase(slope.to);
    }
    for (Spawn& spawn : excerpt.spawns) {
        spawn.species = adopt(scenario.species, excerpt.species[spawn.species]);
        std::ranges::for_each(spawn.positions, rebase);
    }
    Items added;
    const std::vector<Item> had = markersOf(scenario);
    for (const Item marker : markersOf(excerpt)) {
        if (std::ranges::find(had, marker) != had.end()) {
            continue;
        }
        added.insert(marker);
        if (marker == playerItem) {
            rebase(scenario.player.emplace(*excerpt.player).position);
        } else if (marker == routeItem) {
            setRoute(scenario, excerpt.player->route, excerpt.player->loop);
        } else {
            rebase(scenario.target.emplace(*excerpt.target));
        }
    }
    forEachItem(excerpt, [&](Item /*item*/, const auto& thing) { added.insert(addItem(scenario, thing)); });
    return added;
}

Items everythingIn(const Scenario& scenario) {
    const std::vector<Item> items = itemsOf(scenario);
    return {items.begin(), items.end()};
}

} // namespace throng::studio
