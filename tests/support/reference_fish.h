#pragma once

#include "sim/world.h"

#include <map>

// The fish by brute force, in doubles and with library trigonometry. It shares no code with the product.
namespace throng::test {

// The least by which any fish clears the tank, the obstacles and the ground. Negative if one overlaps. On
// uneven ground, it takes each obstacle to rise only from the floor.
double leastRoom(const World& world);

struct ReferenceStep {
    std::vector<std::uint32_t> neighbours; // when it was last steered, as is the closest
    std::optional<std::uint32_t> closest;
    std::map<std::string_view, double> degreesPerSecond; // by the key of the rate
    glm::dvec3 heading{};
    std::optional<glm::dvec3> position; // empty where it may touch an obstacle
    // Something lies within rounding of a threshold, so floats may rightly disagree.
    bool borderline = false;
};

// Follows the fish of one scenario from tick to tick. The floor must be flat.
class ReferenceSchool {
public:
    explicit ReferenceSchool(Scenario scenario) : scenario_(std::move(scenario)) {}

    // `agents` are all at the start of the tick. A fish that is not steered goes by what it saw before.
    ReferenceStep step(const std::vector<Agent>& agents, const Agent& self, bool steered);

private:
    struct Seen {
        std::vector<std::uint32_t> neighbours;
        std::optional<std::uint32_t> closestId;
        std::optional<glm::dvec3> guide, closest, threat, prey; // offsets
        glm::dvec3 guideHeading{};
        glm::dvec3 from{}; // where it was then
        bool borderline = false;
    };

    Seen look(const std::vector<Agent>& agents, const Agent& self) const;

    Scenario scenario_;
    std::map<std::uint32_t, Seen> seen_; // by id
};

} // namespace throng::test
