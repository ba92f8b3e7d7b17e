#include "lab/insight/grid_cells.h"

#include "sim/grid_layout.h"

namespace throng {

void addGridCells(const World& world, const Roster& roster, const Box& inView, Insight& insight) {
    const GridLayout& layout = world.gridLayout();
    const Bounds& bounds = world.scenario().arena.bounds;
    const bool open = bounds.edges == Edges::Open;
    const Box arena = boxOf(bounds);

    Patchwork& grid = insight.grid.emplace();
    glm::uvec2 corner{};
    for (int axis = 0; axis < 2; ++axis) {
        const GridAxis& cells = axis == 0 ? layout.columns : layout.rows;
        std::uint32_t first = cells.cellAt(inView.min[axis]);
        std::uint32_t last = cells.cellAt(inView.max[axis]);
        if (last - first >= mostGridCellsAcross) {
            first += (last - first + 1 - mostGridCellsAcross) / 2;
            last = first + mostGridCellsAcross - 1;
            insight.gridIsCropped = true;
        }
        const bool reachesEdge = !open && last == cells.cellAt(arena.max[axis]);
        corner[axis] = first;
        grid.cells[axis] = static_cast<int>(last - first + 1);
        grid.cellSize[axis] = cells.cellWidth();
        grid.area.min[axis] = cells.startOf(first);
        grid.area.max[axis] = reachesEdge ? arena.max[axis] : cells.startOf(last + 1);
    }

    const glm::uvec2 size(grid.cells);
    grid.values.resize(static_cast<std::size_t>(size.x) * size.y);
    for (const Agent& agent : roster.agents()) {
        // A cell before the corner wraps round to a huge number.
        const std::uint32_t column = layout.columns.cellAt(agent.position.x) - corner.x;
        const std::uint32_t row = layout.rows.cellAt(agent.position.y) - corner.y;
        if (column < size.x && row < size.y) {
            ++grid.values[row * size.x + column];
        }
    }
}

} // namespace throng
