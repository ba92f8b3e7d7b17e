#pragma once

#include "model/scenario.h"
#include "sim/surroundings.h"
#include "sim/walls/nearest_points.h"

namespace throng {

// What ground a species can walk.
struct Gait {
    Gait(float bodyRadius, float maxStep, float maxSlope)
        : radius(bodyRadius), step(maxStep + 1e-4), steepest(gradientLimit(maxSlope)) {}
    explicit Gait(const Behaviour& behaviour)
        : Gait(behaviour.radius, behaviour.maxStep, behaviour.maxSlope) {}

    bool isSteep(const GroundSample& sample) const {
        return squaredLength(sample.gradient) > steepest * steepest;
    }
    // `sample` is the ground at `place`. A steep stretch that is no higher than a step is just a step.
    bool canWalk(const Ground& ground, Point place, const GroundSample& sample) const {
        return !isSteep(sample) || isMereStep(ground, place, sample);
    }
    bool isMereStep(const Ground& ground, Point place, const GroundSample& sample) const;

    float radius;
    double step;     // a hair more than max_step, so that rounding cannot bar a step of just that height
    double steepest; // rise over run
};

// Kept between look-ups so that they need not allocate.
struct NearCliffs {
    std::vector<Cliff> cliffs;
    std::vector<Wall> barriers;
};

// The ground around one walker at a time: what carries it, and what is a wall to it.
struct Footing {
    // Finds the cliffs that the next two functions go by.
    void lookAround(Point place, double reach) const;
    // The parts of the cliffs that face `place` and are too high for feet that can be lifted to `reachable`.
    std::vector<Wall>& barriersFor(Point place, double reachable) const;
    // The ground, or over a gap that is narrower than the body, the gap's lower rim if that is `reachable`
    // or the gap a mere crack.
    GroundSample supportAt(Point place, double reachable) const;

    // The ground is walkable there, and no cliff is in the body's way.
    bool canStandAt(Point place) const;
    // The push of obstacle avoidance: away from walls, and from cliffs and steep ground that rise above it.
    // No wall is nearer than `clearance`, which it may renew.
    Point repulsionAt(glm::vec3 feet, double range, float& clearance, NearestPoints& nearest) const;

    const Surroundings& around;
    Gait gait;
    NearWalls& nearWalls;
    NearCliffs& near;
};

} // namespace throng
