#pragma once

#include "sim/agent_table.h"
#include "sim/grid_layout.h"
#include "sim/task_runner.h"

#include <span>
#include <vector>

namespace throng {

// Points sorted by cell, so that those near a run of points lie in a few contiguous ranges.
// All indices here are places in that sorted order.
class NeighbourGrid {
public:
    // A stable counting sort. Searches are quickest up to `radius`, and right for any distance.
    void sort(const Bounds& bounds, float radius, std::span<const float> x, std::span<const float> y,
              TaskRunner* tasks);

    const GridLayout& layout() const { return layout_; }

    // Where each sorted point stood in the input.
    std::span<const std::uint32_t> order() const { return order_; }

    // The end of the row of cells that holds this point.
    std::uint32_t rowEnd(std::uint32_t index) const {
        const std::uint32_t columns = layout_.columns.slotCount();
        return slotStart_[(slotOf(index) / columns + 1) * columns];
    }

    // Whether two points of one row are so far apart that their searches have nothing in common.
    bool areApart(std::uint32_t first, std::uint32_t second, float reach) const {
        return slotOf(second) - slotOf(first) > 2 * layout_.columns.cellsSpanning(reach);
    }

    // Fills `ranges` with ascending, disjoint ranges that hold every point within `reach` of any of the
    // points first…last, which share a row.
    void findCandidates(std::uint32_t first, std::uint32_t last, float reach,
                        std::vector<IndexRange>& ranges) const;
    // The same, around any place.
    void findCandidates(glm::vec2 place, float reach, std::vector<IndexRange>& ranges) const;

private:
    void findAroundSlots(std::uint32_t first, std::uint32_t last, float reach,
                         std::vector<IndexRange>& ranges) const;
    std::uint32_t slotOf(std::uint32_t index) const { return inputSlots_[order_[index]]; }

    GridLayout layout_;
    std::vector<std::uint32_t> inputSlots_;
    std::vector<std::uint32_t> slotStart_;
    std::vector<std::uint32_t> order_;
};

// Makes `sorted` hold the rows of `agents` in the given order.
void reorder(const AgentTable& agents, std::span<const std::uint32_t> order, AgentTable& sorted,
             TaskRunner* tasks);

} // namespace throng
