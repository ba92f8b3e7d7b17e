#include "lab/density.h"

#include "sim/random.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace throng {

DensityMap measureDensity(const World& world) {
    DensityMap map{.origin = world.scenario().arena.bounds.min,
                   .cellSize = world.scenario().settings.densityCell};
    const auto cellAlong = [&](double coordinate, double origin) {
        return static_cast<std::int32_t>(
            std::clamp(std::floor((coordinate - origin) / map.cellSize), -2e9, 2e9));
    };

    // An open-addressed table of the occupied cells, so that memory follows the agents and not the area.
    constexpr std::uint32_t empty = ~0U;
    const std::size_t count = world.agentCount();
    std::vector<std::uint32_t> table(std::bit_ceil(2 * count + 1), empty);
    std::vector<std::uint32_t> cellOfAgent(count);
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 position = world.agent(i).position;
        const DensityMap::Cell cell{cellAlong(position.x, map.origin.x), cellAlong(position.y, map.origin.y)};
        const std::uint64_t key = std::uint64_t{static_cast<std::uint32_t>(cell.row)} << 32U |
                                  static_cast<std::uint32_t>(cell.column);
        std::size_t slot = scramble(key) & (table.size() - 1);
        while (table[slot] != empty &&
               (map.cells[table[slot]].column != cell.column || map.cells[table[slot]].row != cell.row)) {
            slot = (slot + 1) & (table.size() - 1);
        }
        if (table[slot] == empty) {
            table[slot] = static_cast<std::uint32_t>(map.cells.size());
            map.cells.push_back(cell);
        }
        cellOfAgent[i] = table[slot];
        map.cells[table[slot]].density += 1;
    }

    for (DensityMap::Cell& cell : map.cells) {
        cell.density /= map.cellSize * map.cellSize;
    }
    map.atAgent.reserve(count);
    for (const std::uint32_t cell : cellOfAgent) {
        map.atAgent.push_back(map.cells[cell].density);
    }
    return map;
}

} // namespace throng
