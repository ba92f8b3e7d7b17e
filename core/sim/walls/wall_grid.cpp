#include "sim/walls/wall_grid.h"

#include "sim/counting_sort.h"

namespace throng {

WallGrid::WallGrid(std::vector<Wall> walls, const Bounds& bounds)
    : bounds_(bounds), walls_(std::move(walls)) {
    constexpr double smallestCell = 2;
    if (walls_.empty()) {
        return;
    }
    box_ = walls_[0].box();
    double totalLength = 0;
    for (const Wall& wall : walls_) {
        box_ = box_.joined(wall.box());
        totalLength += lengthOf(wall.b - wall.a);
    }
    // Very long walls get larger cells, which bounds the memory.
    const auto count = static_cast<double>(walls_.size());
    const double cell = std::max(smallestCell, totalLength / (2 * count + 100'000));
    const Bounds area{glm::vec3(box_.min, 0), glm::vec3(box_.max, 0), Edges::Solid};
    layout_ = GridLayout(area, {cell, cell}, static_cast<std::size_t>(count + totalLength / cell));

    std::vector<std::pair<std::uint32_t, std::uint32_t>> placed; // slot, wall
    for (std::uint32_t index = 0; index < walls_.size(); ++index) {
        const Wall& wall = walls_[index];
        const Point along = wall.b - wall.a;
        const int pieces = static_cast<int>(lengthOf(along) / cell) + 1;
        const Point piece = along / static_cast<double>(pieces);
        for (int i = 0; i < pieces; ++i) {
            // A piece is shorter than a cell, so its box's corners touch every cell that it does.
            const Point start = wall.a + piece * static_cast<double>(i);
            const Point end = i + 1 == pieces ? wall.b : wall.a + piece * static_cast<double>(i + 1);
            for (const Point corner : {start, Point(start.x, end.y), Point(end.x, start.y), end}) {
                const std::pair entry{layout_.slotAt(corner.x, corner.y), index};
                const auto recent = placed.end() - std::min<std::ptrdiff_t>(4, std::ssize(placed));
                if (std::find(recent, placed.end(), entry) == placed.end()) {
                    placed.push_back(entry);
                }
            }
        }
    }
    sortByKey(
        placed.size(), layout_.slotCount(), slotStart_, entries_,
        [&](std::size_t i) { return placed[i].first; }, [&](std::size_t i) { return placed[i].second; });
}

} // namespace throng
