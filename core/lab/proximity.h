#pragma once

#include "lab/places.h"

#include <cstdint>
#include <span>
#include <vector>

namespace throng {

// Who is near whom, in 3D and across the seam, regardless of walls and of what anyone perceives.
// Each list is by the index of World::agent().
struct Proximity {
    std::vector<float> nearest; // distance to the nearest other; 0 if it is alone in the world
    // A label, below the number of agents, that the members of a cluster share.
    std::vector<std::uint32_t> cluster;
    std::vector<std::uint32_t> clusterInSpecies; // linking only agents of one species
};

Proximity measureProximity(const Scenario& scenario, std::span<const AgentPlace> places);

} // namespace throng
