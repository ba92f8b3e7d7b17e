#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace throng {

// A copy of one agent's state, for reading.
struct Agent {
    std::uint32_t id = 0; // counts from 0 in spawn order, and is never reused
    std::uint32_t species = 0;
    glm::vec3 position{}; // of the feet
    glm::vec3 velocity{};
    glm::vec3 heading{};                 // unit length; kept while the agent stands still
    glm::vec2 wish{};                    // the weighted sum of its rules when it was last steered
    std::uint32_t ticksSinceSteered = 0; // 0 if steered in the last tick; for a newcomer, since it spawned
    bool everSteered = false;
    bool stuck = false;

    bool operator==(const Agent&) const = default;
};

struct RuleShare {
    std::string_view rule; // the key of its weight
    glm::vec2 direction{}; // unit length or zero
    float weight = 0;      // 0 while the rule is dropped

    glm::vec2 share() const { return direction * weight; }
};

// What an agent perceives and would decide if it were steered in the next tick.
struct Decision {
    std::vector<std::uint32_t> neighbours; // ids, ascending
    std::vector<RuleShare> rules;
    glm::vec2 wish{};     // the sum of the shares
    bool blocked = false; // a body is in its way, so it drops its attractions
};

} // namespace throng
