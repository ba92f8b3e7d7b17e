#include "sim/walls/free_place.h"

namespace throng {
namespace {

// Work is counted in walls looked at, never in time, so that runs repeat. Only a body far larger than the
// details of the walls around it comes near these.
constexpr std::size_t workForExactness = 2'000'000; // beyond this, a search no longer tries inside corners
constexpr std::size_t mostWork = 100'000'000;       // beyond this, it gives up
constexpr std::size_t sharedWork = 30'000'000;      // beyond this, agents share places already found
constexpr std::size_t workPerAgent = 5'000;
constexpr std::size_t placesRemembered = 256;

// The places at one distance from a wall lie on two lines and two circles. The nearest free place is the
// nearest point of one such curve, or a point where two of them cross.
class Search {
public:
    Search(const Walls& walls, Point from, double radius, PlaceMemory& memory)
        : walls_(walls), from_(from), radius_(radius), offset_(radius + 2 * walls.skin()), memory_(memory),
          near_(memory.near) {}

    std::size_t work() const { return work_; }

    std::optional<glm::vec2> anywhere() {
        const auto radius = static_cast<float>(radius_);
        const Box everything = walls_.extent().joined({from_, from_}).grown(2 * radius + 1);
        const double farthest = lengthOf(everything.max - everything.min);
        double range = 2 * radius;
        while (!within(range) && range < farthest) {
            range *= 3;
        }
        return best_;
    }

    // Looks no farther than `range`.
    std::optional<glm::vec2> within(double range) {
        bestDistance_ = range;
        walls_.find(Box::around(from_, range + offset_), near_);
        memory_.inRange = near_.walls;
        auto& byDistance = memory_.byDistance;
        byDistance.clear();
        for (const Wall& wall : memory_.inRange) {
            byDistance.emplace_back(lengthOf(from_ - wall.closestTo(from_)), byDistance.size());
        }
        std::sort(byDistance.begin(), byDistance.end());
        for (const auto& [distance, place] : byDistance) {
            const Wall& wall = memory_.inRange[place];
            if (distance - offset_ > bestDistance_ || work_ > mostWork) {
                break;
            }
            tryBeside(wall);
            if (work_ > workForExactness) {
                continue;
            }
            walls_.find(wall.box().grown(2 * offset_), near_);
            memory_.others = near_.walls; // trying a place overwrites near_
            for (const Wall& other : memory_.others) {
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
        ++work_;
        const double distance = lengthOf(place - from_);
        if (distance >= bestDistance_) {
            return;
        }
        const glm::vec2 inside = walls_.wrapped(place);
        if (lastInTheWay_ && lastInTheWay_->isWithin(inside, radius_)) {
            return;
        }
        const Wall* const inTheWay = walls_.findWithin(inside, radius_, near_);
        work_ += near_.walls.size();
        if (inTheWay != nullptr) {
            lastInTheWay_ = *inTheWay;
        } else if (!walls_.isSolid(inside)) {
            bestDistance_ = distance;
            best_ = inside;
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
    PlaceMemory& memory_;
    NearWalls& near_;
    std::size_t work_ = 0;
    std::optional<Wall> lastInTheWay_;
    double bestDistance_ = 0;
    std::optional<glm::vec2> best_;
};

} // namespace

std::optional<glm::vec2> PlaceFinder::nearest(glm::vec2 from, float radius) {
    const glm::vec2 start = walls_.wrapped(from);
    if (radius >= hopelessRadius_) {
        return std::nullopt;
    }
    if (walls_.hasRoomFor(start, radius, memory_.near)) {
        return start;
    }
    std::vector<glm::vec2>& found = found_[radius];
    if (!found.empty() && work_ > sharedWork + workPerAgent * ++agents_) {
        return *std::min_element(found.begin(), found.end(), [&](glm::vec2 a, glm::vec2 b) {
            return squaredLength(a - start) < squaredLength(b - start);
        });
    }

    Search search(walls_, start, radius, memory_);
    const std::optional<glm::vec2> place = search.anywhere();
    work_ += search.work();
    if (place && found.size() < placesRemembered) {
        found.push_back(*place);
    }
    if (found.empty()) {
        hopelessRadius_ = radius;
    }
    return place || found.empty() ? place : found.front();
}

std::optional<glm::vec2> PlaceFinder::nearestAlone(glm::vec2 from, float radius) {
    constexpr std::size_t usualWalls = 128;
    for (std::vector<Wall>* list : {&memory_.near.walls, &memory_.inRange, &memory_.others}) {
        list->reserve(usualWalls);
    }
    memory_.byDistance.reserve(usualWalls);
    const glm::vec2 start = walls_.wrapped(from);
    return walls_.hasRoomFor(start, radius, memory_.near) ? start
                                                          : Search(walls_, start, radius, memory_).anywhere();
}

} // namespace throng
