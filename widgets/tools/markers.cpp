#include "widgets/tools/markers.h"

#include "model/input_error.h"
#include "sim/walls/free_place.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/tank.h"

namespace throng::studio {
namespace {

constexpr QRgb playerColour = 0xffffe9b0;
constexpr QRgb targetColour = 0xffff8fb1;
constexpr QRgb tankColour = 0x508fc8f0;

// A route may have far more points than a picture has time for.
constexpr std::size_t mostDrawnLegs = 2'000;

glm::vec3 onGround(const Ground& ground, Point point) {
    return {point, ground.heightAt(point)};
}

void drawStart(Sketch& sketch, const std::vector<glm::vec3>& spine, const Pen& pen) {
    constexpr int corners = 20;
    sketch.ringOnGround(circle(spine.front(), 0.6F, corners), pen);
    sketch.line(spine.front(), spine.back(), pen);
    sketch.line(spine.back(), spine.back(), {pen.colour, 6 + pen.width});
}

void drawLeg(Sketch& sketch, const Ground& ground, Point from, Point to, const Pen& pen) {
    constexpr double arrow = 0.45; // metres
    sketch.lineOnGround(from, to, pen);
    if (const double length = lengthOf(to - from); length > 4 * arrow) {
        const Point back = (from - to) * (arrow / length);
        const Point tip = (from + to - back) / 2.0;
        for (const double side : {-0.7, 0.7}) {
            sketch.line(onGround(ground, tip), onGround(ground, tip + back + leftOf(back) * side), pen);
        }
    }
}

void drawRoute(Sketch& sketch, const Ground& ground, const Player& player, const Pen& pen) {
    const Ring& route = player.route;
    sketch.lineOnGround(Point(player.position), route.front(), {pen.colour, 1, true});
    const std::size_t legs = std::min(route.size() - (player.loop ? 0 : 1), mostDrawnLegs);
    for (std::size_t leg = 0; leg < legs; ++leg) {
        drawLeg(sketch, ground, route[leg], route[(leg + 1) % route.size()], pen);
    }
    for (const Point end : {route.front(), route.back()}) {
        sketch.line(onGround(ground, end), onGround(ground, end), {pen.colour, 3 + pen.width});
    }
}

void drawTarget(Sketch& sketch, const Ground& ground, glm::vec3 target, const Pen& pen) {
    const glm::vec3 below = onGround(ground, Point(target));
    sketch.line(below, target, {pen.colour, 1, true});
    sketch.line(below, below, {pen.colour, 4});
    sketch.line(target, target, {pen.colour, 13 + pen.width});
    sketch.line(target, target, {colours::canvas, 10});
    sketch.line(target, target, {pen.colour, 4});
}

void drawTank(Sketch& sketch, const Bounds& bounds) {
    const Pen pen{tankColour, 1.2F};
    const Ring corners = rectangle(bounds.min, bounds.max);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const glm::vec3 top(corners[corner], bounds.max.z);
        sketch.line(top, {corners[corner], bounds.min.z}, pen);
        sketch.line(top, {corners[(corner + 1) % corners.size()], bounds.max.z}, pen);
    }
}

} // namespace

// At the floor's height, so that the ground carries it wherever it is moved.
void placePlayer(Scenario& scenario, Point place) {
    (scenario.player ? *scenario.player : scenario.player.emplace()).position = {place,
                                                                                 scenario.arena.bounds.min.z};
}

void placeTarget(Scenario& scenario, const Ground& ground, Point place) {
    const double halfway = (ground.heightAt(place) + scenario.arena.bounds.max.z) / 2;
    scenario.target = glm::vec3(place, scenario.target ? scenario.target->z : std::round(halfway * 4) / 4);
}

void setRoute(Scenario& scenario, const Ring& points, bool loop) {
    if (!scenario.player) {
        placePlayer(scenario, points.front());
    }
    scenario.player->route = points;
    scenario.player->loop = loop;
}

void addPlayerAtFreePlace(Scenario& scenario) {
    constexpr float elbowRoom = 1.5F;
    constexpr double viewingDistance = 20;
    const Box floor = throng::boxOf(scenario.arena.bounds);
    Point wanted = centreOf(floor);
    if (isTank(scenario)) {
        // To the west, since a player starts facing east.
        wanted.x -= std::min(0.45 * (floor.max.x - floor.min.x), viewingDistance);
    }
    const Walls walls(scenario.arena);
    for (const float radius : {elbowRoom, Player().radius}) {
        if (const auto place = PlaceFinder(walls).nearest(wanted, radius)) {
            placePlayer(scenario, *place);
            return;
        }
    }
    throw InputError("The arena has no room for a player");
}

std::vector<glm::vec3> spineOf(const Scenario& scenario, const Ground& ground, Item marker) {
    std::vector<glm::vec3> spine;
    if (marker == targetItem && scenario.target) {
        spine = {*scenario.target};
    } else if (marker == playerItem && scenario.player) {
        const glm::vec3 foot = onGround(ground, Point(scenario.player->position));
        spine = {foot, foot + glm::vec3(0, 0, scenario.player->eyeHeight + 1)};
    } else if (marker == routeItem && scenario.player) {
        for (const glm::vec2 point : scenario.player->route) {
            spine.push_back(onGround(ground, point));
        }
        if (scenario.player->loop && !spine.empty()) {
            spine.push_back(spine.front());
        }
    }
    return spine;
}

void drawMarker(Sketch& sketch, const Scenario& scenario, const Ground& ground, Item marker, const Pen& pen) {
    if (marker == playerItem) {
        drawStart(sketch, spineOf(scenario, ground, marker), pen);
    } else if (marker == routeItem) {
        drawRoute(sketch, ground, *scenario.player, pen);
    } else {
        drawTarget(sketch, ground, *scenario.target, pen);
    }
}

void drawMarkers(Sketch& sketch, const Scenario& scenario, const Ground& ground) {
    if (isTank(scenario)) {
        drawTank(sketch, scenario.arena.bounds);
    }
    for (const Item marker : markersOf(scenario)) {
        const QRgb colour = marker == targetItem ? targetColour : playerColour;
        // The route is long, and shows through buildings.
        drawMarker(sketch, scenario, ground, marker,
                   marker == routeItem ? Pen{colour}.faded() : Pen{colour, 1.2F});
    }
}

} // namespace throng::studio
