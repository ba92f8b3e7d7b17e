#include "sim/walls/sweep.h"

#include <optional>

namespace throng {
namespace {

constexpr int mostSlides = 256; // a finely divided curve takes one for each edge passed
constexpr int mostPushes = 4;
// A step that has just been laid along a wall still leans into it by a rounding error.
constexpr double grazing = 1e-9;

struct Hit {
    double share; // of the step
    Point normal;
};

std::optional<Hit> hitCorner(Point from, Point step, double radius, Point corner) {
    const Point away = from - corner;
    const double approach = -dot(away, step);
    const double gap = squaredLength(away) - radius * radius;
    const double discriminant = approach * approach - squaredLength(step) * gap;
    if (approach <= 0 || discriminant <= 0) {
        return std::nullopt;
    }
    const double share = gap / (approach + std::sqrt(discriminant));
    return Hit{share, (away + step * share) / radius};
}

std::optional<Hit> hitWall(Point from, Point step, double radius, const Wall& wall) {
    const Point away = from - wall.closestTo(from);
    const double distance = lengthOf(away);
    // The distance to a segment is convex along a line, so a body that is not closing in never will.
    const double closing = -dot(away, step);
    if (closing <= grazing * distance * (std::abs(step.x) + std::abs(step.y)) ||
        closing < (distance - radius) * distance) {
        return std::nullopt;
    }
    if (distance <= radius) {
        return Hit{0, away / distance};
    }
    const Point along = wall.b - wall.a;
    const Point normal =
        leftOf(along) / (cross(along, from - wall.a) < 0 ? -lengthOf(along) : lengthOf(along));
    const double gap = dot(from - wall.a, normal) - radius;
    const double approach = -dot(step, normal);
    const bool reachesFace = gap >= 0 && approach > 0;
    const double share = reachesFace ? gap / approach : 0;
    const double projection = dot(from + step * share - wall.a, along);
    if (projection >= 0 && projection <= squaredLength(along)) {
        return Hit{share, normal};
    }
    return hitCorner(from, step, radius, projection < 0 ? wall.a : wall.b);
}

std::optional<Hit> firstHit(Point from, Point step, double radius, const std::vector<Wall>& walls) {
    std::optional<Hit> first;
    for (const Wall& wall : walls) {
        const std::optional<Hit> hit = hitWall(from, step, radius, wall);
        if (hit && hit->share < (first ? first->share : 1)) {
            first = hit;
        }
    }
    return first;
}

// From the nearest wall's closest point to `point`, or `otherwise` if that is shorter.
Point offsetFromNearest(Point point, const std::vector<Wall>& walls, Point otherwise) {
    for (const Wall& wall : walls) {
        const Point away = point - wall.closestTo(point);
        otherwise = squaredLength(away) < squaredLength(otherwise) ? away : otherwise;
    }
    return otherwise;
}

// Nudges a point until it is `distance` from each of the walls, as far as a few rounds achieve that.
Point pushedClear(Point point, double distance, const std::vector<Wall>& walls) {
    for (int push = 0; push < mostPushes; ++push) {
        const Point away = offsetFromNearest(point, walls, {distance, 0});
        const double length = lengthOf(away);
        if (length == 0 || length >= distance * (1 - grazing)) {
            break;
        }
        point += away * (distance / length - 1);
    }
    return point;
}

// For a step that stays within the walls' horizon.
SweptBody sweepNearby(const Walls& walls, glm::vec2 from, Point step, Point velocity, float radius,
                      NearWalls& near, std::span<const Wall> barriers) {
    const double skin = walls.skin();
    const double length = lengthOf(step);
    const double needed = radius + sweepMargin(walls);
    const double known =
        needed + walls.findAround(from, length + needed, near); // around any place on the way
    near.walls.insert(near.walls.end(), barriers.begin(), barriers.end());

    Point position = from;
    Point lastNormal{0, 0};
    bool touched = false;
    for (int slide = 0; slide < mostSlides; ++slide) {
        const std::optional<Hit> hit = firstHit(position, step, radius + skin, near.walls);
        if (!hit) {
            position += step;
            break;
        }
        touched = true;
        position += step * hit->share;
        step = withoutPartInto(step * (1 - hit->share), hit->normal);
        velocity = withoutPartInto(velocity, hit->normal);
        if (dot(step, lastNormal) < -grazing * length) { // wedged in a corner
            velocity = {0, 0};
            break;
        }
        lastNormal = hit->normal;
    }

    const auto clearanceAt = [&](Point place) {
        return lengthOf(offsetFromNearest(rounded(place), near.walls, {known, 0}));
    };
    double clearance = clearanceAt(position);
    const bool deflected = touched || clearance < radius + skin;
    if (deflected) {
        // Resting beyond the distance at which walls are hit, a body slides over joints without a bump.
        const Point pushed = pushedClear(position, radius + 2 * skin, near.walls);
        if (clearanceAt(pushed) > clearance) {
            position = pushed;
        }
        if (clearanceAt(position) < radius) {
            position = from;
        }
        clearance = radius;
    }
    const glm::vec2 end = rounded(position);
    return {deflected, end, position - Point(end), velocity, walls.clearanceFrom(clearance)};
}

} // namespace

SweptBody sweep(const Walls& walls, glm::vec2 from, glm::vec2 step, glm::vec2 velocity, float radius,
                NearWalls& near, std::span<const Wall> barriers) {
    const int pieces = 1 + static_cast<int>(lengthOf(step) / walls.horizon());
    const Point piece = Point(step) / static_cast<double>(pieces);
    SweptBody body = sweepNearby(walls, from, piece, velocity, radius, near, barriers);
    for (int done = 1; done < pieces; ++done) {
        body = sweepNearby(walls, walls.wrapped(body.position), piece + Point(body.remainder), body.velocity,
                           radius, near, barriers);
        body.deflected = true;
    }
    return body;
}

} // namespace throng
