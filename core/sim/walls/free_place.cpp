#include "sim/walls/free_place.h"

namespace throng {
namespace {

// The places at one distance from a wall lie on two lines and two circles. The nearest free place is the
// nearest point of one such curve, or a point where two of them cross.
class Search {
public:
    Search(const Walls& walls, Point from, double radius, NearWalls& near)
        : walls_(walls), from_(from), radius_(radius), offset_(radius + 2 * walls.skin()), near_(near) {}

    // Looks no farther than `range`.
    std::optional<glm::vec2> within(double range) {
        bestDistance_ = range;
        walls_.find(Box::around(from_, range + offset_), near_);
        std::vector<std::pair<double, Wall>> byDistance;
        for (const Wall& wall : near_.walls) {
            byDistance.emplace_back(lengthOf(from_ - wall.closestTo(from_)), wall);
        }
        std::stable_sort(byDistance.begin(), byDistance.end(),
                         [](const auto& a, const auto& b) { return a.first < b.first; });
        for (const auto& [distance, wall] : byDistance) {
            if (distance - offset_ > bestDistance_) {
                break;
            }
            tryBeside(wall);
            walls_.find(wall.box().grown(2 * offset_), near_);
            const std::vector<Wall> others = near_.walls; // trying a place overwrites near_
            for (const Wall& other : others) {
                tryBetween(wall, other);
            }
        }
        return best_;
    }

private:
    struct Line {
        Point origin;
        Point direction; // unit length
    };

    std::array<Line, 2> linesBeside(const Wall& wall) const {
        const Point direction = (wall.b - wall.a) / lengthOf(wall.b - wall.a);
        const Point side = leftOf(direction) * offset_;
        return {{{wall.a + side, direction}, {wall.a - side, direction}}};
    }

    void tryPlace(Point place) {
        const double distance = lengthOf(place - from_);
        if (distance < bestDistance_ && walls_.hasRoomFor(walls_.wrapped(place), radius_, near_)) {
            bestDistance_ = distance;
            best_ = walls_.wrapped(place);
        }
    }

    void tryBeside(const Wall& wall) {
        const Point closest = wall.closestTo(from_);
        for (const Line& line : linesBeside(wall)) {
            tryPlace(closest + (line.origin - wall.a));
        }
        for (const Point corner : {wall.a, wall.b}) {
            if (corner != from_) {
                tryPlace(corner + (from_ - corner) * (offset_ / lengthOf(from_ - corner)));
            }
        }
    }

    // Where a line crosses the circle about a corner.
    void tryCrossings(const Line& line, Point corner) {
        const double aside = cross(line.direction, corner - line.origin);
        if (std::abs(aside) <= offset_) {
            const Point foot = corner - leftOf(line.direction) * aside;
            const Point halfChord = line.direction * std::sqrt(offset_ * offset_ - aside * aside);
            tryPlace(foot + halfChord);
            tryPlace(foot - halfChord);
        }
    }

    // Every pair comes up in both orders.
    void tryBetween(const Wall& wall, const Wall& other) {
        for (const Line& line : linesBeside(wall)) {
            for (const Line& crossing : linesBeside(other)) {
                const double sine = cross(line.direction, crossing.direction);
                if (sine != 0) {
                    const double along = cross(crossing.origin - line.origin, crossing.direction) / sine;
                    tryPlace(line.origin + line.direction * along);
                }
            }
            tryCrossings(line, other.a);
        }
        // Every corner is the start of some wall. Two circles cross on the line midway between them.
        if (wall.a != other.a) {
            const Point apart = other.a - wall.a;
            tryCrossings({wall.a + apart / 2.0, leftOf(apart) / lengthOf(apart)}, wall.a);
        }
    }

    const Walls& walls_;
    Point from_;
    double radius_;
    double offset_;
    NearWalls& near_;
    double bestDistance_ = 0;
    std::optional<glm::vec2> best_;
};

} // namespace

std::optional<glm::vec2> nearestFreePlace(const Walls& walls, glm::vec2 from, float radius, NearWalls& near) {
    const glm::vec2 start = walls.wrapped(from);
    if (walls.hasRoomFor(start, radius, near)) {
        return start;
    }
    const Box everything = walls.extent().joined({start, start}).grown(2 * radius + 1);
    const double farthest = lengthOf(everything.max - everything.min);
    Search search(walls, start, radius, near);
    double range = 2 * radius;
    std::optional<glm::vec2> place = search.within(range);
    while (!place && range < farthest) {
        range *= 3;
        place = search.within(range);
    }
    return place;
}

} // namespace throng
