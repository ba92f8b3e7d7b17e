#include "lab/density.h"

#include "sim/random.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace throng {
namespace {

constexpr std::int32_t onTheGround = -1; // as a layer, which layerAt() skips

// std::floor is a call into the library on the oldest processors that we build for.
std::int32_t cellAt(double cells) {
    const double within = std::clamp(cells, -2e9, 2e9);
    const auto truncated = static_cast<std::int32_t>(within);
    return truncated - (within < truncated ? 1 : 0);
}

// A value for each cell in use. Cells that lie close together each have a slot. Others share slots by open
// addressing, so that memory follows the agents and not the area.
class CellTable {
public:
    struct Slot {
        glm::ivec3 cell{};
        float value = 0; // while it is 0, the slot is free
    };

    // For up to `most` cells from `first` to `last`.
    CellTable(std::size_t most, glm::ivec3 first, glm::ivec3 last)
        : first_(first), span_(glm::dvec3(last) - glm::dvec3(first) + 1.0) {
        const double volume = 1.0 * span_.x * span_.y * span_.z;
        const std::size_t shared = std::bit_ceil(most + most / 2 + 1);
        compact_ = volume <= static_cast<double>(shared);
        slots_.resize(compact_ ? static_cast<std::size_t>(volume) : shared);
    }

    std::span<Slot> slots() { return slots_; }

    Slot& slotOf(std::int32_t column, std::int32_t row, std::int32_t layer) {
        const glm::uvec3 offset = glm::uvec3(column, row, layer) - first_;
        Slot& slot = slots_[compact_ ? (offset.z * span_.y + offset.y) * span_.x + offset.x
                                     : searchFor({column, row, layer})];
        slot.cell = {column, row, layer};
        return slot;
    }

private:
    std::size_t searchFor(glm::ivec3 cell) const {
        const glm::uvec3 bits(cell);
        const std::uint64_t key = (std::uint64_t{bits.y} << 32U | bits.x) ^ std::uint64_t{bits.z} << 16U;
        std::size_t slot = scramble(key) & (slots_.size() - 1);
        while (slots_[slot].value > 0 && slots_[slot].cell != cell) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slot;
    }

    glm::uvec3 first_;
    glm::uvec3 span_;
    bool compact_ = false;
    std::vector<Slot> slots_;
};

// The densities of the squares and cubes that hold an agent.
class Densities {
public:
    // There must be somebody.
    Densities(const Scenario& scenario, std::span<const AgentPlace> places)
        : origin_(scenario.arena.bounds.min), side_(scenario.settings.densityCell),
          extent_(extentOf(scenario, places)), table_(places.size(), extent_.first, extent_.last) {
        slotOfAgent_.resize(places.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            const glm::vec3& position = places[i].position;
            const bool swimmer = fillsVolume(scenario.species[places[i].species].behaviour.model);
            CellTable::Slot& slot = table_.slotOf(along(0, position.x), along(1, position.y),
                                                  swimmer ? layerAt(position.z) : onTheGround);
            slot.value += 1;
            slotOfAgent_[i] = &slot;
        }
        for (CellTable::Slot& slot : table_.slots()) {
            slot.value /= side_ * side_ * (slot.cell.z == onTheGround ? 1 : side_);
        }
    }

    std::vector<float> atAgents() const {
        std::vector<float> densities(slotOfAgent_.size());
        std::transform(slotOfAgent_.begin(), slotOfAgent_.end(), densities.begin(),
                       [](const CellTable::Slot* slot) { return slot->value; });
        return densities;
    }

    std::vector<DensityMap::Cell> fromAbove() {
        if (extent_.first.z == extent_.last.z) {
            return cellsOf(table_);
        }
        CellTable squares(slotOfAgent_.size(), {glm::ivec2(extent_.first), 0}, {glm::ivec2(extent_.last), 0});
        for (const CellTable::Slot& slot : table_.slots()) {
            if (slot.value > 0) {
                float& densest = squares.slotOf(slot.cell.x, slot.cell.y, 0).value;
                densest = std::max(densest, slot.value);
            }
        }
        return cellsOf(squares);
    }

private:
    struct Extent {
        glm::ivec3 first;
        glm::ivec3 last;
    };

    static std::vector<DensityMap::Cell> cellsOf(CellTable& table) {
        std::vector<DensityMap::Cell> cells;
        for (const CellTable::Slot& slot : table.slots()) {
            if (slot.value > 0) {
                cells.push_back({slot.cell.x, slot.cell.y, slot.value});
            }
        }
        return cells;
    }

    std::int32_t along(int axis, double coordinate) const {
        return cellAt((coordinate - origin_[axis]) / side_);
    }
    std::int32_t layerAt(float z) const {
        const std::int32_t layer = along(2, z);
        return layer < 0 ? layer - 1 : layer;
    }

    Extent extentOf(const Scenario& scenario, std::span<const AgentPlace> places) const {
        glm::vec3 least = places[0].position;
        glm::vec3 most = least;
        for (const AgentPlace& place : places) {
            least = glm::min(least, place.position);
            most = glm::max(most, place.position);
        }
        const bool inLayers = std::ranges::any_of(
            scenario.species, [](const Species& one) { return fillsVolume(one.behaviour.model); });
        return {{along(0, least.x), along(1, least.y), std::min(layerAt(least.z), onTheGround)},
                {along(0, most.x), along(1, most.y),
                 inLayers ? std::max(layerAt(most.z), onTheGround) : onTheGround}};
    }

    glm::dvec3 origin_;
    float side_;
    Extent extent_;
    CellTable table_;
    std::vector<const CellTable::Slot*> slotOfAgent_;
};

} // namespace

DensityMap measureDensity(const World& world) {
    return measureDensity(world.scenario(), placesIn(world));
}

DensityMap measureDensity(const Scenario& scenario, std::span<const AgentPlace> places) {
    DensityMap map{.origin = scenario.arena.bounds.min, .cellSize = scenario.settings.densityCell};
    if (!places.empty()) {
        Densities densities(scenario, places);
        map.cells = densities.fromAbove();
        map.atAgent = densities.atAgents();
    }
    return map;
}

std::vector<float> densitiesAt(const Scenario& scenario, std::span<const AgentPlace> places) {
    return places.empty() ? std::vector<float>() : Densities(scenario, places).atAgents();
}

} // namespace throng
