#pragma once

#include "sim/walls/walls.h"

#include <map>
#include <optional>

namespace throng {

// Kept between searches so that they need not allocate.
struct PlaceMemory {
    NearWalls near;
    std::vector<Wall> inRange;
    std::vector<std::pair<double, std::size_t>> byDistance; // and place in `inRange`
    std::vector<Wall> others;
};

// Finds room for many bodies in turn, at a bounded cost for all of them together.
class PlaceFinder {
public:
    explicit PlaceFinder(const Walls& walls) : walls_(walls) {}

    // The place nearest to `from` where a body overlaps no solid: `from` itself, if it is free.
    // Empty if the arena has no room for such a body.
    std::optional<glm::vec2> nearest(glm::vec2 from, float radius);

    // As a new finder's nearest(). Once its memory has grown to the walls around, it allocates nothing.
    std::optional<glm::vec2> nearestAlone(glm::vec2 from, float radius);

private:
    const Walls& walls_;
    PlaceMemory memory_;
    std::map<float, std::vector<glm::vec2>> found_; // by radius
    float hopelessRadius_ = std::numeric_limits<float>::max();
    std::size_t work_ = 0;
    std::size_t agents_ = 0;
};

} // namespace throng
