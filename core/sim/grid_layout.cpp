#include "sim/grid_layout.h"

#include <cmath>

namespace throng {
namespace {

constexpr double cellsEachWay = 1U << 29U; // on an axis with no edges
constexpr std::size_t smallestTable = 8192;
constexpr std::size_t smallestFoldedTable = 1024;

std::uint32_t powerOfTwoAtMost(double limit) {
    std::uint32_t power = 1;
    while (power * 2.0 <= limit) {
        power *= 2;
    }
    return power;
}

double cellsNeeded(double size, Edges edges, double width) {
    return edges == Edges::Open ? 2 * cellsEachWay : std::clamp(std::floor(size / width), 1.0, cellsEachWay);
}

} // namespace

GridAxis::GridAxis(double min, double size, Edges edges, double width, std::uint32_t mostSlots) {
    double cells = cellsNeeded(size, edges, width);
    const bool folded = cells > mostSlots;
    slots_ = folded ? powerOfTwoAtMost(mostSlots) : static_cast<std::uint32_t>(cells);
    foldMask_ = folded ? slots_ - 1 : ~0U;
    circular_ = folded || edges == Edges::Wrap;
    if (edges == Edges::Wrap) {
        // Cells on either side of the seam must get neighbouring slots.
        cells = std::floor(cells / slots_) * slots_;
    }
    cellsPerMetre_ = edges == Edges::Wrap ? cells / size : 1 / width;
    offset_ = (edges == Edges::Open ? cellsEachWay : 0) - min * cellsPerMetre_;
    lastCell_ = cells - 1;
}

std::size_t GridLayout::mostSlotsFor(std::size_t items) {
    return std::max(smallestTable, 8 * items);
}

GridLayout::GridLayout(const Bounds& bounds, glm::dvec2 cellSize, std::size_t items) {
    const glm::dvec2 size = glm::vec2(bounds.size());
    double mostColumns = cellsNeeded(size.x, bounds.edges, cellSize.x);
    double mostRows = cellsNeeded(size.y, bounds.edges, cellSize.y);
    if (mostColumns * mostRows > static_cast<double>(mostSlotsFor(items))) {
        // The folded table is about square on the ground, unless the space is narrower than that.
        const auto table = static_cast<double>(std::max(smallestFoldedTable, 4 * items));
        const double squareRows = powerOfTwoAtMost(std::sqrt(table * cellSize.x / cellSize.y));
        mostRows = std::min(mostRows, std::max(squareRows, std::floor(table / mostColumns)));
        mostColumns = std::min(mostColumns, std::floor(table / mostRows));
    }
    columns = {bounds.min.x, size.x, bounds.edges, cellSize.x, static_cast<std::uint32_t>(mostColumns)};
    rows = {bounds.min.y, size.y, bounds.edges, cellSize.y, static_cast<std::uint32_t>(mostRows)};
}

} // namespace throng
