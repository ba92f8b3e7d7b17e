#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace throng {

// A copy of one agent's state, for reading.
struct Agent {
    std::uint32_t id = 0; // counts from 0 in spawn order, and is never reused
    std::uint32_t species = 0;
    glm::vec3 position{}; // of a walker's feet, or a swimmer's centre
    glm::vec3 velocity{};
    glm::vec3 heading{};                 // unit length; kept while the agent stands still
    glm::vec2 wish{};                    // the weighted sum of its rules when it was last steered
    std::uint32_t ticksSinceSteered = 0; // 0 if steered in the last tick; for a newcomer, since it spawned
    bool everSteered = false;
    bool stuck = false;
    bool lunging = false;       // it saw the player or its prey when it was last steered
    bool reachedPlayer = false; // at any time so far
    bool frozen = false;

    bool operator==(const Agent&) const = default;
};

struct RuleShare {
    std::string_view rule; // the key of its weight or turn rate
    glm::vec3 direction{}; // unit length or zero
    // A walker's weight, 0 while the rule is dropped. For a swimmer, the degrees per second by which the rule
    // really turns it.
    float weight = 0;

    glm::vec3 share() const { return direction * weight; }
};

struct ScentInRange {
    glm::vec3 position{}; // across the seam if that is nearer
    bool hidden = false;  // by a wall
};

// What an agent perceives and would decide if it were steered now.
struct Decision {
    std::vector<std::uint32_t> neighbours; // ids, ascending
    std::vector<RuleShare> rules;
    glm::vec3 wish{};                     // a walker's sum of shares; a swimmer's next heading
    bool blocked = false;                 // a body is in its way, so it drops its attractions
    bool lunging = false;                 // it sees the player or its prey
    std::vector<ScentInRange> scents;     // freshest first
    std::optional<std::uint32_t> closest; // the id of a swimmer's closest neighbour
};

} // namespace throng
