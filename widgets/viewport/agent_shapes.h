#pragma once

#include "widgets/viewport/mesh.h"

// In metres, for a body of the size below. A shape faces along x. A walker stands on the origin, and a
// swimmer is centred on it. The shaders tell the limbs apart by where they lie.
namespace throng::studio {

constexpr float shapeRadius = 0.25F;
constexpr float shapeHeight = 1.75F; // of a walker
constexpr float shapeLength = 1.25F; // of a swimmer

enum class Shape {
    Zombie,
    Brute,  // for leaders
    Person, // for the player, and for walkers that flee
    Wedge,  // four facets, for walkers that are small on screen or very many
    Marker, // it floats above a walker that must be easy to find
    Fish,
    Sliver, // as Wedge, for swimmers
};

constexpr std::size_t shapeCount = 7;

Mesh meshOf(Shape shape);

} // namespace throng::studio
