#include "sim/neighbour_grid.h"

#include "sim/counting_sort.h"

#include <algorithm>

namespace throng {
namespace {

constexpr double smallestCell = 0.25;
// Just over the radius, so that a search covers one row above and one below.
constexpr double rowHeightPerRadius = 1.001;
// Narrow cells make a range fit its search closely, at no cost, since a row is contiguous.
constexpr double cellsPerRowHeight = 4;

// Every layer costs a table of cells, which too few swimmers would not repay.
constexpr std::size_t swimmersPerLayer = 128;
constexpr std::size_t mostLayers = 128;

std::uint32_t affordableLayers(std::size_t walkers, std::size_t swimmers) {
    return static_cast<std::uint32_t>(
        std::clamp<std::size_t>(swimmers / std::max(swimmersPerLayer, walkers / 4), 1, mostLayers));
}

glm::dvec2 cellSizeFor(float radius) {
    const double rowHeight = std::max<double>(radius, smallestCell) * rowHeightPerRadius;
    return {rowHeight / cellsPerRowHeight, rowHeight};
}

// Swimmers that keep to a plane need only one layer.
Bounds spaceOf(const Scenario& scenario) {
    Bounds bounds = scenario.arena.bounds;
    if (std::none_of(scenario.species.begin(), scenario.species.end(),
                     [](const Species& one) { return fillsVolume(one.behaviour.model); })) {
        bounds.max.z = bounds.min.z;
    }
    return bounds;
}

} // namespace

template <class SlotAt>
void NeighbourGrid::sortBySlot(std::size_t count, const SlotAt& slotAt, TaskRunner* tasks) {
    inputSlots_.resize(count);
    forEachChunk(tasks, count, 8192, [&](std::size_t begin, std::size_t end, std::size_t) {
        const SlotAt local = slotAt; // a copy, which the stores cannot alias
        std::uint32_t* const slots = inputSlots_.data();
        for (std::size_t i = begin; i < end; ++i) {
            slots[i] = local(i);
        }
    });

    sortByKey(
        count, layers_ * layout_.slotCount(), slotStart_, order_,
        [&](std::size_t i) { return inputSlots_[i]; },
        [](std::size_t i) { return static_cast<std::uint32_t>(i); });
    slots_.resize(count);
    forEachChunk(tasks, count, 8192, [&](std::size_t begin, std::size_t end, std::size_t) {
        std::transform(order_.data() + begin, order_.data() + end, slots_.data() + begin,
                       [slots = inputSlots_.data()](std::uint32_t index) { return slots[index]; });
    });
}

void NeighbourGrid::layOut(const Bounds& bounds, float radius, std::size_t walkers, std::size_t swimmers) {
    const glm::dvec2 cellSize = cellSizeFor(radius);
    depths_ = GridAxis(bounds.min.z, bounds.size().z, Edges::Solid, cellSize.y,
                       affordableLayers(walkers, swimmers));
    layers_ = swimmers == 0 ? 1 : 1 + depths_.slotCount();
    layout_ = GridLayout(bounds, cellSize, std::max<std::size_t>(walkers, swimmers / depths_.slotCount()));
}

void NeighbourGrid::sort(const Bounds& bounds, float radius, std::span<const float> x,
                         std::span<const float> y, TaskRunner* tasks) {
    layOut(bounds, radius, x.size(), 0);
    sortBySlot(
        x.size(), [x, y, layout = layout_](std::size_t i) { return layout.slotAt(x[i], y[i]); }, tasks);
}

void NeighbourGrid::sort(const Scenario& scenario, float radius, const AgentTable& agents,
                         std::size_t swimmers, TaskRunner* tasks) {
    const Bounds& bounds = scenario.arena.bounds;
    if (swimmers == 0) {
        sort(bounds, radius, {agents.x.data(), agents.size()}, {agents.y.data(), agents.size()}, tasks);
        return;
    }
    const std::size_t walkers = agents.size() - swimmers;
    layOut(spaceOf(scenario), radius, walkers, swimmers);
    const auto slotAt = [&, walkers, layout = layout_, depths = depths_](std::size_t i) {
        const bool swimmer = walkers == 0 || swims(scenario.species[agents.species[i]].behaviour.model);
        const std::uint32_t layer = swimmer ? 1 + depths.slotAt(agents.z[i]) : 0;
        return layer * layout.slotCount() + layout.slotAt(agents.x[i], agents.y[i]);
    };
    sortBySlot(agents.size(), slotAt, tasks);
}

void NeighbourGrid::reserveForAnyRadius(std::size_t walkers, std::size_t swimmers) {
    std::size_t most = 0;
    for (std::size_t depths = 1; depths <= affordableLayers(walkers, swimmers); ++depths) {
        most = std::max(most, (1 + depths) * GridLayout::mostSlotsFor(std::max(walkers, swimmers / depths)));
    }
    slotStart_.reserve(most + 2);
}

bool NeighbourGrid::resume(const Scenario& scenario, float radius, std::span<const std::uint32_t> slots,
                           std::size_t swimmers) {
    layOut(spaceOf(scenario), radius, slots.size() - swimmers, swimmers);
    if (!std::is_sorted(slots.begin(), slots.end()) ||
        (!slots.empty() && slots.back() >= layers_ * layout_.slotCount())) {
        return false;
    }
    sortBySlot(
        slots.size(), [&](std::size_t i) { return slots[i]; }, nullptr);
    return walkerCount() == slots.size() - swimmers;
}

void NeighbourGrid::findCandidates(std::uint32_t first, std::uint32_t last, float reach,
                                   std::vector<IndexRange>& ranges) const {
    std::array<IndexRange, 2> layers{{{0, 1}, {}}};
    if (first >= walkerCount()) {
        const std::uint32_t depth = slotOf(first) / layout_.slotCount() - 1;
        layers = depths_.around(depth, depth, depths_.cellsSpanning(reach));
        for (IndexRange& part : layers) {
            part = {part.begin + 1, part.end + 1};
        }
    }
    findAroundSlots(slotOf(first), slotOf(last), reach, layers, ranges);
}

void NeighbourGrid::findInAllSpaces(std::uint32_t first, std::uint32_t last, float reach,
                                    std::vector<IndexRange>& ranges) const {
    findAroundSlots(slotOf(first), slotOf(last), reach, {{{0, layers_}, {}}}, ranges);
}

void NeighbourGrid::findCandidates(glm::vec2 place, float reach, std::vector<IndexRange>& ranges) const {
    const std::uint32_t slot = layout_.slotAt(place.x, place.y);
    findAroundSlots(slot, slot, reach, {{{0, layers_}, {}}}, ranges);
}

void NeighbourGrid::findAroundSlots(std::uint32_t first, std::uint32_t last, float reach,
                                    std::array<IndexRange, 2> layers, std::vector<IndexRange>& ranges) const {
    const std::uint32_t width = layout_.columns.slotCount();
    const std::uint32_t rowStart = first / width * width;
    const std::uint32_t row = layers_ == 1 ? first / width : first / width % layout_.rows.slotCount();
    const auto columns =
        layout_.columns.around(first - rowStart, last - rowStart, layout_.columns.cellsSpanning(reach));
    const auto rows = layout_.rows.around(row, row, layout_.rows.cellsSpanning(reach));
    ranges.clear();
    if (layers[1].begin == layers[1].end && columns[1].end == 0 &&
        rows[1].end == 0) { // the usual case, and a hot one
        for (std::uint32_t layer = layers[0].begin; layer < layers[0].end; ++layer) {
            const std::uint32_t* starts = &slotStart_[layer * layout_.slotCount() + rows[0].begin * width];
            for (std::uint32_t left = rows[0].end - rows[0].begin; left > 0; --left, starts += width) {
                ranges.push_back({starts[columns[0].begin], starts[columns[0].end]});
                // The next batches stand farther along the row, and a sparse crowd's table outgrows the
                // cache.
                __builtin_prefetch(starts + std::min(columns[0].end + 64, width));
            }
        }
        return;
    }
    const auto addLayer = [&](const std::uint32_t* layer) {
        for (const IndexRange some : rows) {
            for (std::uint32_t near = some.begin; near < some.end; ++near) {
                const std::uint32_t* const starts = layer + near * width;
                for (const IndexRange part : columns) {
                    if (starts[part.begin] != starts[part.end]) {
                        ranges.push_back({starts[part.begin], starts[part.end]});
                    }
                }
            }
        }
    };
    for (const IndexRange some : layers) {
        for (std::uint32_t layer = some.begin; layer < some.end; ++layer) {
            addLayer(&slotStart_[layer * layout_.slotCount()]);
        }
    }
}

} // namespace throng
