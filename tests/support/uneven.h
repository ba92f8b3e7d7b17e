#pragma once

#include "support/scenes.h"

namespace throng::test {

// Over the box, rising eastwards from the floor to `height`.
void addRamp(Scenario& scenario, float west, float south, float east, float north, float height);
void addPlatform(Scenario& scenario, Ring polygon, float height);
void addHill(Scenario& scenario, glm::vec2 centre, float radius, float height);

// As randomScenario(), with overlapping ramps, platforms and hills, at times a terrain, and any gaits.
Scenario randomUnevenScenario(unsigned seed);

// The ground's z by brute force. It shares no code with the product.
double referenceHeight(const Arena& arena, glm::dvec2 point);
// By central differences, so it means nothing on an edge.
glm::dvec2 referenceGradient(const Arena& arena, glm::dvec2 point);

} // namespace throng::test
