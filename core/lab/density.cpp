#include "lab/density.h"

#include "sim/random.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace throng {
namespace {

constexpr std::int32_t onTheGround = std::numeric_limits<std::int32_t>::min(); // as a layer

// Numbers the occupied cells as they come, by open addressing, so that memory follows the agents and not the
// area.
class CellNumbers {
public:
    explicit CellNumbers(std::size_t most) : table_(std::bit_ceil(2 * most + 1), empty) {}

    const std::vector<glm::ivec3>& cells() const { return cells_; }

    std::uint32_t numberOf(glm::ivec3 cell) {
        const glm::uvec3 bits(cell);
        const std::uint64_t key = (std::uint64_t{bits.y} << 32U | bits.x) ^ std::uint64_t{bits.z} << 16U;
        std::size_t slot = scramble(key) & (table_.size() - 1);
        while (table_[slot] != empty && cells_[table_[slot]] != cell) {
            slot = (slot + 1) & (table_.size() - 1);
        }
        if (table_[slot] == empty) {
            table_[slot] = static_cast<std::uint32_t>(cells_.size());
            cells_.push_back(cell);
        }
        return table_[slot];
    }

private:
    static constexpr std::uint32_t empty = ~0U;

    std::vector<std::uint32_t> table_;
    std::vector<glm::ivec3> cells_;
};

} // namespace

DensityMap measureDensity(const World& world) {
    const Scenario& scenario = world.scenario();
    const glm::vec3 origin = scenario.arena.bounds.min;
    DensityMap map{.origin = origin, .cellSize = scenario.settings.densityCell};

    const std::size_t count = world.agentCount();
    CellNumbers occupied(count);
    std::vector<float> densities;
    std::vector<std::uint32_t> cellOfAgent(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Agent agent = world.agent(i);
        const auto along = [&](int axis) {
            const double cell = std::floor((double{agent.position[axis]} - origin[axis]) / map.cellSize);
            return static_cast<std::int32_t>(std::clamp(cell, -2e9, 2e9));
        };
        const bool swimmer = swims(scenario.species[agent.species].behaviour.model);
        cellOfAgent[i] = occupied.numberOf({along(0), along(1), swimmer ? along(2) : onTheGround});
        densities.resize(occupied.cells().size());
        densities[cellOfAgent[i]] += 1;
    }

    CellNumbers squares(densities.size());
    for (std::size_t number = 0; number < densities.size(); ++number) {
        const glm::ivec3 cell = occupied.cells()[number];
        densities[number] /= map.cellSize * map.cellSize * (cell.z == onTheGround ? 1 : map.cellSize);
        const std::uint32_t square = squares.numberOf({cell.x, cell.y, 0});
        if (square == map.cells.size()) {
            map.cells.push_back({cell.x, cell.y});
        }
        map.cells[square].density = std::max(map.cells[square].density, densities[number]);
    }
    map.atAgent.reserve(count);
    for (const std::uint32_t cell : cellOfAgent) {
        map.atAgent.push_back(densities[cell]);
    }
    return map;
}

} // namespace throng
