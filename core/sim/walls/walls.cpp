#include "sim/walls/walls.h"

#include <array>

namespace throng {
namespace {

constexpr double thinnestSkin = 1e-4;
constexpr double twoFloatSteps = 0x1p-22; // as a share of the value

std::vector<float> topsOf(const std::vector<Obstacle>& obstacles, const Ground& ground) {
    std::vector<float> tops(obstacles.size());
    std::transform(obstacles.begin(), obstacles.end(), tops.begin(),
                   [&](const Obstacle& obstacle) { return ground.topOf(obstacle); });
    return tops;
}

std::vector<Wall> wallsOf(const std::vector<Obstacle>& obstacles, const std::vector<float>& tops) {
    std::vector<Wall> walls;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        forEachEdge(obstacles[i], [&](glm::vec2 from, glm::vec2 to) {
            walls.push_back({from, to, tops[i]});
        });
    }
    return walls;
}

} // namespace

Walls::Walls(const Arena& arena, const Ground& ground)
    : bounds_(arena.bounds), tops_(topsOf(arena.obstacles, ground)),
      grid_(wallsOf(arena.obstacles, tops_), bounds_), faces_(facesOf(arena.obstacles, grid_)),
      extent_(boxOf(bounds_)), solids_(arena.obstacles) {
    if (hasObstacles()) {
        extent_ = extent_.joined(grid_.box());
    }
    const Box reachable = bounds_.edges == Edges::Open ? extent_ : boxOf(bounds_);
    const double farthest = std::max({-reachable.min.x, -reachable.min.y, reachable.max.x, reachable.max.y});
    skin_ = std::max(thinnestSkin, farthest * twoFloatSteps);
    if (bounds_.edges == Edges::Wrap && hasObstacles()) {
        horizon_ = std::min(bounds_.size().x, bounds_.size().y) / 2;
    }
}

void Walls::findObstacleEdges(const Box& box, NearWalls& near) const {
    near.walls.clear();
    // The faces hold all that is needed, cell by cell, and sight has just brought them into the cache.
    grid_.forEachCopy(box, [&](Point shift) {
        const std::uint32_t lookUp = near.beginLookUp(grid_.size());
        const Box unmoved = box.moved(-shift);
        // Whether a face is wanted cannot be foreseen, so they are listed without a branch.
        std::array<const Face*, 32> listed;
        std::size_t count = 0;
        const auto addListed = [&] {
            for (const Face* face : std::span(listed.data(), std::exchange(count, 0))) {
                const std::array<glm::vec2, 2> ends{face->a, face->b};
                near.walls.push_back({Point(ends[face->reversed ? 1 : 0]) + shift,
                                      Point(ends[face->reversed ? 0 : 1]) + shift, face->top});
            }
        };
        grid_.forEachRun(unmoved, [&](IndexRange run) {
            for (const Face& face : std::span(faces_.data() + run.begin, run.end - run.begin)) {
                const bool meets = Box::spanning(face.a, face.b).meets(unmoved);
                const bool isNew = std::exchange(near.foundBy[face.wall], lookUp) != lookUp;
                listed[count] = &face;
                count += static_cast<std::size_t>(meets) & static_cast<std::size_t>(isNew);
                if (count == listed.size()) {
                    addListed();
                }
            }
        });
        addListed();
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

double Walls::findAround(Point place, double reach, NearWalls& near) const {
    constexpr double slightly = 0.2;
    if (hasObstacles()) {
        find(Box::around(place, reach + slightly), near);
        if (!near.walls.empty()) {
            return slightly;
        }
    }
    const double well = hasObstacles() ? 1.5 : 16;
    find(Box::around(place, reach + well), near);
    return well;
}

bool Walls::isSolid(Point point) const {
    bool solid = bounds_.edges == Edges::Solid && !boxOf(bounds_).meets({point, point});
    grid_.forEachCopy({point, point}, [&](Point shift) { solid = solid || solids_.contains(point - shift); });
    return solid;
}

float Walls::topAt(Point point) const {
    float top = std::numeric_limits<float>::lowest();
    grid_.forEachCopy({point, point},
                      [&](Point shift) { top = solids_.greatestAt(point - shift, tops_, top); });
    return top;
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
    glm::vec2 inside = rounded(withinOneLap(point, bounds_));
    for (int axis = 0; axis < 2; ++axis) {
        if (inside[axis] < bounds_.min[axis] || inside[axis] >= bounds_.max[axis]) {
            inside[axis] = bounds_.min[axis];
        }
    }
    return inside;
}

} // namespace throng
