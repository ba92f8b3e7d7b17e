#include "sim/ground/footing.h"

#include "sim/ground/compass.h"

namespace throng {
namespace {

// Steep ground has no outline, so it is probed for on rings. The push is that of a wall on the first ring
// that meets any.
Point repulsionOfSteepGround(const Ground& ground, const Gait& gait, glm::vec3 feet, double range) {
    constexpr double spacing = 0.25;
    constexpr double mostRings = 8;
    if (range == 0 || ground.reliefIn(Box::around(Point(feet), range)).steepest <= gait.steepest) {
        return {0, 0};
    }
    const int rings = static_cast<int>(std::min(std::ceil(range / spacing), mostRings));
    for (int ring = 1; ring <= rings; ++ring) {
        const double distance = range * ring / rings;
        Point downhill(0, 0);
        double found = 0;
        for (const Point axis : compassAxes) {
            for (const Point offset : {axis * distance, axis * -distance}) {
                const GroundSample there = ground.at(Point(feet) + offset);
                if (there.height > feet.z && dot(there.gradient, offset) > 0 &&
                    !gait.canWalk(ground, Point(feet) + offset, there)) {
                    downhill -= there.gradient / lengthOf(there.gradient);
                    ++found;
                }
            }
        }
        if (found > 0) {
            return downhill / (found * distance);
        }
    }
    return {0, 0};
}

// Across a gap, the two sides lie in opposite directions, to within 60°.
bool areOpposite(Point one, Point other) {
    return dot(one, other) < -0.5 * lengthOf(one) * lengthOf(other);
}

// Whether a wall on the far side leaves too little room beside the rim for a body to drop.
bool isHemmedIn(const Footing& footing, Point place, const Wall& rim) {
    const double left = 2 * footing.gait.radius - lengthOf(rim.closestTo(place) - place);
    if (left <= footing.gait.radius) { // no wall is nearer to a body than that
        return false;
    }
    footing.around.walls.find(Box::around(place, left), footing.nearWalls);
    return std::any_of(footing.nearWalls.walls.begin(), footing.nearWalls.walls.end(), [&](const Wall& wall) {
        return wall.isWithin(place, left) &&
               areOpposite(wall.closestTo(place) - place, leftOf(rim.b - rim.a));
    });
}

} // namespace

bool Gait::isMereStep(const Ground& ground, Point place, const GroundSample& sample) const {
    constexpr int probesPerStep = 8;
    const Point stride = sample.gradient * (step / probesPerStep / squaredLength(sample.gradient));
    double lowest = sample.height;
    double highest = sample.height;
    for (const double way : {1.0, -1.0}) {
        bool steep = true;
        for (int probe = 1; steep; ++probe) {
            const GroundSample there = ground.at(place + stride * (way * probe));
            lowest = std::min(lowest, there.height);
            highest = std::max(highest, there.height);
            if (highest - lowest > step || probe > 4 * probesPerStep) {
                return false;
            }
            steep = isSteep(there);
        }
    }
    return true;
}

void Footing::lookAround(Point place, double reach) const {
    around.cliffs.find(Box::around(place, reach), nearWalls, near.cliffs);
}

std::vector<Wall>& Footing::barriersFor(Point place, double reachable) const {
    near.barriers.clear();
    for (const Cliff& cliff : near.cliffs) {
        if (const auto part = cliff.faces(place) ? cliff.partAbove(reachable, gait.step) : std::nullopt) {
            near.barriers.push_back(*part);
        }
    }
    return near.barriers;
}

GroundSample Footing::supportAt(Point place, double reachable) const {
    GroundSample support = around.ground.at(place);
    const auto isRim = [&](const Cliff& cliff) {
        return cliff.faces(place) && cliff.line.isWithin(place, 2 * gait.radius);
    };
    for (auto one = near.cliffs.begin(); one != near.cliffs.end(); ++one) {
        if (!isRim(*one)) {
            continue;
        }
        const double top = one->topNear(place);
        if (top <= reachable && top > support.height + gait.step && isHemmedIn(*this, place, one->line)) {
            support = {top, {0, 0}};
        }
        const Point toOne = one->line.closestTo(place) - place;
        for (auto other = one + 1; other != near.cliffs.end(); ++other) {
            if (!isRim(*other)) {
                continue;
            }
            const Point toOther = other->line.closestTo(place) - place;
            const bool opposite = areOpposite(one->line.b - one->line.a, other->line.b - other->line.a) &&
                                  dot(toOne, toOther) <= 0;
            const double rim = std::min(top, other->topNear(place));
            const double width = lengthOf(toOne) + lengthOf(toOther);
            if (opposite && width < 2 * gait.radius && (rim <= reachable || width <= crackWidth) &&
                rim > support.height) {
                support = {rim, {0, 0}};
            }
        }
    }
    return support;
}

bool Footing::canStandAt(Point place) const {
    const GroundSample ground = around.ground.at(place);
    lookAround(place, 2 * gait.radius);
    const std::vector<Wall>& barriers = barriersFor(place, ground.height + gait.step);
    return gait.canWalk(around.ground, place, ground) &&
           supportAt(place, ground.height).height == ground.height &&
           std::none_of(barriers.begin(), barriers.end(),
                        [&](const Wall& barrier) { return barrier.isWithin(place, gait.radius); });
}

Point Footing::repulsionAt(glm::vec3 feet, double range, float& clearance, NearestPoints& nearest) const {
    const Point place(feet);
    lookAround(place, range);
    std::vector<Wall>& barriers = barriersFor(place, feet.z + gait.step);
    // From right on the line, as when it has just stepped off, there is no way that leads away.
    std::erase_if(barriers, [&](const Wall& barrier) { return barrier.isWithin(place, 1e-6); });
    Point push(0, 0);
    if (clearance <= range || !barriers.empty()) {
        findNearestPoints(around.walls, place, range, nearWalls, nearest, barriers);
        clearance = nearest.clearance;
        push = nearest.pushOn(place);
    }
    return push + repulsionOfSteepGround(around.ground, gait, feet, range);
}

} // namespace throng
