#pragma once

#include "model/arena.h"

#include <optional>
#include <string>
#include <vector>

namespace throng {

enum class LevelMaterial { Ground, Slope, Obstacle };

// In the scenario's axes. Triangles are anticlockwise seen from outside.
struct LevelPart {
    std::string name;
    LevelMaterial material = LevelMaterial::Ground;
    std::optional<std::uint32_t> id; // of the one obstacle or slope that it is
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<std::uint32_t> indices;
};

// The ground with its terrain and hills, the slopes, and the obstacles. A slope or an obstacle with a name is
// a part of its own, so that a game can find it. No part is empty.
std::vector<LevelPart> levelMesh(const Arena& arena);

} // namespace throng
