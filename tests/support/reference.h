#pragma once

#include "lab/metrics.h"
#include "sim/world.h"

#include <map>

// The models by brute force, in doubles and with library trigonometry. It shares no code with the product.
namespace throng::test {

// From `from` to `to`, by the shortest way where the arena wraps.
glm::dvec3 offsetBetween(const Bounds& bounds, glm::dvec3 from, glm::dvec3 to);

// To the nearest wall or solid edge; negative within a solid.
double distanceToWalls(const Arena& arena, glm::dvec2 point);

// The least by which any body clears the walls. Negative if one overlaps.
double leastClearance(const World& world);

struct ReferenceDecision {
    std::vector<std::uint32_t> neighbours;
    std::map<std::string_view, glm::dvec2> directions; // all rules but wander
    bool blocked = false;
    bool lunging = false;
    std::vector<bool> hiddenScents; // for each in range, freshest first
    // Something lies within rounding of a threshold, so floats may rightly disagree.
    bool borderline = false;
};

// The obstacles must be convex and apart.
ReferenceDecision referenceDecision(const Scenario& scenario, const std::vector<Agent>& agents,
                                    const Agent& self, const std::optional<PlayerState>& player = {},
                                    std::span<const Scent> scents = {});

// Over one species, or all if `species` is negative. `steered`, `stuck` and `atPlayer` stay 0.
Metrics referenceMetrics(const Scenario& scenario, const std::vector<Agent>& agents, int species);

} // namespace throng::test
