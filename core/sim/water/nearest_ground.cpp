#include "sim/water/nearest_ground.h"

#include "sim/ground/compass.h"

namespace throng {
namespace {

constexpr int mostRefinements = 8;
constexpr double closeEnough = 1e-3; // of the distance

// The ground under one point of the map.
struct Sounding {
    Sounding(const Ground& ground, Place from, Point point)
        : sample(ground.at(point)), closest(point, std::min(from.z, sample.height)),
          distance(lengthOf(closest - from)) {}

    // Where the closest point would be, if the ground were a plane.
    Point footOf(Place from) const {
        const double above = from.z - sample.height - dot(sample.gradient, Point(from) - Point(closest));
        return Point(from) + sample.gradient * (above / (1 + squaredLength(sample.gradient)));
    }

    GroundSample sample;
    Place closest; // of the column of ground there
    double distance;
};

Sounding refined(const Ground& ground, Place from, Sounding best) {
    double share = 1;
    for (int round = 0; round < mostRefinements; ++round) {
        const Point shift = (best.footOf(from) - Point(best.closest)) * share;
        if (lengthOf(shift) <= closeEnough * best.distance) {
            break;
        }
        const Sounding next(ground, from, Point(best.closest) + shift);
        if (next.distance < best.distance) {
            best = next;
        } else { // over a crest, a whole shift overshoots
            share /= 2;
        }
    }
    return best;
}

} // namespace

std::optional<Place> nearestGround(const Ground& ground, Place from, double range) {
    const Relief relief = ground.reliefIn(Box::around(Point(from), range));
    if (from.z - relief.highest >= range) {
        return std::nullopt;
    }
    const Sounding beneath(ground, from, Point(from));
    if (beneath.distance >= range * std::sqrt(1 + double{relief.steepest} * relief.steepest)) {
        return std::nullopt;
    }
    Sounding best = refined(ground, from, beneath);
    if (relief.steepest > 0) {
        // Another rise, to the side, may be nearer. The highest ground around leads to it.
        const double reach = std::min(range, best.distance);
        Sounding highest = beneath;
        for (const Point axis : compassAxes) {
            for (const double along : {reach, -reach}) {
                const Sounding aside(ground, from, Point(from) + axis * along);
                highest = aside.sample.height > highest.sample.height ? aside : highest;
            }
        }
        if (highest.sample.height > beneath.sample.height) {
            const Sounding other = refined(ground, from, highest);
            best = other.distance < best.distance ? other : best;
        }
    }
    return best.distance < range ? std::optional(best.closest) : std::nullopt;
}

} // namespace throng
