#include "model/population.h"

#include "model/items.h"

#include <algorithm>

namespace throng {

std::size_t populationOf(const Scenario& scenario, std::size_t species) {
    std::size_t total = 0;
    for (const Spawn& spawn : scenario.spawns) {
        total += spawn.species == species && !spawn.isWave() ? spawn.count : 0;
    }
    return total;
}

std::vector<Spawn> zonesFor(const Scenario& scenario, std::size_t species, std::size_t count) {
    std::vector<Spawn> zones;
    std::uint64_t total = 0;
    for (const Spawn& spawn : scenario.spawns) {
        if (spawn.species == species && !spawn.isWave() && spawn.positions.empty()) {
            zones.push_back(spawn);
            total += spawn.count;
        }
    }
    if (zones.empty() && count > 0) {
        zones.push_back({.id = lowestUnusedId(scenario.spawns), .species = species});
    }
    // Rounding the running total, not each share, makes the shares add up to `count`.
    const std::uint64_t whole = total > 0 ? total : zones.size();
    std::uint64_t covered = 0;
    std::size_t given = 0;
    for (Spawn& zone : zones) {
        covered += total > 0 ? zone.count : 1;
        zone.count = static_cast<std::size_t>((count * covered + whole / 2) / whole) - given;
        given += zone.count;
    }
    return zones;
}

void setPopulation(Scenario& scenario, std::size_t species, std::size_t count) {
    std::size_t left = count;
    for (auto spawn = scenario.spawns.begin(); spawn != scenario.spawns.end();) {
        const bool listed = spawn->species == species && !spawn->isWave() && !spawn->positions.empty();
        if (listed) {
            spawn->count = std::min(spawn->count, left);
            spawn->positions.resize(spawn->count);
            spawn->velocities.resize(std::min(spawn->velocities.size(), spawn->count));
            left -= spawn->count;
        }
        spawn = listed && spawn->count == 0 ? scenario.spawns.erase(spawn) : spawn + 1;
    }
    for (Spawn& zone : zonesFor(scenario, species, left)) {
        const auto existing = std::find_if(scenario.spawns.begin(), scenario.spawns.end(),
                                           [&](const Spawn& spawn) { return spawn.id == zone.id; });
        if (existing == scenario.spawns.end()) {
            scenario.spawns.push_back(std::move(zone));
        } else {
            *existing = std::move(zone);
        }
    }
}

} // namespace throng
