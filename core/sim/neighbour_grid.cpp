#include "sim/neighbour_grid.h"

#include "sim/counting_sort.h"

#include <cstring>

namespace throng {
namespace {

constexpr double smallestCell = 0.25;
// Just over the radius, so that a search covers one row above and one below.
constexpr double rowHeightPerRadius = 1.001;
// Narrow cells make a range fit its search closely, at no cost, since a row is contiguous.
constexpr double cellsPerRowHeight = 4;

} // namespace

void NeighbourGrid::sort(const Bounds& bounds, float radius, std::span<const float> x,
                         std::span<const float> y, TaskRunner* tasks) {
    const std::size_t count = x.size();
    const double rowHeight = std::max<double>(radius, smallestCell) * rowHeightPerRadius;
    layout_ = GridLayout(bounds, {rowHeight / cellsPerRowHeight, rowHeight}, count);

    inputSlots_.resize(count);
    forEachChunk(tasks, count, 8192, [&](std::size_t begin, std::size_t end, std::size_t) {
        const GridLayout layout = layout_; // a local copy, which the stores cannot alias
        std::uint32_t* const slots = inputSlots_.data();
        for (std::size_t i = begin; i < end; ++i) {
            slots[i] = layout.slotAt(x[i], y[i]);
        }
    });

    sortByKey(
        count, layout_.slotCount(), slotStart_, order_, [&](std::size_t i) { return inputSlots_[i]; },
        [](std::size_t i) { return static_cast<std::uint32_t>(i); });
}

void NeighbourGrid::findCandidates(std::uint32_t first, std::uint32_t last, float reach,
                                   std::vector<IndexRange>& ranges) const {
    findAroundSlots(slotOf(first), slotOf(last), reach, ranges);
}

void NeighbourGrid::findCandidates(glm::vec2 place, float reach, std::vector<IndexRange>& ranges) const {
    const std::uint32_t slot = layout_.slotAt(place.x, place.y);
    findAroundSlots(slot, slot, reach, ranges);
}

void NeighbourGrid::findAroundSlots(std::uint32_t first, std::uint32_t last, float reach,
                                    std::vector<IndexRange>& ranges) const {
    const std::uint32_t width = layout_.columns.slotCount();
    const std::uint32_t row = first / width;
    const auto columns =
        layout_.columns.around(first - row * width, last - row * width, layout_.columns.cellsSpanning(reach));
    ranges.clear();
    for (const IndexRange rows : layout_.rows.around(row, row, layout_.rows.cellsSpanning(reach))) {
        for (std::uint32_t near = rows.begin; near < rows.end; ++near) {
            const std::uint32_t* const starts = &slotStart_[near * width];
            for (const IndexRange part : columns) {
                if (starts[part.begin] != starts[part.end]) {
                    ranges.push_back({starts[part.begin], starts[part.end]});
                }
            }
        }
    }
}

void reorder(const AgentTable& agents, std::span<const std::uint32_t> order, AgentTable& sorted,
             TaskRunner* tasks) {
    // Few agents change cell in a tick, so most blocks move as a whole. Each block is copied as if it
    // did, and the rows for which that was wrong are then patched.
    constexpr std::size_t chunk = 2048;
    constexpr std::uint32_t block = 8;
    constexpr std::size_t width = sizeof(float);
    sorted.resize(agents.size());
    forEachChunk(tasks, order.size(), chunk, [&](std::size_t begin, std::size_t end, std::size_t) {
        std::array<std::uint32_t, chunk / block> sources;
        std::array<std::uint32_t, chunk + 1> patches;
        std::size_t blocks = 0;
        std::size_t patchCount = 0;
        for (std::size_t start = begin; start < end; start += block) {
            const auto size = static_cast<std::uint32_t>(std::min<std::size_t>(block, end - start));
            const std::uint32_t source = std::max(order[start + size / 2], size / 2) - size / 2;
            sources[blocks++] = source;
            for (std::uint32_t lane = 0; lane < size; ++lane) {
                patches[patchCount] = static_cast<std::uint32_t>(start + lane);
                patchCount += order[start + lane] != source + lane ? 1 : 0;
            }
        }
        const std::uint32_t* const origins = order.data();
        for (std::size_t column = 0; column < AgentTable::allColumns; ++column) {
            const std::byte* const from = agents.bytes(column);
            std::byte* const to = sorted.bytes(column);
            for (std::size_t i = 0; i < blocks; ++i) {
                std::memcpy(to + (begin + i * block) * width, from + sources[i] * width, block * width);
            }
            for (std::size_t i = 0; i < patchCount; ++i) {
                std::memcpy(to + patches[i] * width, from + origins[patches[i]] * width, width);
            }
        }
    });
}

} // namespace throng
