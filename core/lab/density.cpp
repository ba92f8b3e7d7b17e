#include "lab/density.h"

#include "sim/random.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <limits>

namespace throng {
namespace {

constexpr std::int32_t onTheGround = -1; // as a layer: no swimmer is below the arena

// std::floor is a call into the library on the oldest processors that we build for.
std::int32_t cellAt(double cells) {
    const double within = std::clamp(cells, -2e9, 2e9);
    const auto truncated = static_cast<std::int32_t>(within);
    return truncated - (within < truncated ? 1 : 0);
}

// Numbers the occupied cells as they come. Cells that lie close together each have a slot. Others share slots
// by open addressing, so that memory follows the agents and not the area.
class CellNumbers {
public:
    // For up to `most` cells from `first` to `last`.
    CellNumbers(std::size_t most, glm::ivec3 first, glm::ivec3 last)
        : first_(first), span_(glm::dvec3(last) - glm::dvec3(first) + 1.0) {
        const double volume = 1.0 * span_.x * span_.y * span_.z;
        compact_ = volume <= 8.0 * static_cast<double>(most);
        table_.assign(compact_ ? static_cast<std::size_t>(volume) : std::bit_ceil(2 * most + 1), empty);
    }

    const std::vector<glm::ivec3>& cells() const { return cells_; }

    std::uint32_t numberOf(glm::ivec3 cell) {
        const glm::uvec3 offset = glm::uvec3(cell) - first_;
        const std::size_t slot =
            compact_ ? (offset.z * span_.y + offset.y) * span_.x + offset.x : searchFor(cell);
        if (table_[slot] == empty) {
            table_[slot] = static_cast<std::uint32_t>(cells_.size());
            cells_.push_back(cell);
        }
        return table_[slot];
    }

private:
    static constexpr std::uint32_t empty = ~0U;

    std::size_t searchFor(glm::ivec3 cell) const {
        const glm::uvec3 bits(cell);
        const std::uint64_t key = (std::uint64_t{bits.y} << 32U | bits.x) ^ std::uint64_t{bits.z} << 16U;
        std::size_t slot = scramble(key) & (table_.size() - 1);
        while (table_[slot] != empty && cells_[table_[slot]] != cell) {
            slot = (slot + 1) & (table_.size() - 1);
        }
        return slot;
    }

    glm::uvec3 first_;
    glm::uvec3 span_;
    bool compact_ = false;
    std::vector<std::uint32_t> table_;
    std::vector<glm::ivec3> cells_;
};

} // namespace

DensityMap measureDensity(const Scenario& scenario, std::span<const AgentPlace> places) {
    const glm::vec3 origin = scenario.arena.bounds.min;
    DensityMap map{.origin = origin, .cellSize = scenario.settings.densityCell};

    if (places.empty()) {
        return map;
    }

    const std::size_t count = places.size();
    std::vector<glm::ivec3> cellsOfAgents(count);
    glm::ivec3 first(std::numeric_limits<std::int32_t>::max());
    glm::ivec3 last(std::numeric_limits<std::int32_t>::min());
    for (std::size_t i = 0; i < count; ++i) {
        const glm::dvec3 offset = glm::dvec3(places[i].position) - glm::dvec3(origin);
        const bool swimmer = swims(scenario.species[places[i].species].behaviour.model);
        const glm::ivec3 cell(cellAt(offset.x / map.cellSize), cellAt(offset.y / map.cellSize),
                              swimmer ? std::max(cellAt(offset.z / map.cellSize), 0) : onTheGround);
        cellsOfAgents[i] = cell;
        first = glm::min(first, cell);
        last = glm::max(last, cell);
    }

    CellNumbers occupied(count, first, last);
    std::vector<float> densities(count);
    std::vector<std::uint32_t> cellOfAgent(count);
    for (std::size_t i = 0; i < count; ++i) {
        cellOfAgent[i] = occupied.numberOf(cellsOfAgents[i]);
        densities[cellOfAgent[i]] += 1;
    }
    densities.resize(occupied.cells().size());

    CellNumbers squares(densities.size(), {first.x, first.y, 0}, {last.x, last.y, 0});
    map.cells.reserve(densities.size());
    for (std::size_t number = 0; number < densities.size(); ++number) {
        const glm::ivec3 cell = occupied.cells()[number];
        densities[number] /= map.cellSize * map.cellSize * (cell.z == onTheGround ? 1 : map.cellSize);
        const std::uint32_t square = squares.numberOf({cell.x, cell.y, 0});
        if (square == map.cells.size()) {
            map.cells.push_back({cell.x, cell.y});
        }
        map.cells[square].density = std::max(map.cells[square].density, densities[number]);
    }
    map.atAgent.resize(count);
    std::transform(cellOfAgent.begin(), cellOfAgent.end(), map.atAgent.begin(),
                   [&](std::uint32_t cell) { return densities[cell]; });
    return map;
}

DensityMap measureDensity(const World& world) {
    return measureDensity(world.scenario(), placesIn(world));
}

} // namespace throng
