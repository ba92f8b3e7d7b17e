#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace throng {

// A closed loop, in either direction. The first point is not repeated at the end.
using Ring = std::vector<glm::vec2>;

struct Obstacle {
    std::uint32_t id = 0; // unique among a scenario's obstacles, and kept through edits
    Ring polygon;
    std::vector<Ring> holes;
    float height = 3; // above the highest ground along its outline
    std::string name; // for people only; may be empty

    bool operator==(const Obstacle&) const = default;
};

// Within the polygon, the ground runs linearly from the height of `from` to that of `to`, and is level beyond
// them. Where anything else is higher, that wins.
struct Slope {
    std::uint32_t id = 0; // unique among a scenario's slopes, and kept through edits
    Ring polygon;
    glm::vec3 from{};
    glm::vec3 to{};
    std::string name;

    bool isPlatform() const { return from.z == to.z; }
    bool operator==(const Slope&) const = default;
};

// At a distance d from the centre, it adds height · (1 − d² / radius²)² to the terrain and to other hills.
struct Hill {
    std::uint32_t id = 0; // unique among a scenario's hills, and kept through edits
    glm::vec2 centre{};
    float radius = 5;
    float height = 2;
    std::string name;

    bool operator==(const Hill&) const = default;
};

// Heights above the arena's floor, at the points of a grid whose outermost points lie on the box. The ground
// is bilinear between them, and keeps the nearest edge's height beyond the box.
struct Terrain {
    glm::vec2 min{};
    glm::vec2 max{};
    std::size_t columns = 0;
    // Row by row from the south; never null. Shared, so that copying a scenario stays cheap.
    std::shared_ptr<const std::vector<float>> heights;

    std::size_t rows() const { return heights->size() / columns; }
    float at(std::size_t column, std::size_t row) const { return (*heights)[row * columns + column]; }

    bool operator==(const Terrain& other) const {
        return min == other.min && max == other.max && columns == other.columns &&
               (heights == other.heights || *heights == *other.heights);
    }
};

enum class Edges {
    Solid,
    Wrap, // in x and y; what sticks out comes back in on the other side
    Open, // the box only frames the view and the spawns
};

// Metres; x east, y north, z up. The floor is at min.z.
struct Bounds {
    glm::vec3 min{0, 0, 0};
    glm::vec3 max{60, 40, 10};
    Edges edges = Edges::Solid;

    glm::vec3 size() const { return max - min; }

    // The offset between two points of the arena, taken across the seam where that is shorter.
    template <class Vector>
    Vector shortest(Vector offset) const {
        for (int axis = 0; axis < 2 && edges == Edges::Wrap; ++axis) {
            const float period = max[axis] - min[axis];
            offset[axis] -= offset[axis] > period / 2 ? period : offset[axis] < -period / 2 ? -period : 0;
        }
        return offset;
    }

    bool operator==(const Bounds&) const = default;
};

struct Arena {
    Bounds bounds;
    std::vector<Obstacle> obstacles;
    std::vector<Slope> slopes;
    std::vector<Hill> hills;
    std::optional<Terrain> terrain;

    bool isFlat() const { return slopes.empty() && hills.empty() && !terrain; }
    bool hasGroundOf(const Arena& other) const {
        return bounds == other.bounds && slopes == other.slopes && hills == other.hills &&
               terrain == other.terrain;
    }

    std::size_t wallEdges() const {
        std::size_t edges = 0;
        for (const Obstacle& obstacle : obstacles) {
            edges += obstacle.polygon.size();
            for (const Ring& hole : obstacle.holes) {
                edges += hole.size();
            }
        }
        return edges;
    }

    bool operator==(const Arena&) const = default;
};

} // namespace throng
