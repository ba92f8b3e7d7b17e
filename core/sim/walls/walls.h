#pragma once

#include "sim/grid_layout.h"
#include "sim/walls/solid_map.h"
#include "sim/walls/wall.h"

#include <limits>
#include <vector>

namespace throng {

// The result of a look-up, kept between look-ups so that they need not allocate.
struct NearWalls {
    std::vector<Wall> walls;

    // A wall lies in many cells. By wall: the number of the last look-up that found it.
    std::vector<std::uint32_t> foundBy;
    std::uint32_t lookUps = 0;
};

// An arena's walls in a grid, which serves avoidance, collision and sight alike.
class Walls {
public:
    explicit Walls(const Arena& arena);

    // Finds, once each, at least the obstacles' edges that meet the box. Where the arena wraps, they are
    // moved across the seam to where the box sees them.
    void findObstacleEdges(const Box& box, NearWalls& near) const;
    // The same, and the arena's edges if they are solid.
    void find(const Box& box, NearWalls& near) const;

    // Within an obstacle, or beyond a solid edge.
    bool isSolid(Point point) const;
    // Some wall that is nearer than `distance`, or null. It is valid until the next look-up.
    const Wall* findWithin(Point centre, double distance, NearWalls& near) const;
    bool hasRoomFor(Point centre, double radius, NearWalls& near) const;

    // Where the arena wraps, the same place within its box.
    glm::vec2 wrapped(Point point) const;

    const Bounds& bounds() const { return bounds_; }
    bool hasObstacles() const { return !walls_.empty(); }
    const Box& extent() const { return extent_; } // of the arena and all its obstacles

    // A length above any rounding of a position near a wall. Bodies keep this far off, so that rounding
    // cannot put them inside.
    double skin() const { return skin_; }

    // Where the arena wraps, only the nearest copies of the obstacles are known. Look-ups are complete for a
    // body that goes no farther than this.
    double horizon() const { return horizon_; }

    // What an agent may rely on later, if the nearest wall is now this far away.
    float clearanceFrom(double distance) const {
        return static_cast<float>(std::min(distance, horizon_) - skin_);
    }

    // How much farther than needed a look-up should reach, to spare an agent the next few.
    double lookAhead() const { return hasObstacles() ? 1 : 16; }

private:
    void buildGrid();
    void addObstacleEdges(const Box& box, Point shift, NearWalls& near) const;
    template <class Visit>
    void forEachShift(const Box& box, const Visit& visit) const;

    Bounds bounds_;
    std::vector<Wall> walls_;
    Box obstacleBox_{};
    Box extent_{};
    double skin_ = 0;
    double horizon_ = std::numeric_limits<double>::infinity();
    SolidMap solids_;

    GridLayout layout_;
    std::vector<std::uint32_t> slotStart_;
    std::vector<std::uint32_t> entries_; // indices into walls_, slot by slot
};

} // namespace throng
