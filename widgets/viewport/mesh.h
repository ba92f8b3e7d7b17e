#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <vector>

namespace throng::studio {

struct Vertex {
    glm::vec3 position{};
    glm::vec3 normal{0, 0, 1};
    float brightness = 1;
};

// Three vertices for each triangle, anticlockwise seen from outside.
using Mesh = std::vector<Vertex>;

// A square of one colour that faces the camera.
struct Dot {
    glm::vec3 position{};
    glm::vec3 colour{};
    float pixels = 1; // across
};

inline void addFacet(Mesh& mesh, glm::vec3 a, glm::vec3 b, glm::vec3 c, float brightness = 1) {
    const glm::vec3 normal = glm::normalize(glm::cross(b - a, c - a));
    mesh.insert(mesh.end(), {{a, normal, brightness}, {b, normal, brightness}, {c, normal, brightness}});
}

inline void addQuad(Mesh& mesh, const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
    mesh.insert(mesh.end(), {a, b, c, a, c, d});
}

} // namespace throng::studio
