#pragma once

#include "model/arena.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace throng {

struct IndexRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

// One axis of a grid. Where the space is too large for the table, the axis is folded: far cells share a
// slot, and the distance test that follows any look-up tells their contents apart.
class GridAxis {
public:
    GridAxis() = default;
    // It has at most `mostSlots` slots, and no cell is narrower than `width`.
    GridAxis(double min, double size, Edges edges, double width, std::uint32_t mostSlots);

    std::uint32_t slotCount() const { return slots_; }
    bool isFolded() const { return foldMask_ != ~0U; }

    // Doubles keep the rounding far below a cell's width, however far an agent strays.
    std::uint32_t cellAt(double coordinate) const {
        const double cell = coordinate * cellsPerMetre_ + offset_;
        return static_cast<std::uint32_t>(
            static_cast<std::int32_t>(std::min(std::max(cell, 0.0), lastCell_)));
    }
    double startOf(std::uint32_t cell) const { return (cell - offset_) / cellsPerMetre_; }
    double cellWidth() const { return 1 / cellsPerMetre_; }
    std::uint32_t slotOf(std::uint32_t cell) const { return cell & foldMask_; }
    std::uint32_t slotAt(double coordinate) const { return slotOf(cellAt(coordinate)); }

    // Two points this far apart lie at most that many cells apart.
    std::uint32_t cellsSpanning(double distance) const {
        return static_cast<std::uint32_t>(
            std::min<double>(distance * cellsPerMetre_ * 1.00001 + 1.00001, slots_));
    }

    // The slots from `margin` before `first` to `margin` after `last`, each once and in ascending order.
    // The second range is empty unless they run round the end of the table.
    std::array<IndexRange, 2> around(std::uint32_t first, std::uint32_t last, std::uint32_t margin) const {
        const std::uint32_t end = last + margin + 1;
        if (!circular_ || (first >= margin && end <= slots_)) {
            return {{{first - std::min(first, margin), std::min(end, slots_)}, {}}};
        }
        if (last - first + 2 * margin + 1 >= slots_) {
            return {{{0, slots_}, {}}};
        }
        if (first < margin) {
            return {{{0, end}, {slots_ + first - margin, slots_}}};
        }
        return {{{0, end - slots_}, {first - margin, slots_}}};
    }

    // The slots that cover an interval of an axis that does not wrap.
    std::array<IndexRange, 2> covering(double from, double to) const {
        const std::uint32_t first = cellAt(from);
        return around(slotOf(first), slotOf(first) + (cellAt(to) - first), 0);
    }

private:
    double cellsPerMetre_ = 1;
    double offset_ = 0;
    double lastCell_ = 0;
    std::uint32_t foldMask_ = ~0U;
    std::uint32_t slots_ = 1;
    bool circular_ = false;
};

// A table of cells, row by row, whose size follows the number of items and not the area.
struct GridLayout {
    GridLayout() = default;
    GridLayout(const Bounds& bounds, glm::dvec2 cellSize, std::size_t items);

    static std::size_t mostSlotsFor(std::size_t items);

    std::uint32_t slotCount() const { return columns.slotCount() * rows.slotCount(); }
    std::uint32_t slotAt(double x, double y) const {
        return rows.slotAt(y) * columns.slotCount() + columns.slotAt(x);
    }

    GridAxis columns;
    GridAxis rows;
};

} // namespace throng
