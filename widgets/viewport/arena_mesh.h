#pragma once

#include "sim/walls/wall.h"
#include "widgets/viewport/mesh.h"

namespace throng::studio {

// Towards the sun, which stands in the south-west.
constexpr glm::vec3 sunDirection{-0.48F, -0.28F, 0.83F};

// What is drawn, sorted by how it is drawn. Surfaces may overlap: the highest is the one that shows.
struct ArenaMeshes {
    Mesh solids;  // obstacles, the sides of raised ground, and a kerb along solid edges
    Mesh shadows; // sheets that run down from the tops of walls with the sunlight; what is below is shaded
    Mesh slopes;
    Mesh land; // hills, or the terrain

    void append(const ArenaMeshes& other);
};

// The part of the plane where ground is drawn.
Box drawnArea(const Bounds& bounds);

// To be painted in order, with no depth test.
Mesh floorOf(const Bounds& bounds);
ArenaMeshes kerbOf(const Bounds& bounds);
// Its shadow reaches no lower than `lowestShade`.
ArenaMeshes meshesOf(const Obstacle& obstacle, float top, float lowestShade, const Bounds& bounds);

// The side of raised ground, under an edge that has the ground on its left. Along a solid edge of the arena,
// it carries the kerb.
void addSide(ArenaMeshes& meshes, glm::vec3 from, glm::vec3 to, const Bounds& bounds);
void addShadow(ArenaMeshes& meshes, glm::vec3 from, glm::vec3 to, float lowestShade, const Bounds& bounds);

// All but the floor, at once. ArenaParts keeps it up to date through edits.
ArenaMeshes meshesOf(const Arena& arena);

} // namespace throng::studio
