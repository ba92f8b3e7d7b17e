#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

// What can be read of the player, and of how the hunt for it stands.
namespace throng {

constexpr float atPlayerDistance = 1;

struct PlayerState {
    glm::vec3 position{}; // of the feet
    glm::vec3 velocity{};
    glm::vec2 heading{1, 0};   // unit length; kept while it stands still
    bool driven = false;       // by a person or a game, and not by its route
    std::uint32_t reached = 0; // agents that have come within atPlayerDistance, with no wall between
    std::uint32_t shot = 0;    // agents that it has removed

    bool operator==(const PlayerState&) const = default;
};

struct Scent {
    glm::vec3 position{};
    glm::vec2 direction{};  // of travel; unit length
    std::uint64_t tick = 0; // the first at which it was there

    bool operator==(const Scent&) const = default;
};

struct WaveProgress {
    std::size_t begun = 0;
    std::size_t total = 0;

    bool operator==(const WaveProgress&) const = default;
};

struct LeaderPath {
    std::uint32_t leader = 0;      // its id
    std::vector<glm::vec3> points; // those still ahead of it, on the ground
};

struct RayHit {
    std::uint32_t id = 0;
    float distance = 0;
};

} // namespace throng
