#include "sim/walls/faces.h"

namespace throng {
namespace {

// How many times the edges' direction turns anticlockwise on the way round: 1 or -1 for a ring that does not
// cross itself, and 0 if an edge doubles back.
int turnsOf(const Ring& ring) {
    Point before(0, 0);
    forEachEdge(ring, [&](Point from, Point to) { before = to - from; });
    const auto rises = [](Point way) { return way.y > 0 || (way.y == 0 && way.x > 0); };
    int halfTurns = 0;
    bool doublesBack = false;
    forEachEdge(ring, [&](Point from, Point to) {
        const Point way = to - from;
        if (rises(way) != rises(before)) {
            halfTurns += cross(before, way) > 0 ? 1 : -1;
            doublesBack = doublesBack || cross(before, way) == 0;
        }
        before = way;
    });
    return doublesBack ? 0 : halfTurns / 2;
}

} // namespace

std::vector<Face> facesOf(const std::vector<Obstacle>& obstacles, const WallGrid& grid) {
    std::vector<Face> byWall;
    for (const Obstacle& obstacle : obstacles) {
        const std::size_t first = byWall.size();
        bool knotted = false;
        const auto add = [&](const Ring& ring, int wantedTurns) {
            const int turns = turnsOf(ring);
            knotted = knotted || std::abs(turns) != 1;
            forEachEdge(ring, [&](glm::vec2 from, glm::vec2 to) {
                if (turns != wantedTurns) {
                    std::swap(from, to);
                }
                const auto wall = static_cast<std::uint32_t>(byWall.size());
                const Point way = Point(to) - Point(from);
                const double length = lengthOf(way);
                byWall.push_back({from, to, Point(from) + way / 2.0, way / length,
                                  static_cast<float>(length / 2), wall, grid[wall].top, turns != wantedTurns,
                                  false});
            });
        };
        add(obstacle.polygon, 1);
        for (const Ring& hole : obstacle.holes) {
            add(hole, -1);
        }
        for (std::size_t wall = first; wall < byWall.size(); ++wall) {
            byWall[wall].twoSided = knotted;
        }
    }
    std::vector<Face> faces;
    faces.reserve(grid.entries().size());
    for (const std::uint32_t wall : grid.entries()) {
        faces.push_back(byWall[wall]);
    }
    return faces;
}

} // namespace throng
