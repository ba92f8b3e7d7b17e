#pragma once

#include "model/arena.h"
#include "widgets/viewport/mesh.h"

namespace throng::studio {

// For each of a grid of places over the arena, the height below which it is in shade. That lets shadows fall
// on ground of any shape.
struct ShadeMap {
    explicit ShadeMap(const Bounds& bounds = {}, int placesAcross = 1);

    void add(const Mesh& shadowSheets);
    float spacing() const { return 1 / std::min(placesPerMetre.x, placesPerMetre.y); }

    glm::vec2 origin;
    glm::ivec2 size;
    glm::vec2 placesPerMetre;
    std::vector<float> heights; // row by row from the south, at the middles of the cells
};

} // namespace throng::studio
