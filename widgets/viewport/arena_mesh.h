#pragma once

#include "model/arena.h"
#include "widgets/viewport/mesh.h"

namespace throng::studio {

// Towards the sun, which stands in the south-west.
constexpr glm::vec3 sunDirection{-0.48F, -0.28F, 0.83F};

struct ArenaMeshes {
    Mesh solids; // obstacles, and a kerb along solid edges
    Mesh ground; // the floor and then the shadows on it, to be painted in that order
};

ArenaMeshes meshesOf(const Arena& arena);

} // namespace throng::studio
