#pragma once

#include "model/arena.h"

namespace throng {

// The ground within the arena's box that no obstacle covers, in m². Obstacles may overlap and stick out.
// It sums strips, and so stays quick for levels that would take minutes to unite.
double freeAreaOf(const Arena& arena);

} // namespace throng
