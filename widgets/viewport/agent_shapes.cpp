#include "widgets/viewport/agent_shapes.h"

#include <array>

namespace throng::studio {
namespace {

using glm::vec3;

constexpr float glowing = -1; // as a brightness: the shader paints it red, whatever the light

// Whichever way round its corners come, it faces away from `inside`.
void addOutward(Mesh& mesh, vec3 inside, vec3 a, vec3 b, vec3 c, float brightness) {
    const bool outward = glm::dot(glm::cross(b - a, c - a), a - inside) > 0;
    addFacet(mesh, a, outward ? b : c, outward ? c : b, brightness);
}

void addFin(Mesh& mesh, vec3 a, vec3 b, vec3 c, float brightness) {
    addFacet(mesh, a, b, c, brightness);
    addFacet(mesh, a, c, b, brightness);
}

using Slice = std::vector<vec3>;

vec3 centreOf(const Slice& slice) {
    vec3 sum(0);
    for (const vec3 corner : slice) {
        sum += corner;
    }
    return sum / static_cast<float>(slice.size());
}

void addCone(Mesh& mesh, const Slice& base, vec3 tip, float brightness) {
    for (std::size_t i = 0; i < base.size(); ++i) {
        addOutward(mesh, centreOf(base), base[i], base[(i + 1) % base.size()], tip, brightness);
    }
}

void addTube(Mesh& mesh, const Slice& from, const Slice& to, float brightness) {
    const vec3 inside = (centreOf(from) + centreOf(to)) / 2.0F;
    for (std::size_t i = 0; i < from.size(); ++i) {
        const std::size_t next = (i + 1) % from.size();
        addOutward(mesh, inside, from[i], from[next], to[next], brightness);
        addOutward(mesh, inside, from[i], to[next], to[i], brightness);
    }
}

// Level, with a corner ahead.
Slice triangle(vec3 centre, float size) {
    return {centre + vec3(size, 0, 0), centre + vec3(-0.6F, 0.9F, 0) * size,
            centre + vec3(-0.6F, -0.9F, 0) * size};
}

// Across a limb that points ahead, with a corner below.
Slice upright(vec3 centre, float size) {
    return {centre - vec3(0, 0, size), centre + vec3(0, 0.9F, 0.6F) * size,
            centre + vec3(0, -0.9F, 0.6F) * size};
}

// Level, by half its depth and half its width.
Slice rectangle(vec3 centre, float depth, float width) {
    return {centre + vec3(depth, width, 0), centre + vec3(-depth, width, 0), centre + vec3(-depth, -width, 0),
            centre + vec3(depth, -width, 0)};
}

// Across a fish, by half its width and half its height.
Slice diamond(float x, float width, float height) {
    return {{x, 0, height}, {x, width, 0}, {x, 0, -height}, {x, -width, 0}};
}

struct Build {
    float shoulders; // half their width
    float limbs;     // their thickness
    float stoop;     // how far the shoulders are ahead of the hips
    float neck;      // its height
    float headTilt;  // sideways
    float eyes;      // their brightness
};

vec3 headOf(const Build& build) {
    return {1.7F * build.stoop, build.headTilt, build.neck + 0.2F};
}

// All but the arms. The legs lie below 0.8 m, and wholly to one side.
Mesh trunkOf(const Build& build) {
    Mesh mesh;
    for (const float side : {-1.0F, 1.0F}) {
        const float y = side * (0.015F + build.limbs);
        const Slice knee = triangle({0.04F, y, 0.45F}, 0.8F * build.limbs);
        addTube(mesh, triangle({0, y, 0.9F}, build.limbs), knee, 0.5F);
        addCone(mesh, knee, {0, y, -0.1F}, 0.42F);
        addFacet(mesh, {0.19F, y, 0.01F}, {-0.04F, y + 0.06F, 0.07F}, {-0.04F, y - 0.06F, 0.07F}, 0.35F);
    }
    const Slice shoulders =
        rectangle({build.stoop, 0, build.neck - 0.06F}, 0.55F * build.shoulders, build.shoulders);
    addTube(mesh, rectangle({0, 0, 0.82F}, build.limbs, 2 * build.limbs), shoulders, 0.78F);
    addCone(mesh, shoulders, {build.stoop, 0, build.neck + 0.06F}, 0.9F);

    const vec3 head = headOf(build);
    const Slice brow = rectangle(head, 0.11F, 0.1F);
    addTube(mesh, rectangle({head.x + 0.02F, build.headTilt / 3, build.neck - 0.02F}, 0.07F, 0.055F), brow,
            1.1F);
    addCone(mesh, brow, head + vec3(-0.02F, build.headTilt / 3, 0.08F), 1.15F);
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 eye = head + vec3(0.112F, side * 0.045F - build.headTilt / 6, -0.05F);
        addOutward(mesh, head, eye + vec3(0, side * 0.035F, 0.02F), eye - vec3(0, side * 0.03F, 0),
                   eye + vec3(0, side * 0.015F, -0.03F), build.eyes);
    }
    return mesh;
}

// It lies more than 0.33 m ahead from the elbow on.
void addReachingArm(Mesh& mesh, const Build& build, float side, float droop) {
    const vec3 shoulder(build.stoop, side * build.shoulders, build.neck - 0.13F);
    const Slice elbow = upright(shoulder + vec3(0.3F, side * 0.03F, -0.08F - droop), 0.6F * build.limbs);
    addCone(mesh, elbow, shoulder + vec3(-0.22F, 0, 0.06F), 0.8F);
    addCone(mesh, elbow, shoulder + vec3(0.68F, side * -0.05F, -0.04F - 2 * droop), 1.1F);
}

Mesh zombie() {
    constexpr Build build{.shoulders = 0.2F,
                          .limbs = 0.085F,
                          .stoop = 0.13F,
                          .neck = 1.46F,
                          .headTilt = 0.06F,
                          .eyes = glowing};
    Mesh mesh = trunkOf(build);
    addReachingArm(mesh, build, 1, 0);
    addReachingArm(mesh, build, -1, 0.06F);
    return mesh;
}

Mesh brute() {
    constexpr Build build{
        .shoulders = 0.3F, .limbs = 0.115F, .stoop = 0.14F, .neck = 1.48F, .headTilt = 0, .eyes = glowing};
    Mesh mesh = trunkOf(build);
    for (const float side : {-1.0F, 1.0F}) {
        addReachingArm(mesh, build, side, 0.1F);
        const vec3 temple = headOf(build) + vec3(0, side * 0.07F, 0);
        addCone(mesh, triangle(temple, 0.05F), temple + vec3(0.03F, side * 0.13F, 0.26F), 1.4F);
    }
    return mesh;
}

// Its arms hang more than 0.21 m to the side.
Mesh person() {
    constexpr Build build{
        .shoulders = 0.2F, .limbs = 0.085F, .stoop = 0, .neck = 1.47F, .headTilt = 0, .eyes = 0.1F};
    Mesh mesh = trunkOf(build);
    for (const float side : {-1.0F, 1.0F}) {
        const Slice elbow = triangle({-0.02F, side * 0.27F, 1.18F}, 0.055F);
        addCone(mesh, elbow, {0, side * 0.215F, 1.46F}, 0.8F);
        addCone(mesh, elbow, {0.1F, side * 0.27F, 0.82F}, 1.1F);
    }
    return mesh;
}

// From above it is an arrowhead, and from the side someone standing.
Mesh wedge() {
    const Slice top{{0.45F, 0, 1.25F}, {-0.22F, 0.27F, 1.45F}, {-0.22F, -0.27F, 1.45F}};
    Mesh mesh;
    addCone(mesh, top, {0, 0, -0.3F}, 0.72F);
    addFacet(mesh, top[0], top[1], top[2], 1);
    return mesh;
}

Mesh marker() {
    const Slice rim = rectangle({0, 0, 2.75F}, 0.17F, 0.17F);
    Mesh mesh;
    addCone(mesh, rim, {0, 0, 2.25F}, 1.3F);
    addCone(mesh, rim, {0, 0, 2.9F}, 1.3F);
    return mesh;
}

Mesh fish() {
    const Slice gills = diamond(0.3F, 0.105F, 0.16F);
    const Slice waist = diamond(-0.08F, 0.085F, 0.14F);
    const vec3 tailRoot(-0.46F, 0, 0);
    Mesh mesh;
    addCone(mesh, gills, {0.6F, 0, -0.02F}, 1.1F);
    addTube(mesh, gills, waist, 1);
    addCone(mesh, waist, tailRoot, 0.92F);
    // A dark back and a pale belly.
    for (Vertex& vertex : mesh) {
        vertex.brightness *= 1 - 1.5F * vertex.position.z;
    }
    const vec3 fork(-0.52F, 0, 0);
    addFin(mesh, {-0.38F, 0, 0}, {-0.66F, 0, 0.24F}, fork, 0.85F);
    addFin(mesh, {-0.38F, 0, 0}, {-0.63F, 0, -0.19F}, fork, 0.85F);
    addFin(mesh, {0.24F, 0, 0.14F}, {-0.02F, 0, 0.33F}, {0, 0, 0.13F}, 0.75F);
    for (const float side : {-1.0F, 1.0F}) {
        addFin(mesh, {0.3F, side * 0.08F, -0.03F}, {0.06F, side * 0.28F, -0.1F},
               {0.14F, side * 0.07F, -0.03F}, 0.8F);
    }
    return mesh;
}

Mesh sliver() {
    const Slice back{{0.55F, 0, 0.1F}, {0.2F, 0.16F, -0.12F}, {0.2F, -0.16F, -0.12F}};
    Mesh mesh;
    addCone(mesh, back, {-0.7F, 0, 0.05F}, 1);
    addOutward(mesh, vec3(0), back[0], back[1], back[2], 1.1F);
    return mesh;
}

} // namespace

Mesh meshOf(Shape shape) {
    constexpr std::array<Mesh (*)(), shapeCount> makers{zombie, brute, person, wedge, marker, fish, sliver};
    return makers[static_cast<std::size_t>(shape)]();
}

} // namespace throng::studio
