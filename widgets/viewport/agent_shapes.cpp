#include "widgets/viewport/agent_shapes.h"

#include <glm/vec2.hpp>

#include <cmath>
#include <numbers>

namespace throng::studio {
namespace {

// A horizontal slice through the figure.
struct Slice {
    float height;
    float radius;
    float lean;  // how far its centre is ahead of the feet
    float flare; // the upward part of its normals
    float brightness;
};

constexpr int figureSides = 6;

Vertex cornerOf(const Slice& slice, int side) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / figureSides;
    const glm::vec2 outward(std::cos(angle), std::sin(angle));
    return {{outward * slice.radius + glm::vec2(slice.lean, 0), slice.height},
            glm::normalize(glm::vec3(outward, slice.flare)),
            slice.brightness};
}

void addArm(Mesh& mesh, float y) {
    const glm::vec3 hand(2.3F, y * 0.8F, 3.1F);
    const glm::vec3 left(0.1F, y + 0.27F, 3.35F);
    const glm::vec3 right(0.1F, y - 0.27F, 3.35F);
    const glm::vec3 armpit(0.2F, y, 2.7F);
    addFacet(mesh, hand, left, right, 1.05F);
    addFacet(mesh, hand, armpit, left, 0.8F);
    addFacet(mesh, hand, right, armpit, 0.8F);
    addFacet(mesh, left, armpit, right, 0.8F);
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

Mesh figureShape() {
    constexpr Slice slices[] = {
        {.height = 0, .radius = 0.55F, .lean = 0, .flare = 0, .brightness = 0.4F},
        {.height = 3.1F, .radius = 0.85F, .lean = 0.1F, .flare = 0.3F, .brightness = 0.85F},
        {.height = 3.6F, .radius = 0.3F, .lean = 0.3F, .flare = 0.6F, .brightness = 0.7F},
        {.height = 4.4F, .radius = 0.58F, .lean = 0.5F, .flare = 0.4F, .brightness = 1.05F},
    };
    const Vertex crown{.position = {0.5F, 0, 4.85F}, .brightness = 1.15F};
    Mesh mesh;
    for (int side = 0; side < figureSides; ++side) {
        for (std::size_t level = 1; level < std::size(slices); ++level) {
            addQuad(mesh, cornerOf(slices[level - 1], side), cornerOf(slices[level - 1], side + 1),
                    cornerOf(slices[level], side + 1), cornerOf(slices[level], side));
        }
        const Slice& top = slices[std::size(slices) - 1];
        mesh.insert(mesh.end(), {cornerOf(top, side), cornerOf(top, side + 1), crown});
    }
    addArm(mesh, 0.7F);
    addArm(mesh, -0.7F);
    return mesh;
}

} // namespace throng::studio
