#pragma once

#include "model/scenario.h"

namespace throng {

// For each spawn, the number of its wave, or 0 if it is none. Waves count from 1 in the order of the list.
// A spawn shares the number of the wave before it if it starts with that, or at the very same time.
std::vector<std::size_t> waveNumbers(const std::vector<Spawn>& spawns);

} // namespace throng
