#include "sim/walls/walls.h"

#include "sim/counting_sort.h"

#include <utility>

namespace throng {
namespace {

constexpr double smallestCell = 2;
constexpr double thinnestSkin = 1e-4;
constexpr double twoFloatSteps = 0x1p-22; // as a share of the value

} // namespace

Walls::Walls(const Arena& arena) : bounds_(arena.bounds), extent_(boxOf(bounds_)), solids_(arena.obstacles) {
    for (const Obstacle& obstacle : arena.obstacles) {
        forEachEdge(obstacle, [&](glm::vec2 from, glm::vec2 to) {
            const Wall& wall = walls_.emplace_back(Wall{from, to, bounds_.min.z + obstacle.height});
            obstacleBox_ = walls_.size() == 1 ? wall.box() : obstacleBox_.joined(wall.box());
        });
    }
    if (hasObstacles()) {
        extent_ = extent_.joined(obstacleBox_);
        buildGrid();
    }
    const Box reachable = bounds_.edges == Edges::Open ? extent_ : boxOf(bounds_);
    const double farthest = std::max({-reachable.min.x, -reachable.min.y, reachable.max.x, reachable.max.y});
    skin_ = std::max(thinnestSkin, farthest * twoFloatSteps);
    if (bounds_.edges == Edges::Wrap && hasObstacles()) {
        horizon_ = std::min(bounds_.size().x, bounds_.size().y) / 2;
    }
}

void Walls::buildGrid() {
    double totalLength = 0;
    for (const Wall& wall : walls_) {
        totalLength += lengthOf(wall.b - wall.a);
    }
    // Very long walls get larger cells, which bounds the memory.
    const auto count = static_cast<double>(walls_.size());
    const double cell = std::max(smallestCell, totalLength / (2 * count + 100'000));
    const Bounds area{glm::vec3(obstacleBox_.min, 0), glm::vec3(obstacleBox_.max, 0), Edges::Solid};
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
        placed.size(), layout_.slots(), slotStart_, entries_, [&](std::size_t i) { return placed[i].first; },
        [&](std::size_t i) { return placed[i].second; });
}

// Calls visit(shift) for each copy of the obstacles that may meet the box.
template <class Visit>
void Walls::forEachShift(const Box& box, const Visit& visit) const {
    const int copies = bounds_.edges == Edges::Wrap ? 2 : 0;
    for (int row = -copies; row <= copies && hasObstacles(); ++row) {
        for (int column = -copies; column <= copies; ++column) {
            const Point shift = Point(column, row) * Point(bounds_.size());
            if (obstacleBox_.meets({box.min - shift, box.max - shift})) {
                visit(shift);
            }
        }
    }
}

void Walls::addObstacleEdges(const Box& box, Point shift, NearWalls& near) const {
    if (near.foundBy.size() < walls_.size() || ++near.lookUps == 0) {
        near.foundBy.assign(walls_.size(), 0);
        near.lookUps = 1;
    }
    const std::uint32_t lookUp = near.lookUps;
    const auto columns = layout_.columns.covering(box.min.x, box.max.x);
    for (const IndexRange rows : layout_.rows.covering(box.min.y, box.max.y)) {
        for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
            const std::uint32_t* const starts = &slotStart_[row * layout_.columns.slots()];
            for (const IndexRange part : columns) {
                for (std::uint32_t entry = starts[part.begin]; entry < starts[part.end]; ++entry) {
                    const std::uint32_t index = entries_[entry];
                    const Wall& wall = walls_[index];
                    if (std::exchange(near.foundBy[index], lookUp) != lookUp && wall.box().meets(box)) {
                        near.walls.push_back({wall.a + shift, wall.b + shift, wall.top});
                    }
                }
            }
        }
    }
}

void Walls::findObstacleEdges(const Box& box, NearWalls& near) const {
    near.walls.clear();
    forEachShift(box, [&](Point shift) {
        addObstacleEdges({box.min - shift, box.max - shift}, shift, near);
    });
}

void Walls::find(const Box& box, NearWalls& near) const {
    findObstacleEdges(box, near);
    if (bounds_.edges != Edges::Solid) {
        return;
    }
    const auto [min, max] = boxOf(bounds_);
    const std::array<Point, 5> corners{min, {max.x, min.y}, max, {min.x, max.y}, min};
    const std::array<bool, 4> reached{box.min.y <= min.y, box.max.x >= max.x, box.max.y >= max.y,
                                      box.min.x <= min.x};
    for (std::size_t side = 0; side < reached.size(); ++side) {
        if (reached[side]) {
            near.walls.push_back({corners[side], corners[side + 1], bounds_.max.z});
        }
    }
}

bool Walls::isSolid(Point point) const {
    bool solid = bounds_.edges == Edges::Solid && !boxOf(bounds_).meets({point, point});
    forEachShift({point, point}, [&](Point shift) { solid = solid || solids_.contains(point - shift); });
    return solid;
}

const Wall* Walls::findWithin(Point centre, double distance, NearWalls& near) const {
    find(Box::around(centre, distance), near);
    const auto wall = std::find_if(near.walls.begin(), near.walls.end(),
                                   [&](const Wall& one) { return one.isWithin(centre, distance); });
    return wall == near.walls.end() ? nullptr : &*wall;
}

bool Walls::hasRoomFor(Point centre, double radius, NearWalls& near) const {
    return findWithin(centre, radius, near) == nullptr && !isSolid(centre);
}

glm::vec2 Walls::wrapped(Point point) const {
    if (bounds_.edges != Edges::Wrap) {
        return rounded(point);
    }
    const Point size(bounds_.size());
    const Point laps = (point - Point(bounds_.min)) / size;
    glm::vec2 inside = rounded(point - size * Point(std::floor(laps.x), std::floor(laps.y)));
    for (int axis = 0; axis < 2; ++axis) {
        if (inside[axis] < bounds_.min[axis] || inside[axis] >= bounds_.max[axis]) {
            inside[axis] = bounds_.min[axis];
        }
    }
    return inside;
}

} // namespace throng
