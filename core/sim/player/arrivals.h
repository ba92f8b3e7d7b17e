#pragma once

#include "sim/sorting.h"
#include "sim/walls/walls.h"
#include "sim/world_state.h"

namespace throng {

// Marks and counts the leaders, chasers and trackers that have come to the player for the first time.
void noteArrivals(WorldState& state, const Walls& walls, const Sorting& sorting,
                  std::vector<IndexRange>& ranges, NearWalls& near);

} // namespace throng
