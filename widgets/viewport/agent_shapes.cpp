#include "widgets/viewport/agent_shapes.h"

#include <cmath>
#include <numbers>

namespace throng::studio {
namespace {

// A horizontal slice through the pawn.
struct Slice {
    float height;
    float radius;
    float lean;  // how far its centre is ahead of the feet
    float prow;  // how far its front corner juts out
    float flare; // the upward part of its normals
    float brightness;
};

constexpr int pawnSides = 6;

Vertex cornerOf(const Slice& slice, int side) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / pawnSides;
    const glm::vec2 outward(std::cos(angle), std::sin(angle));
    const float ahead = slice.lean + (side % pawnSides == 0 ? slice.prow : 0);
    return {{outward * slice.radius + glm::vec2(ahead, 0), slice.height},
            glm::normalize(glm::vec3(outward, slice.flare)),
            slice.brightness};
}

} // namespace

Mesh dartShape() {
    const glm::vec3 nose(1.7F, 0, 0.4F);
    const glm::vec3 left(-1.1F, 1, 0);
    const glm::vec3 right(-1.1F, -1, 0);
    const glm::vec3 peak(-0.5F, 0, 1.5F);
    Mesh mesh;
    addFacet(mesh, nose, left, peak);
    addFacet(mesh, nose, peak, right);
    addFacet(mesh, left, right, peak, 0.7F);
    return mesh;
}

Mesh pawnShape() {
    constexpr Slice slices[] = {
        {.height = 0, .radius = 1, .lean = 0, .prow = 0.9F, .flare = 0.5F, .brightness = 0.62F},
        {.height = 3.1F, .radius = 0.42F, .lean = 0.25F, .prow = 0, .flare = 0.3F, .brightness = 0.9F},
        {.height = 3.7F, .radius = 0.68F, .lean = 0.4F, .prow = 0.1F, .flare = -0.1F, .brightness = 1},
        {.height = 4.4F, .radius = 0.5F, .lean = 0.45F, .prow = 0, .flare = 1, .brightness = 1.05F},
    };
    const Vertex crown{.position = {0.45F, 0, 4.7F}, .brightness = 1.1F};
    Mesh mesh;
    for (int side = 0; side < pawnSides; ++side) {
        for (std::size_t level = 1; level < std::size(slices); ++level) {
            addQuad(mesh, cornerOf(slices[level - 1], side), cornerOf(slices[level - 1], side + 1),
                    cornerOf(slices[level], side + 1), cornerOf(slices[level], side));
        }
        const Slice& top = slices[std::size(slices) - 1];
        mesh.insert(mesh.end(), {cornerOf(top, side), cornerOf(top, side + 1), crown});
    }
    return mesh;
}

} // namespace throng::studio
