#include "sim/spawning/water_places.h"

namespace throng {
namespace {

constexpr int missesBeforeGivingUp = 5'000;
constexpr double ringGrowth = 1.25;
constexpr int placesOnRing = 16;
constexpr Point ringStep{0.9238795325112867, 0.3826834323650898}; // the cosine and sine of a sixteenth turn

// No ground is too steep or too high for a swimmer.
Footing unhindered(Footing footing) {
    footing.gait.step = footing.gait.steepest = 1e9;
    return footing;
}

} // namespace

WaterSampler::WaterSampler(const Footing& footing, const Ring& polygon)
    : walls_(footing.around.walls),
      water_(footing.around, footing.gait.radius, footing.nearWalls, footing.near.cliffs),
      box_(polygon.empty() ? boxOf(walls_.bounds()) : boxOf(polygon)), gaps_(unhindered(footing), polygon) {
    if (!polygon.empty()) {
        zone_.emplace(std::vector{Obstacle{.polygon = polygon}});
    }
}

std::optional<glm::vec2> WaterSampler::drawColumn(RandomSequence& random) {
    if (onlyGaps_) {
        return gaps_.draw(random);
    }
    const Point drawn = box_.min + (box_.max - box_.min) * Point{random.next(), random.next()};
    return !zone_ || zone_->contains(drawn) ? std::optional(walls_.wrapped(drawn)) : std::nullopt;
}

std::optional<glm::vec3> WaterSampler::draw(RandomSequence& random) {
    const double lowest = water_.tank().min.z;
    const double highest = std::max<double>(lowest, std::min(water_.tank().max.z, walls_.bounds().max.z));
    for (int misses = 0; misses < missesBeforeGivingUp && !water_.tank().isTooSmall(); ++misses) {
        const std::optional<glm::vec2> column = drawColumn(random);
        if (column) {
            const glm::vec3 place(*column, rounded({lowest + (highest - lowest) * random.next(), 0}).x);
            if (water_.hasRoomAt(place)) {
                return place;
            }
        } else if (onlyGaps_) {
            break;
        }
    }
    return std::exchange(onlyGaps_, true) ? std::nullopt : draw(random);
}

std::optional<glm::vec3> WaterFinder::nearest(glm::vec3 from, const Behaviour& swimmer) {
    if (isAdrift(swimmer.model, around_)) {
        return from;
    }
    const float radius = swimmer.radius;
    const Walls& walls = around_.walls;
    const Water water(around_, radius, nearWalls_, nearCliffs_);
    const glm::vec3 start = water.tank().clamped(glm::vec3(walls.wrapped(Point(from)), from.z));
    if (water.hasRoomAt(start)) {
        return start;
    }
    if (water.tank().isTooSmall()) {
        return std::nullopt;
    }

    std::optional<glm::vec3> best;
    double bestDistance = std::numeric_limits<double>::infinity();
    const auto tryColumn = [&](Point point) {
        glm::vec3 place = water.tank().clamped(glm::vec3(walls.wrapped(point), start.z));
        if (!water.hasRoomAt(place)) {
            place.z = rounded({water.lowestRoomAbove(Point(place)), 0}).x;
        }
        const double distance = lengthOf(walls.bounds().shortest(Place(place) - Place(start)));
        if (distance < bestDistance && water.hasRoomAt(place)) {
            bestDistance = distance;
            best = place;
        }
    };
    tryColumn(Point(start));
    if (const std::optional<glm::vec2> beside = besideWalls_.nearest(start, radius)) {
        tryColumn(*beside);
    }
    const Box everything = walls.extent().joined(Box::around(Point(start), radius));
    const double farthest = lengthOf(everything.max - everything.min);
    for (double ring = radius; ring < std::min(bestDistance, farthest);) {
        Point spoke(ring, 0);
        for (int place = 0; place < placesOnRing; ++place) {
            tryColumn(Point(start) + spoke);
            spoke = spoke * ringStep.x + leftOf(spoke) * ringStep.y;
        }
        ring *= ringGrowth;
    }
    return best;
}

Place randomInBall(RandomSequence& random) {
    while (true) {
        const Place point = Place{random.next(), random.next(), random.next()} - 0.5;
        if (const double length = lengthOf(point); length <= 0.5 && length > 1e-3) {
            return point;
        }
    }
}

glm::vec3 randomDirection(RandomSequence& random) {
    const Place point = randomInBall(random); // which gives a direction with no trigonometry
    return point / lengthOf(point);
}

} // namespace throng
