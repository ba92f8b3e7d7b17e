#pragma once

#include "model/arena.h"

#include <optional>
#include <string>

// Polygon operations, by Boost.Geometry. They take valid regions, and what they return is still valid after
// rounding to floats. They throw InputError where that cannot be done.
namespace throng {

struct Region {
    Ring polygon;
    std::vector<Ring> holes;

    bool operator==(const Region&) const = default;
};

// Why the region is not valid, such as "crosses itself near (12, 4.5)". It takes any points at all.
std::optional<std::string> flawOf(const Region& region);

double areaOf(const Region& region);
// 0 within the region.
double distanceTo(const Region& region, glm::vec2 point);
bool intersect(const Region& a, const Region& b);

std::vector<Region> unionOf(const std::vector<Region>& regions);
// The regions of either list may overlap each other.
std::vector<Region> differenceOf(const std::vector<Region>& regions, const std::vector<Region>& cutters);
// A line as a band of this width, with mitred corners and flat ends. A closed line gives a ring with a hole.
std::vector<Region> thickened(const std::vector<glm::vec2>& line, bool closed, float thickness);

} // namespace throng
