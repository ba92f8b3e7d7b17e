#pragma once

#include "widgets/viewport/mesh.h"

// In body radii. An agent stands on the origin and faces along x.
namespace throng::studio {

constexpr float agentHeight = 5;

// Three facets, for agents that are small on screen or very many.
Mesh dartShape();
// A figure that reaches out the way it heads.
Mesh figureShape();

} // namespace throng::studio
