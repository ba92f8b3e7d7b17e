#pragma once

#include "sim/grid_layout.h"
#include "sim/walls/wall.h"

#include <map>
#include <vector>

namespace throng {

// Bodies in a grid that grows one body at a time, for placing new ones clear of them.
class BodyGrid {
public:
    BodyGrid(const Bounds& bounds, std::size_t expected) : bounds_(bounds), expected_(expected) {}

    void add(glm::vec2 centre, float radius);
    bool overlaps(glm::vec2 centre, float radius) const;

private:
    struct Body {
        glm::vec2 centre;
        float radius;
        std::uint32_t next; // in the same slot
    };

    // Bodies of like size, so that one giant does not coarsen the cells for everyone.
    struct SizeClass {
        GridLayout layout;
        std::vector<std::uint32_t> first; // by slot
    };

    bool overlapsAnyFrom(std::uint32_t body, Point centre, double radius) const;

    Bounds bounds_;
    std::size_t expected_;
    std::vector<Body> bodies_;
    std::map<float, SizeClass> classes_; // by the largest radius that each may hold
};

} // namespace throng
