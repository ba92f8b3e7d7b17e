#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace throng {

// A closed loop, in either direction. The first point is not repeated at the end.
using Ring = std::vector<glm::vec2>;

struct Obstacle {
    std::uint32_t id = 0; // unique among a scenario's obstacles, and kept through edits
    Ring polygon;
    std::vector<Ring> holes;
    float height = 3; // above the ground

    bool operator==(const Obstacle&) const = default;
};

enum class Edges {
    Solid,
    Wrap, // in x and y; an obstacle that sticks out comes back in on the other side
    Open, // the box only frames the view and the spawns
};

// Metres; x east, y north, z up. The ground is at min.z.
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
