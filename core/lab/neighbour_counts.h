#pragma once

#include "lab/places.h"

#include <span>
#include <vector>

namespace throng {

// For each place, how many others lie within its species' sense radius: in 3D and across the seam, regardless
// of walls and of what anyone perceives.
std::vector<std::uint32_t> countNeighbours(const Scenario& scenario, std::span<const AgentPlace> places);

float smallestSenseRadius(const Scenario& scenario);

} // namespace throng
