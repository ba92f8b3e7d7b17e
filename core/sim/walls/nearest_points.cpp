#include "sim/walls/nearest_points.h"

namespace throng {
namespace {

// Walls that come this near each other, in skins, count as joined.
constexpr double jointTolerance = 4;

bool isInTheWay(const Wall& wall, Point from, Point to, double tolerance) {
    const auto touches = [&](Point point, const Wall& segment) {
        return squaredLength(point - segment.closestTo(point)) <= tolerance * tolerance;
    };
    if (touches(to, wall)) {
        return true;
    }
    const Point view = to - from;
    const Point along = wall.b - wall.a;
    return cross(view, wall.a - from) * cross(view, wall.b - from) <= 0 &&
           cross(along, from - wall.a) * cross(along, to - wall.a) < 0;
}

} // namespace

// The outline is never built. A wall's closest point fails to be a visible local minimum of the outline
// exactly when a nearer wall passes through that point or in front of it.
void findNearestPoints(const Walls& walls, Point from, double range, NearWalls& near, NearestPoints& result,
                       std::span<const Wall> barriers) {
    const double known = range + walls.findAround(from, range, near);
    near.walls.insert(near.walls.end(), barriers.begin(), barriers.end());

    auto& candidates = result.candidates;
    candidates.clear();
    double nearestSquared = known * known;
    for (std::size_t index = 0; index < near.walls.size(); ++index) {
        const Point point = near.walls[index].closestTo(from);
        const double squared = squaredLength(point - from);
        nearestSquared = std::min(nearestSquared, squared);
        if (squared <= range * range) {
            candidates.push_back({point, squared, index});
        }
    }
    result.clearance = walls.clearanceFrom(std::sqrt(nearestSquared));
    std::sort(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) {
        return a.squaredDistance != b.squaredDistance ? a.squaredDistance < b.squaredDistance
                                                      : a.wall < b.wall;
    });

    result.points.clear();
    for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
        const auto hides = [&](const NearestPoints::Candidate& nearer) {
            return isInTheWay(near.walls[nearer.wall], from, candidate->point, jointTolerance * walls.skin());
        };
        // Most often the adjoining wall hides it, and that one is only a little nearer.
        if (std::none_of(std::make_reverse_iterator(candidate), candidates.rend(), hides)) {
            result.points.push_back(candidate->point);
        }
    }
}

} // namespace throng
