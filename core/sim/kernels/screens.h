#pragma once

#include "sim/kernels/batch.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// The walls that may hide something from a batch, as each lane sees them.
class Screens {
public:
    HWY_INLINE explicit Screens(Workspace& workspace) : workspace_(workspace) {}

    bool empty() const { return count_ == 0; }

    HWY_INLINE void collect(const Walls& walls, const Batch& batch, Vectors eyes, Floats eyeHeights,
                            float range) {
        // Lanes that stand together share a look-up. In a sparse world they may be far apart.
        const double widest = 8 * range + 16;
        const double reach = range * 1.42 + walls.skin();
        const SpilledVectors places(eyes);
        Box group = Box::around(places.get(0), 0);
        for (const std::size_t lane : LanesOf(batch.occupied())) {
            const Box own = Box::around(places.get(lane), 0);
            const Box joined = group.joined(own);
            const bool fits = joined.max.x - joined.min.x <= widest && joined.max.y - joined.min.y <= widest;
            if (!fits) {
                add(walls, group.grown(reach), eyes, eyeHeights, range);
            }
            group = fits ? joined : own;
        }
        add(walls, group.grown(reach), eyes, eyeHeights, range);
    }

    // The lanes in which a wall stands between the eye and the point at this offset from it. A line
    // through a wall's very end is hidden, so that no joint leaks.
    HWY_INLINE Mask hide(Vectors offset, Floats rise, bool level) const {
        Mask hidden = noLanes();
        const float* screen = workspace_.screens.data();
        for (std::size_t i = 0; i < count_; ++i, screen += fields * laneCount) {
            const auto field = [&](Field which)
                                   THRONG_LAMBDA { return hn::LoadU(floatTag, screen + which * laneCount); };
            // Where the line meets the wall, it has covered area / (pastRight + beforeLeft) of its length.
            const Floats pastRight = cross({field(RightX), field(RightY)}, offset);
            const Floats beforeLeft = cross(offset, {field(LeftX), field(LeftY)});
            const Floats whole = pastRight + beforeLeft;
            Mask behind = hn::And(hn::Min(pastRight, beforeLeft) >= zeros(), whole > field(Area));
            if (!level) {
                behind = hn::And(behind, rise * field(Area) < field(Headroom) * whole);
            }
            hidden = hn::Or(hidden, behind);
        }
        return hidden;
    }

private:
    enum Field : std::size_t { RightX, RightY, LeftX, LeftY, Area, Headroom, fields };
    static constexpr float unreachable = 1e30F;

    HWY_INLINE void add(const Walls& walls, const Box& box, Vectors eyes, Floats eyeHeights, float range) {
        walls.findObstacleEdges(box, workspace_.near);
        for (const Wall& wall : workspace_.near.walls) {
            const Vectors a =
                Vectors{all(static_cast<float>(wall.a.x)), all(static_cast<float>(wall.a.y))} - eyes;
            const Vectors b =
                Vectors{all(static_cast<float>(wall.b.x)), all(static_cast<float>(wall.b.y))} - eyes;
            const Floats area = cross(a, b);
            // Each lane decides for itself whether the wall is in range, whichever look-up found it. A wall
            // that passes both tests comes within range × √2 along each axis.
            const Vectors along = b - a;
            const Mask inBox = hn::And(hn::Max(hn::Min(a.x, b.x), hn::Min(a.y, b.y)) <= all(range),
                                       hn::Min(hn::Max(a.x, b.x), hn::Max(a.y, b.y)) >= all(-range));
            const Mask nearLine = area * area <= dot(along, along) * all(range * range);
            const Mask matters = hn::And(hn::And(inBox, nearLine), area * area > zeros());
            if (!any(matters)) {
                continue;
            }
            const std::size_t start = count_++ * fields * laneCount;
            if (workspace_.screens.size() < start + fields * laneCount) {
                workspace_.screens.resize(2 * (start + fields * laneCount));
            }
            const auto put = [&](Field which, Floats values) THRONG_LAMBDA {
                hn::StoreU(values, floatTag, &workspace_.screens[start + which * laneCount]);
            };
            const Vectors right = choose(area > zeros(), a, b);
            const Vectors left = choose(area > zeros(), b, a);
            put(RightX, right.x);
            put(RightY, right.y);
            put(LeftX, left.x);
            put(LeftY, left.y);
            put(Area, choose(matters, hn::Abs(area), all(unreachable)));
            put(Headroom, all(wall.top) - eyeHeights);
        }
    }

    Workspace& workspace_;
    std::size_t count_ = 0;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
