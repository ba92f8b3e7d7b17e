#pragma once

#include "geometry/regions.h"

// What keeps the rounding of floats from showing as slivers, cracks and needless points.
namespace throng {

// Calls visit(ring) with the outline and then each hole.
template <class AnyRegion, class Visit>
void forEachRing(AnyRegion& region, const Visit& visit) {
    visit(region.polygon);
    for (auto& hole : region.holes) {
        visit(hole);
    }
}

// Points of the region that lie closer than this, in metres, are apart only by rounding.
double toleranceFor(const Region& region);

double perimeterOf(const Region& region);

// Makes points and edges of the two that nearly coincide do so exactly. The points of `a` stay where they
// are.
void snapTogether(Region& a, Region& b, double tolerance);

// Without repeated points, points along a straight edge, spikes, and holes no wider than the tolerance.
// Nothing if the whole is no wider.
std::optional<Region> tidied(const Region& region, double tolerance);

} // namespace throng
