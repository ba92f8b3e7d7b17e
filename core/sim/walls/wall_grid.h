#pragma once

#include "sim/grid_layout.h"
#include "sim/walls/wall.h"

#include <span>
#include <utility>
#include <vector>

namespace throng {

// The result of a look-up, kept between look-ups so that they need not allocate.
struct NearWalls {
    std::vector<Wall> walls;

    // A wall lies in many cells. By wall: the number of the last look-up that found it.
    std::vector<std::uint32_t> foundBy;
    std::uint32_t lookUps = 0;

    // Returns its number.
    std::uint32_t beginLookUp(std::size_t wallCount) {
        if (foundBy.size() < wallCount || ++lookUps == 0) {
            foundBy.assign(std::max(foundBy.size(), wallCount), 0);
            lookUps = 1;
        }
        return lookUps;
    }
};

// Finds walls by place, across the seam too where the arena wraps.
class WallGrid {
public:
    WallGrid(std::vector<Wall> walls, const Bounds& bounds);

    bool empty() const { return walls_.empty(); }
    std::size_t size() const { return walls_.size(); }
    const Box& box() const { return box_; } // around all walls

    // Calls visit(shift) for each copy of the walls that may meet the box.
    template <class Visit>
    void forEachCopy(const Box& box, const Visit& visit) const {
        if (empty()) {
            return;
        }
        if (bounds_.edges != Edges::Wrap) {
            if (box_.meets(box)) {
                visit(Point(0, 0));
            }
            return;
        }
        forEachShift(bounds_, [&](Point shift) {
            if (box_.meets(box.moved(-shift))) {
                visit(shift);
            }
        });
    }

    // Calls visit(wall, index) once each for at least the walls that meet the box, moved across the seam to
    // where the box sees them.
    template <class Visit>
    void forEachIn(const Box& box, NearWalls& near, const Visit& visit) const {
        forEachCopy(box, [&](Point shift) {
            const std::uint32_t lookUp = near.beginLookUp(walls_.size());
            const Box unmoved = box.moved(-shift);
            forEachRun(unmoved, [&](IndexRange run) {
                for (std::uint32_t entry = run.begin; entry < run.end; ++entry) {
                    const std::uint32_t index = entries_[entry];
                    const Wall& wall = walls_[index];
                    if (std::exchange(near.foundBy[index], lookUp) != lookUp && wall.box().meets(unmoved)) {
                        visit(Wall{wall.a + shift, wall.b + shift, wall.top}, index);
                    }
                }
            });
        });
    }

    // Indices of walls, cell by cell.
    std::span<const std::uint32_t> entries() const { return entries_; }

    // Calls visit(places) for the parts of entries() that cover a box, which is not moved across any seam.
    template <class Visit>
    void forEachRun(const Box& box, const Visit& visit) const {
        if (!layout_.columns.isFolded() && !layout_.rows.isFolded()) { // the usual case, and a hot one
            const std::uint32_t first = layout_.columns.cellAt(box.min.x);
            const std::uint32_t end = layout_.columns.cellAt(box.max.x) + 1;
            const std::uint32_t lastRow = layout_.rows.cellAt(box.max.y);
            for (std::uint32_t row = layout_.rows.cellAt(box.min.y); row <= lastRow; ++row) {
                const std::uint32_t* const starts = &slotStart_[row * layout_.columns.slotCount()];
                visit(IndexRange{starts[first], starts[end]});
            }
            return;
        }
        const auto columns = layout_.columns.covering(box.min.x, box.max.x);
        for (const IndexRange rows : layout_.rows.covering(box.min.y, box.max.y)) {
            for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
                const std::uint32_t* const starts = &slotStart_[row * layout_.columns.slotCount()];
                for (const IndexRange part : columns) {
                    if (part.end != 0) {
                        visit(IndexRange{starts[part.begin], starts[part.end]});
                    }
                }
            }
        }
    }

    const Wall& operator[](std::uint32_t index) const { return walls_[index]; }

private:
    Bounds bounds_;
    std::vector<Wall> walls_;
    Box box_{};
    GridLayout layout_;
    std::vector<std::uint32_t> slotStart_;
    std::vector<std::uint32_t> entries_; // indices into walls_, slot by slot
};

} // namespace throng
