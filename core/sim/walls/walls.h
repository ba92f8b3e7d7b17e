#pragma once

#include "sim/ground/ground.h"
#include "sim/walls/faces.h"
#include "sim/walls/solid_map.h"
#include "sim/walls/wall_grid.h"

#include <limits>
#include <vector>

namespace throng {

// An arena's walls in a grid, which serves avoidance, collision and sight alike.
class Walls {
public:
    Walls(const Arena& arena, const Ground& ground);
    explicit Walls(const Arena& arena) : Walls(arena, Ground(arena)) {}

    // Finds, once each, at least the obstacles' edges that meet the box. Where the arena wraps, they are
    // moved across the seam to where the box sees them.
    void findObstacleEdges(const Box& box, NearWalls& near) const;
    // The same, and the arena's edges if they are solid.
    void find(const Box& box, NearWalls& near) const;

    // Calls visit(faces, shift) for at least the obstacles' faces that meet the box once shifted, some of
    // them more than once.
    template <class Visit>
    void forFacesIn(const Box& box, const Visit& visit) const {
        grid_.forEachCopy(box, [&](Point shift) {
            grid_.forEachRun(box.moved(-shift), [&](IndexRange run) {
                visit(std::span(faces_.data() + run.begin, run.end - run.begin), glm::vec2(shift));
            });
        });
    }

    // Within an obstacle, or beyond a solid edge.
    bool isSolid(Point point) const;
    // The highest top of the obstacles at this point; the lowest float where there is none.
    float topAt(Point point) const;
    // Some wall that is nearer than `distance`, or null. It is valid until the next look-up.
    const Wall* findWithin(Point centre, double distance, NearWalls& near) const;
    bool hasRoomFor(Point centre, double radius, NearWalls& near) const;

    // Where the arena wraps, the same place within its box.
    glm::vec2 wrapped(Point point) const;

    const Bounds& bounds() const { return bounds_; }
    bool hasObstacles() const { return !grid_.empty(); }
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

    // Finds the walls within `reach` of a place and somewhat farther, and returns how much farther. Where
    // none is near, it looks well ahead, which spares an agent its next look-ups.
    double findAround(Point place, double reach, NearWalls& near) const;

private:
    Bounds bounds_;
    std::vector<float> tops_; // by obstacle
    WallGrid grid_;
    std::vector<Face> faces_;
    Box extent_{};
    double skin_ = 0;
    double horizon_ = std::numeric_limits<double>::infinity();
    SolidMap solids_;
};

} // namespace throng
