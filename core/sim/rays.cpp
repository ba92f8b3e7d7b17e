#include "sim/rays.h"

namespace throng {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

// A part of a ray, as distances from its origin.
struct Interval {
    double enter = -endless;
    double leave = endless;
};

constexpr Interval nowhere{endless, -endless};

// Where a·t² − 2·b·t + c is not above 0.
Interval withinQuadratic(double a, double b, double c) {
    if (a == 0) {
        return c <= 0 ? Interval{} : nowhere;
    }
    const double squared = b * b - a * c;
    return squared < 0 ? nowhere : Interval{(b - std::sqrt(squared)) / a, (b + std::sqrt(squared)) / a};
}

double dot3(glm::dvec3 a, glm::dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// `offset` leads from the ray's origin to the agent.
Interval withinBody(const Behaviour& behaviour, glm::dvec3 offset, glm::dvec3 direction) {
    const double squaredRadius = double{behaviour.radius} * behaviour.radius;
    if (swims(behaviour.model)) {
        return withinQuadratic(1, dot3(offset, direction), dot3(offset, offset) - squaredRadius);
    }
    const Interval around =
        withinQuadratic(squaredLength(Point(direction)), dot(Point(offset), Point(direction)),
                        squaredLength(Point(offset)) - squaredRadius);
    const double head = offset.z + behaviour.bodyHeight();
    if (direction.z == 0) {
        return offset.z <= 0 && head >= 0 ? around : nowhere;
    }
    const double atFeet = offset.z / direction.z;
    const double atHead = head / direction.z;
    return {std::max(around.enter, std::min(atFeet, atHead)),
            std::min(around.leave, std::max(atFeet, atHead))};
}

bool isBehindGround(const Ground& ground, glm::dvec3 from, glm::dvec3 to) {
    constexpr double spacing = 0.05;
    constexpr double mostSamples = 100'000;
    const int pieces = 1 + static_cast<int>(std::min(lengthOf(Point(to - from)) / spacing, mostSamples));
    for (int piece = 1; piece < pieces && !ground.isFlat(); ++piece) {
        const glm::dvec3 point = from + (to - from) * (static_cast<double>(piece) / pieces);
        if (point.z < ground.heightAt(Point(point))) {
            return true;
        }
    }
    return false;
}

} // namespace

bool isBehindObstacle(const Walls& walls, glm::dvec3 from, glm::dvec3 to, NearWalls& near) {
    const Point line(to - from);
    walls.findObstacleEdges(Box::spanning(Point(from), Point(to)), near);
    return std::any_of(near.walls.begin(), near.walls.end(), [&](const Wall& wall) {
        const Point start = wall.a - Point(from);
        const double sine = cross(line, wall.b - wall.a);
        if (sine == 0 || cross(line, start) * cross(line, wall.b - Point(from)) > 0) {
            return false;
        }
        const double share = cross(start, wall.b - wall.a) / sine;
        return share >= 0 && share <= 1 && from.z + (to.z - from.z) * share < wall.top;
    });
}

std::optional<BodyHit> firstBodyAlong(const WorldState& state, const Surroundings& around, glm::dvec3 origin,
                                      glm::dvec3 direction, NearWalls& near) {
    const double length = std::sqrt(dot3(direction, direction));
    if (!(length > 0 && length < endless)) {
        return std::nullopt;
    }
    direction /= length;
    const AgentTable& agents = state.agents;
    std::optional<BodyHit> first;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const glm::dvec3 offset = glm::dvec3(agents.x[i], agents.y[i], agents.z[i]) - origin;
        const auto [enter, leave] =
            withinBody(state.scenario.species[agents.species[i]].behaviour, offset, direction);
        // A body that holds the origin counts only if more of it lies ahead than behind.
        if (!(enter <= leave && enter + leave >= 0)) {
            continue;
        }
        const double distance = std::max(enter, 0.0);
        if (!first ||
            std::pair(distance, agents.id[i]) < std::pair(first->distance, agents.id[first->index])) {
            first = {i, distance};
        }
    }
    if (!first) {
        return std::nullopt;
    }
    const glm::dvec3 end = origin + direction * first->distance;
    const bool covered =
        isBehindObstacle(around.walls, origin, end, near) || isBehindGround(around.ground, origin, end);
    return covered ? std::nullopt : first;
}

} // namespace throng
