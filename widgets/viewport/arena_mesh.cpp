#include "widgets/viewport/arena_mesh.h"

#include "meshes/clipping.h"
#include "meshes/shapes.h"
#include "meshes/tessellation.h"

#include <algorithm>

namespace throng::studio {
namespace {

constexpr float wallFootBrightness = 0.72F;
constexpr float shadowBrightness = 0.66F;
constexpr float outskirtsBrightness = 0.72F;
// Even all over, so that sides in one plane cannot flicker against each other.
constexpr float sideBrightness = 0.78F;

struct Kerb {
    explicit Kerb(const Bounds& bounds)
        : width(std::max(bounds.size().x, bounds.size().y) / 250), height(std::min(width * 1.5F, 1.0F)) {}

    float width;
    float height;
};

Ring rectangle(glm::vec2 min, glm::vec2 max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

glm::vec3 rightOf(glm::vec2 from, glm::vec2 to) {
    return glm::normalize(glm::vec3(to.y - from.y, from.x - to.x, 0));
}

// Higher roofs are lighter, so that they stand apart from lower ones behind them.
float roofBrightness(float height) {
    return 0.85F + 0.04F * std::min(height, 10.0F);
}

void addFloor(Mesh& mesh, const Box& box, float z, float brightness) {
    const Ring corners = rectangle(box.min, box.max);
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        mesh.push_back({.position = {corners[corner], z}, .brightness = brightness});
    }
}

// It faces to the right of the line from `from` to `to`, which is its top.
void addWall(Mesh& mesh, glm::vec3 from, glm::vec3 to, float foot, float footBrightness, float brightness) {
    const glm::vec3 normal = rightOf(from, to);
    addQuad(mesh, {{from.x, from.y, foot}, normal, footBrightness},
            {{to.x, to.y, foot}, normal, footBrightness}, {to, normal, brightness},
            {from, normal, brightness});
}

void addPrism(ArenaMeshes& meshes, const std::vector<Ring>& rings, float top, float height, float lowestShade,
              const Bounds& bounds) {
    for (const glm::vec2 corner : trianglesOf(rings)) {
        meshes.solids.push_back({.position = {corner, top}, .brightness = roofBrightness(height)});
    }
    for (const Ring& ring : outlineOf(rings)) {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const glm::vec3 from(ring[index], top);
            const glm::vec3 to(ring[(index + 1) % ring.size()], top);
            if (from != to) {
                addWall(meshes.solids, from, to, bounds.min.z, wallFootBrightness, 1);
                addShadow(meshes, from, to, lowestShade, bounds);
            }
        }
    }
}

bool isOnEdge(glm::vec3 point, int axis, const Bounds& bounds) {
    return point[axis] == bounds.min[axis] || point[axis] == bounds.max[axis];
}

// It stands on the kerb that runs round the floor.
void addRaisedKerb(Mesh& mesh, glm::vec3 from, glm::vec3 to, const Bounds& bounds) {
    const Kerb kerb(bounds);
    const glm::vec3 outward = rightOf(from, to) * kerb.width;
    const glm::vec3 onward(-outward.y, outward.x, 0);
    const auto mitre = [&](glm::vec3 end) {
        return isOnEdge(end, 0, bounds) && isOnEdge(end, 1, bounds) ? onward : glm::vec3(0);
    };
    const glm::vec3 up(0, 0, kerb.height);
    const glm::vec3 tops[] = {from + up, from + up + outward - mitre(from), to + up + outward + mitre(to),
                              to + up};
    const auto roof = [&](int corner) {
        return Vertex{.position = tops[corner], .brightness = roofBrightness(kerb.height)};
    };
    addQuad(mesh, roof(0), roof(1), roof(2), roof(3));
    for (int corner = 0; corner < 4; ++corner) {
        addWall(mesh, tops[corner], tops[(corner + 1) % 4], bounds.min.z + kerb.height, sideBrightness,
                sideBrightness);
    }
}

} // namespace

void ArenaMeshes::append(const ArenaMeshes& other) {
    for (Mesh ArenaMeshes::*const mesh :
         {&ArenaMeshes::solids, &ArenaMeshes::shadows, &ArenaMeshes::slopes, &ArenaMeshes::land}) {
        (this->*mesh).insert((this->*mesh).end(), (other.*mesh).begin(), (other.*mesh).end());
    }
}

Box drawnArea(const Bounds& bounds) {
    const float outskirts = 20 * std::max(bounds.size().x, bounds.size().y);
    return boxOf(bounds).grown(bounds.edges == Edges::Open ? outskirts : 0);
}

Mesh floorOf(const Bounds& bounds) {
    Mesh floor;
    if (bounds.edges == Edges::Open) {
        addFloor(floor, drawnArea(bounds), bounds.min.z, outskirtsBrightness);
    }
    addFloor(floor, boxOf(bounds), bounds.min.z, 1);
    return floor;
}

ArenaMeshes kerbOf(const Bounds& bounds) {
    ArenaMeshes meshes;
    if (bounds.edges == Edges::Solid) {
        const Kerb kerb(bounds);
        const glm::vec2 min(bounds.min);
        const glm::vec2 max(bounds.max);
        addPrism(meshes, {rectangle(min - kerb.width, max + kerb.width), rectangle(min, max)},
                 bounds.min.z + kerb.height, kerb.height, bounds.min.z, bounds);
    }
    return meshes;
}

ArenaMeshes meshesOf(const Obstacle& obstacle, float top, float lowestShade, const Bounds& bounds) {
    ArenaMeshes meshes;
    for (const std::vector<Ring>& rings : footprintsOf(obstacle, bounds)) {
        addPrism(meshes, rings, top, obstacle.height, lowestShade, bounds);
    }
    return meshes;
}

void addSide(ArenaMeshes& meshes, glm::vec3 from, glm::vec3 to, const Bounds& bounds) {
    if (std::max(from.z, to.z) <= bounds.min.z || glm::vec2(from) == glm::vec2(to)) {
        return;
    }
    const auto runsAlongEdge = [&](int axis) {
        return from[axis] == to[axis] && isOnEdge(from, axis, bounds);
    };
    if (bounds.edges == Edges::Solid && (runsAlongEdge(0) || runsAlongEdge(1))) {
        addRaisedKerb(meshes.solids, from, to, bounds);
    } else {
        addWall(meshes.solids, from, to, bounds.min.z, sideBrightness, sideBrightness);
    }
}

void addShadow(ArenaMeshes& meshes, glm::vec3 from, glm::vec3 to, float lowestShade, const Bounds& bounds) {
    if (std::max(from.z, to.z) <= lowestShade || glm::dot(rightOf(from, to), sunDirection) >= 0) {
        return;
    }
    const auto cast = [&](glm::vec3 top) {
        return top - sunDirection * (std::max(top.z - lowestShade, 0.0F) / sunDirection.z);
    };
    const std::vector<glm::vec3> sheet = clippedToBounds<glm::vec3>({from, cast(from), cast(to), to}, bounds);
    for (std::size_t index = 2; index < sheet.size(); ++index) {
        for (const glm::vec3 corner : {sheet[0], sheet[index - 1], sheet[index]}) {
            meshes.shadows.push_back({.position = corner, .brightness = shadowBrightness});
        }
    }
}

} // namespace throng::studio
