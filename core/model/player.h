#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vector>

namespace throng {

// Whom the horde hunts. It is not an agent. Units, defaults and ranges are in parameters/.
struct Player {
    Player(); // with the defaults

    glm::vec3 position{};         // of its feet at the start
    std::vector<glm::vec2> route; // walked in straight lines while nobody drives it
    bool loop = false;            // after the last point of the route comes the first

    float speed{};
    float scentSpacing{};
    float scentLifetime{};
    float radius{};
    bool bodyContact{};
    float eyeHeight{};
    float slopeSlowdown{};
    float maxSlope{};
    float maxStep{};

    bool operator==(const Player&) const = default;
};

} // namespace throng
