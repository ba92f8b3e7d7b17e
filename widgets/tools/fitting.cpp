#include "widgets/tools/fitting.h"

#include <glm/common.hpp>

namespace throng::studio {
namespace {

// A point on an edge has the ground of either side, so the ground is read this far within a new shape.
constexpr double hair = 0.01;

// The highest platform that the point lies on or beside, unless other ground covers it there.
const Slope* platformAt(const Arena& arena, const Ground& ground, Point point) {
    constexpr double reach = 0.5;
    const Slope* highest = nullptr;
    for (const Slope& slope : arena.slopes) {
        if (slope.isPlatform() && (highest == nullptr || slope.to.z > highest->to.z) &&
            slope.to.z >= ground.heightAt(point) && distanceTo(footprintOf(slope), point) <= reach) {
            highest = &slope;
        }
    }
    return highest;
}

// Its top is level from where the first of its sides meets the platform to where the last does, so a ramp
// that comes at a slant leaves neither a step nor a gap. Empty if there is no room for it.
std::optional<Slope> rampOnto(const Slope* platform, const Ground& ground, Point foot, Point end,
                              double width) {
    const Point along = (end - foot) / lengthOf(end - foot);
    const auto base = static_cast<float>(ground.heightAt(foot + along * hair));
    if (platform == nullptr || platform->to.z <= base + hair) {
        return std::nullopt;
    }
    std::optional<Stretch> meeting;
    for (const double side : {-0.5, 0.0, 0.5}) {
        const Point start = foot + leftOf(along) * (side * width);
        const std::vector<Stretch> stretches = stretchesWithin(footprintOf(*platform), start, along);
        const auto first = std::ranges::find_if(stretches, [](Stretch one) { return one.enter > hair; });
        if (first != stretches.end() && first->enter <= lengthOf(end - foot) + width) {
            meeting = Stretch{std::min(first->enter, meeting ? meeting->enter : first->enter),
                              std::max(first->enter, meeting ? meeting->leave : first->enter)};
        }
    }
    if (!meeting) {
        return std::nullopt;
    }
    // Rounding could open a crack between two slanting edges that should coincide.
    const double overlap = along.x == 0 || along.y == 0 ? 0 : hair;
    return Slope{.polygon = band(foot, foot + along * (meeting->leave + overlap), width),
                 .from = {foot, base},
                 .to = {foot + along * meeting->enter, platform->to.z}};
}

// The stretch of the line within the solid that begins or ends nearest to `near`.
std::optional<Stretch> stretchNear(const Region& solid, Point origin, Point direction, double near) {
    const std::vector<Stretch> stretches = stretchesWithin(solid, origin, direction);
    const auto nearest = std::ranges::min_element(stretches, {}, [near](Stretch stretch) {
        return std::max(stretch.enter - near, near - stretch.leave);
    });
    return nearest == stretches.end() ? std::nullopt : std::optional(*nearest);
}

} // namespace

Slope platformBetween(const Ground& ground, glm::vec2 corner, glm::vec2 opposite, float height) {
    constexpr int steps = 8;
    const Point inwards = Point(glm::sign(opposite - corner)) * hair;
    const Point first = Point(corner) + inwards;
    const Point step = (Point(opposite) - inwards - first) / double{steps};
    double lowest = ground.heightAt(first);
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            lowest = std::min(lowest, ground.heightAt(first + step * Point(column, row)));
        }
    }
    const float top = static_cast<float>(lowest) + height;
    return {.polygon = rectangle(corner, opposite), .from = {corner, top}, .to = {opposite, top}};
}

Slope rampBetween(const Arena& arena, const Ground& ground, Point start, Point end, float width, float rise) {
    if (const auto up = rampOnto(platformAt(arena, ground, end), ground, start, end, width)) {
        return *up;
    }
    if (const auto down = rampOnto(platformAt(arena, ground, start), ground, end, start, width)) {
        return *down;
    }
    const auto base =
        static_cast<float>(ground.heightAt(start + (end - start) * (hair / lengthOf(end - start))));
    return {.polygon = band(start, end, width),
            .from = {start, base},
            .to = {end, std::max(base + rise, static_cast<float>(ground.heightAt(end)))}};
}

std::optional<Passage> passageThrough(const Region& solid, const EdgePlace& place, double width) {
    const Point along = (place.edge.b - place.edge.a) / lengthOf(place.edge.b - place.edge.a);
    const Point across = leftOf(along);
    const std::optional<Stretch> middle = stretchNear(solid, place.point, across, 0);
    if (!middle) {
        return std::nullopt;
    }
    // A curved wall reaches further at the passage's sides. A wall that branches off there is left alone.
    Stretch whole = *middle;
    for (const double side : {-0.5, 0.5}) {
        const Stretch flank = stretchNear(solid, place.point + along * (side * width), across,
                                          (middle->enter + middle->leave) / 2)
                                  .value_or(*middle);
        whole.enter =
            flank.enter > middle->enter - width / 2 ? std::min(whole.enter, flank.enter) : whole.enter;
        whole.leave =
            flank.leave < middle->leave + width / 2 ? std::max(whole.leave, flank.leave) : whole.leave;
    }
    return Passage{place.point + across * (whole.enter - hair), place.point + across * (whole.leave + hair)};
}

} // namespace throng::studio
