#pragma once

#include "geometry/regions.h"

namespace throng {

struct Overlay {
    std::vector<Region> united;    // a ∪ b
    std::vector<Region> remainder; // a − b
};

// What Boost.Geometry makes of two regions, rounded to floats, or nothing if it gives up. Where edges nearly
// coincide it can be invalid or plain wrong, so use unionOf and differenceOf, which check it.
std::optional<Overlay> overlayOf(const Region& a, const Region& b);

} // namespace throng
