#pragma once

#include "widgets/tools/sketch.h"

// The player's start, its route and the fish's target, as the editor places and draws them.
namespace throng::studio {

// These make the marker if the level has none yet.
void placePlayer(Scenario& scenario, Point place);
// A new target floats halfway between the ground and the arena's top; an old one keeps its height.
void placeTarget(Scenario& scenario, const Ground& ground, Point place);
// A level with no player gets one at the first point.
void setRoute(Scenario& scenario, const Ring& points, bool loop);

// Near the middle of the arena, or to one side where fish would be overhead.
// Throws InputError if there is no room anywhere.
void addPlayerAtFreePlace(Scenario& scenario);

// Where the marker is grabbed: a line through these points, or the one point. Empty if the level lacks it.
std::vector<glm::vec3> spineOf(const Scenario& scenario, const Ground& ground, Item marker);

void drawMarker(Sketch& sketch, const Scenario& scenario, const Ground& ground, Item marker, const Pen& pen);
// All the markers in their own colours, and the tank if anything swims in it.
void drawMarkers(Sketch& sketch, const Scenario& scenario, const Ground& ground);

} // namespace throng::studio
