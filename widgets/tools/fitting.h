#pragma once

#include "sim/ground/ground.h"
#include "widgets/tools/shapes.h"

// New things that take their measure from what is already there.
namespace throng::studio {

// It stands on the lowest ground under it, so it stacks only on what carries all of it.
Slope platformBetween(const Ground& ground, glm::vec2 corner, glm::vec2 opposite, float height);

// It rises from the ground at `start`. Where one end lies on a platform that is higher than the other end,
// the ramp reaches that platform's top at its edge instead.
Slope rampBetween(const Arena& arena, const Ground& ground, Point start, Point end, float width, float rise);

struct Passage {
    Point from;
    Point to;
};

// Square to an edge of the solid, and right through what lies behind that edge.
std::optional<Passage> passageThrough(const Region& solid, const EdgePlace& place, double width);

} // namespace throng::studio
