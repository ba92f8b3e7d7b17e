#pragma once

#include "sim/water/water.h"

namespace throng {

// The closest point of the ground to a place above it, if that is nearer than `range`. It is exact over a
// plane. Elsewhere it is the best of a search that starts beneath the place and in eight directions around
// it, so a spike between those can go unnoticed. Cliffs are not its concern.
std::optional<Place> nearestGround(const Ground& ground, Place from, double range);

} // namespace throng
