#pragma once

#include "model/scenario.h"
#include "sim/agent_table.h"
#include "sim/grid_layout.h"
#include "sim/task_runner.h"

#include <span>
#include <vector>

namespace throng {

// Points sorted by cell, so that those near a run of points lie in a few contiguous ranges.
// All indices here are places in that sorted order.
//
// Walkers lie in one layer of cells. Swimmers follow in further layers, by height, so the two never meet in a
// search, and a search in deep water does not cover the whole depth.
class NeighbourGrid {
public:
    // A stable counting sort. Searches are quickest up to `radius`, and right for any distance.
    void sort(const Bounds& bounds, float radius, std::span<const float> x, std::span<const float> y,
              TaskRunner* tasks);

    // The same, for agents of which so many swim.
    void sort(const Scenario& scenario, float radius, const AgentTable& agents, std::size_t swimmers,
              TaskRunner* tasks);

    // After this, sorting the same agents allocates nothing, however small the radius.
    void reserveForAnyRadius(std::size_t walkers, std::size_t swimmers);

    // Takes up such a sort again, from its slots(). False if they cannot be those of this layout.
    bool resume(const Scenario& scenario, float radius, std::span<const std::uint32_t> slots,
                std::size_t swimmers);

    std::span<const std::uint32_t> slots() const { return slots_; } // each point's cell
    const GridLayout& layout() const { return layout_; }            // of each layer
    // The swimmers come after these.
    std::uint32_t walkerCount() const { return slotStart_[layout_.slotCount()]; }
    bool shareSpace(std::uint32_t a, std::uint32_t b) const {
        return (a < walkerCount()) == (b < walkerCount());
    }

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
    // points first…last, which share a row. Walkers find only walkers, and swimmers only swimmers.
    void findCandidates(std::uint32_t first, std::uint32_t last, float reach,
                        std::vector<IndexRange>& ranges) const;
    // The same, among both, and at any height.
    void findInAllSpaces(std::uint32_t first, std::uint32_t last, float reach,
                         std::vector<IndexRange>& ranges) const;
    // The same as that, around any place.
    void findCandidates(glm::vec2 place, float reach, std::vector<IndexRange>& ranges) const;

private:
    void layOut(const Bounds& bounds, float radius, std::size_t walkers, std::size_t swimmers);
    template <class SlotAt>
    void sortBySlot(std::size_t count, const SlotAt& slotAt, TaskRunner* tasks);
    // Searches these layers around two slots of one row.
    void findAroundSlots(std::uint32_t first, std::uint32_t last, float reach,
                         std::array<IndexRange, 2> layers, std::vector<IndexRange>& ranges) const;
    std::uint32_t slotOf(std::uint32_t index) const { return slots_[index]; }

    GridLayout layout_;
    GridAxis depths_; // of the layers after the first
    std::uint32_t layers_ = 1;
    std::vector<std::uint32_t> inputSlots_;
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint32_t> slotStart_;
    std::vector<std::uint32_t> order_;
};

} // namespace throng
