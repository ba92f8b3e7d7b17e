#pragma once

#include "model/arena.h"

#include <vector>

namespace throng {

// Square cells, with cell (0, 0) in the south-west corner.
struct CellMap {
    int width = 0;
    int height = 0;
    std::vector<bool> solid; // row by row, from the south

    bool isSolid(glm::ivec2 cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height && solid[indexOf(cell)];
    }
    std::size_t indexOf(glm::ivec2 cell) const { return static_cast<std::size_t>(cell.y) * width + cell.x; }
};

// One obstacle for each group of solid cells that share sides, with points only at its corners.
// No outline touches itself. Throws InputError if that makes more wall edges than the limit.
std::vector<Obstacle> outlinesOf(const CellMap& map, double cellSize, float height);

} // namespace throng
