#include "sim/water/water.h"

#include "sim/water/nearest_ground.h"

namespace throng {
namespace {

constexpr double twoFloatSteps = 0x1p-22; // as a share of the value
constexpr double lookAhead = 1;           // spares a swimmer the next few look-ups
constexpr double surveyError = 0.01;      // of the ground's relief and of the tops of its cliffs
constexpr int mostPushes = 6;
constexpr int mostSlides = 256; // in one step; the rest of the step is lost

// In radii. A stride cannot bring the centre into a solid, and no solid fits between two places that both
// have room and are less than two radii apart.
constexpr double strideNearSolids = 0.75;
constexpr double longestSlide = 1.5;

constexpr Place up{0, 0, 1};

// As rounded(Point).
glm::vec3 rounded(Place place) {
    const volatile float z = static_cast<float>(place.z);
    return {throng::rounded(Point(place)), float{z}};
}

} // namespace

Water::Water(const Surroundings& around, float radius, NearWalls& nearWalls, std::vector<Cliff>& nearCliffs)
    : around_(around), tank_(around.walls.bounds(), radius), radius_(radius),
      skin_(std::max({around.walls.skin(), -around.walls.bounds().min.z * twoFloatSteps,
                      around.walls.bounds().max.z * twoFloatSteps})),
      nearWalls_(nearWalls), nearCliffs_(nearCliffs) {}

template <class Visit>
void Water::forEachFace(Point point, double reach, const Visit& visit) const {
    const Box box = Box::around(point, reach);
    around_.walls.findObstacleEdges(box, nearWalls_);
    for (const Wall& wall : nearWalls_.walls) {
        visit(wall.closestTo(point), wall.top);
    }
    around_.cliffs.find(box, nearWalls_, nearCliffs_);
    for (const Cliff& cliff : nearCliffs_) {
        visit(cliff.line.closestTo(point), cliff.topNear(point));
    }
}

Water::Gap Water::gapAt(Place centre, double reach) const {
    Gap gap{std::min(reach, centre.z - around_.walls.topAt(Point(centre))), up};
    forEachFace(Point(centre), reach, [&](Point closest, double top) {
        const Place away(Point(centre) - closest, std::max(0.0, centre.z - top));
        const double width = lengthOf(away);
        if (width < gap.width) {
            gap = {width, width > 0 ? away / width : up};
        }
    });
    return gap;
}

double Water::clearanceAt(Place centre, const Gap& gap) const {
    double clearance = gap.width;
    if (!around_.ground.isFlat() && clearance > 0) {
        const Relief relief = around_.ground.reliefIn(Box::around(Point(centre), clearance));
        clearance = std::min(clearance, centre.z - relief.highest - surveyError);
    }
    return around_.walls.clearanceFrom(clearance - skin_);
}

bool Water::hasRoomAt(glm::vec3 centre) const {
    if (tank_.isTooSmall() || tank_.clamped(centre) != centre) {
        return false;
    }
    const double height = around_.ground.heightAt(Point(centre));
    const bool overGround = height == around_.walls.bounds().min.z || centre.z >= height + radius_;
    return overGround && gapAt(centre, radius_).width >= radius_;
}

double Water::lowestRoomAbove(Point point) const {
    double highest = std::max<double>(around_.ground.heightAt(point), around_.walls.topAt(point));
    forEachFace(point, radius_, [&](Point closest, double top) {
        highest = lengthOf(point - closest) < radius_ ? std::max(highest, top) : highest;
    });
    return highest + radius_ + 2 * std::max(skin_, highest * twoFloatSteps);
}

Water::NearestSolid Water::nearestSolid(glm::vec3 centre, double range) const {
    const Gap gap = gapAt(centre, range + lookAhead);
    NearestSolid nearest{.clearance = static_cast<float>(clearanceAt(centre, gap))};
    if (gap.width < range) {
        nearest.away = gap.outward * gap.width;
    }
    if (!around_.ground.isFlat()) {
        if (const auto point = nearestGround(around_.ground, centre, std::min(range, gap.width))) {
            nearest.away = Place(centre) - *point;
        }
    }
    return nearest;
}

std::optional<Water::Settled> Water::settle(Place centre) const {
    for (int push = 0; push <= mostPushes; ++push) {
        centre = tank_.clamped(centre);
        const Gap gap = gapAt(centre, radius_ + skin_ + lookAhead);
        if (gap.width < radius_ + skin_) {
            centre += gap.outward * (radius_ + 2 * skin_ - gap.width);
            continue;
        }
        if (!around_.ground.isFlat()) {
            const GroundSample beneath = around_.ground.at(Point(centre));
            const double depth = beneath.height + radius_ + skin_ - centre.z;
            if (depth > 0) {
                // Rounding sideways counts for more where the ground is steep.
                const double spare = skin_ * (1 + lengthOf(beneath.gradient));
                centre +=
                    Place(-beneath.gradient, 1) * ((depth + spare) / (1 + squaredLength(beneath.gradient)));
                continue;
            }
        }
        return Settled{centre, push > 0, clearanceAt(centre, gap)};
    }
    return std::nullopt;
}

Water::Stroke Water::swim(glm::vec3 from, glm::vec3 step, glm::vec3 end) const {
    const Bounds& bounds = around_.walls.bounds();
    const double length = lengthOf(Place(step));
    const double shortestStride =
        std::min(strideNearSolids * radius_, std::max(around_.ground.detail() / 2, surveyError));
    Place centre = from;
    Place travelled{0, 0, 0};
    double clearance = 0;
    int slides = 0;
    for (double left = length; left > 0 && slides < mostSlides;) {
        const double stride = std::min(left, std::max(shortestStride, clearance - safeClearance()));
        left -= stride;
        const std::optional<Settled> next = settle(centre + Place(step) * (stride / length));
        if (!next || (next->pushed && lengthOf(next->centre - centre) > longestSlide * radius_)) {
            ++slides;
            break;
        }
        slides += next->pushed ? 1 : 0;
        travelled += next->centre - centre;
        clearance = next->clearance;
        centre = next->centre;
        if (bounds.edges == Edges::Wrap) {
            centre = {withinOneLap(Point(centre), bounds), centre.z};
        }
    }
    if (slides == 0 && (clearance > safeClearance() || hasRoomAt(end))) {
        return {.clearance = static_cast<float>(clearance - skin_)};
    }
    const glm::vec3 near = rounded(centre);
    const glm::vec3 position(around_.walls.wrapped(Point(near)), near.z);
    if (!hasRoomAt(position)) {
        return {.deflected = true, .position = from};
    }
    return {true, position, centre - Place(near), travelled};
}

} // namespace throng
