#include "widgets/viewport/arena_mesh.h"

#include "widgets/viewport/tessellation.h"

#include <glm/common.hpp>

#include <algorithm>

namespace throng::studio {
namespace {

constexpr float wallFootBrightness = 0.72F;
constexpr float shadowBrightness = 0.66F;
constexpr float outskirtsBrightness = 0.72F;

Ring rectangle(glm::vec2 min, glm::vec2 max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

// The part of the ring where `side * (point[axis] - limit)` is not negative.
Ring clipToHalfPlane(const Ring& ring, int axis, float limit, float side) {
    Ring kept;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const glm::vec2 from = ring[index];
        const glm::vec2 to = ring[(index + 1) % ring.size()];
        const bool fromInside = side * (from[axis] - limit) >= 0;
        const bool toInside = side * (to[axis] - limit) >= 0;
        if (fromInside) {
            kept.push_back(from);
        }
        if (fromInside != toInside) {
            kept.push_back(glm::mix(from, to, (limit - from[axis]) / (to[axis] - from[axis])));
            kept.back()[axis] = limit;
        }
    }
    return kept;
}

Ring clipToBounds(Ring ring, const Bounds& bounds) {
    for (const int axis : {0, 1}) {
        ring = clipToHalfPlane(clipToHalfPlane(ring, axis, bounds.min[axis], 1), axis, bounds.max[axis], -1);
    }
    return ring;
}

// One region for each tile of the repeating plane that the rings reach, moved back into the arena.
std::vector<std::vector<Ring>> wrappedPieces(const std::vector<Ring>& rings, const Bounds& bounds) {
    constexpr int mostTilesAcross = 8;
    const glm::vec2 size(bounds.size());
    const auto tileOf = [&](glm::vec2 point) {
        return glm::ivec2(glm::floor((point - glm::vec2(bounds.min)) / size));
    };
    glm::ivec2 first = tileOf(rings.front().front());
    glm::ivec2 last = first;
    for (const glm::vec2 corner : rings.front()) {
        first = glm::min(first, tileOf(corner));
        last = glm::max(last, tileOf(corner));
    }
    last = glm::min(last, first + mostTilesAcross - 1);

    std::vector<std::vector<Ring>> pieces;
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            for (Ring& ring : pieces.emplace_back(rings)) {
                for (glm::vec2& corner : ring) {
                    corner -= glm::vec2(column, row) * size;
                }
                ring = clipToBounds(std::move(ring), bounds);
            }
        }
    }
    return pieces;
}

void addFloor(Mesh& mesh, const Ring& convex, float z, float brightness) {
    for (std::size_t index = 2; index < convex.size(); ++index) {
        for (const glm::vec2 corner : {convex[0], convex[index - 1], convex[index]}) {
            mesh.push_back({.position = {corner, z}, .brightness = brightness});
        }
    }
}

void addWall(ArenaMeshes& meshes, glm::vec2 from, glm::vec2 to, float height, const Bounds& bounds) {
    const float foot = bounds.min.z;
    const glm::vec3 normal = glm::normalize(glm::vec3(to.y - from.y, from.x - to.x, 0));
    addQuad(meshes.solids, {{from, foot}, normal, wallFootBrightness},
            {{to, foot}, normal, wallFootBrightness}, {{to, foot + height}, normal},
            {{from, foot + height}, normal});

    if (glm::dot(normal, sunDirection) < 0) {
        const glm::vec2 reach = glm::vec2(sunDirection) * (-height / sunDirection.z);
        addFloor(meshes.ground, clipToBounds({from, from + reach, to + reach, to}, bounds), foot,
                 shadowBrightness);
    }
}

void addPrism(ArenaMeshes& meshes, const std::vector<Ring>& rings, float height, const Bounds& bounds) {
    // Higher roofs are lighter, so that they stand apart from lower ones behind them.
    const float roofBrightness = 0.85F + 0.04F * std::min(height, 10.0F);
    for (const glm::vec2 corner : trianglesOf(rings)) {
        meshes.solids.push_back({.position = {corner, bounds.min.z + height}, .brightness = roofBrightness});
    }
    for (const Ring& ring : outlineOf(rings)) {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const glm::vec2 next = ring[(index + 1) % ring.size()];
            if (ring[index] != next) {
                addWall(meshes, ring[index], next, height, bounds);
            }
        }
    }
}

} // namespace

ArenaMeshes meshesOf(const Arena& arena) {
    const Bounds& bounds = arena.bounds;
    const glm::vec2 min(bounds.min);
    const glm::vec2 max(bounds.max);
    const float span = std::max(bounds.size().x, bounds.size().y);

    ArenaMeshes meshes;
    if (bounds.edges == Edges::Open) {
        addFloor(meshes.ground, rectangle(min - 20 * span, max + 20 * span), bounds.min.z,
                 outskirtsBrightness);
    }
    addFloor(meshes.ground, rectangle(min, max), bounds.min.z, 1);
    if (bounds.edges == Edges::Solid) {
        const float kerb = span / 250;
        addPrism(meshes, {rectangle(min - kerb, max + kerb), rectangle(min, max)},
                 std::min(kerb * 1.5F, 1.0F), bounds);
    }

    for (const Obstacle& obstacle : arena.obstacles) {
        std::vector<Ring> rings{obstacle.polygon};
        rings.insert(rings.end(), obstacle.holes.begin(), obstacle.holes.end());
        if (bounds.edges != Edges::Wrap) {
            addPrism(meshes, rings, obstacle.height, bounds);
            continue;
        }
        for (const std::vector<Ring>& piece : wrappedPieces(rings, bounds)) {
            addPrism(meshes, piece, obstacle.height, bounds);
        }
    }
    return meshes;
}

} // namespace throng::studio
