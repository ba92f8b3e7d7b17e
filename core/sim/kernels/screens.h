#pragma once

#include "sim/kernels/batch.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// The walls that may hide something from a batch, as each lane sees them.
class Screens {
public:
    HWY_INLINE explicit Screens(Workspace& workspace) : workspace_(workspace) {}

    bool empty() const { return count_ == 0; }
    void clear() { count_ = 0; }

    HWY_INLINE void collect(const Scene& scene, const Batch& batch, Vectors eyes, Floats eyeHeights,
                            float range) {
        const float reach = reachFor(scene, range);
        const Mask nearWalls = hn::And(batch.occupied(), batch.load(scene.agents.clearance) <= all(reach));
        if (!any(nearWalls)) {
            return;
        }
        forEachGroup(SpilledVectors(eyes), nearWalls, range, [&](const Box& group) THRONG_LAMBDA {
            scene.walls.findObstacleEdges(group.grown(reach), workspace_.near);
            addNearWalls(eyes, eyeHeights, range, false);
        });
    }

    // The same, for sight along a level floor between points outside all solids. Such a line that enters an
    // obstacle must leave it again, so only the faces that are turned away count, and few of those are in
    // range.
    HWY_INLINE void collectFarSides(const Scene& scene, const Batch& batch, Vectors eyes, float range) {
        const float reach = reachFor(scene, range);
        const Mask nearWalls = hn::And(batch.occupied(), batch.load(scene.agents.clearance) <= all(reach));
        if (!any(nearWalls)) {
            return;
        }
        std::vector<ShiftedFace>& found = workspace_.faces;
        std::size_t count = 0;
        forEachGroup(SpilledVectors(eyes), nearWalls, range, [&](const Box& group) THRONG_LAMBDA {
            scene.walls.forFacesIn(group.grown(reach), [&, range, reach](std::span<const Face> faces,
                                                                         glm::vec2 shift) HWY_ATTR {
                if (found.size() <= count + faces.size()) {
                    found.resize(2 * (count + faces.size()) + 1);
                }
                ShiftedFace* next = &found[count];
                const Vectors unshifted = eyes - all(shift);
                for (const Face& face : faces) {
                    *next = {&face, shift};
                    next +=
                        (bitsOf(mayBeBehind(face, unshifted, range, reach)) | (face.twoSided ? 1U : 0U)) != 0
                            ? 1
                            : 0;
                }
                count = static_cast<std::size_t>(next - found.data());
            });
        });
        makeRoomFor(count);
        // Adding a face twice would only cost time, so it is enough to know most of those that have been.
        std::array<std::uint32_t, 16> lately{};
        for (const auto& [face, shift] : std::span(found.data(), count)) {
            const Vectors a = all(face->a + shift) - eyes;
            const Vectors b = all(face->b + shift) - eyes;
            const Floats area = cross(a, b);
            const std::uint32_t mark = shift == glm::vec2(0) ? face->wall + 1 : 0;
            const bool repeated = std::exchange(lately[mark % lately.size()], mark) == mark && mark != 0;
            const std::size_t before = count_;
            add(a, b, area,
                hn::And((face->twoSided ? hn::Abs(area) : area) > zeros(), isInRange(a, b, area, range)),
                all(unreachable));
            count_ = repeated ? before : count_;
        }
    }

    // What collectFarSides() and hide() would say of one point, by a look-up no larger than its lines of
    // sight.
    HWY_INLINE static Mask hideOne(const Scene& scene, Mask looking, Vectors eyes, Vectors offset,
                                   float range) {
        const Vectors first = all(SpilledVectors(eyes).get(*LanesOf(looking)));
        const Vectors from = choose(looking, eyes, first);
        const Vectors to = choose(looking, eyes + offset, first);
        const Box box{
            {-largestOf(hn::Neg(hn::Min(from.x, to.x))), -largestOf(hn::Neg(hn::Min(from.y, to.y)))},
            {largestOf(hn::Max(from.x, to.x)), largestOf(hn::Max(from.y, to.y))}};
        Mask hidden = noLanes();
        scene.walls.forFacesIn(
            box.grown(0.01 * range + 4 * scene.walls.skin()),
            [&](std::span<const Face> faces, glm::vec2 shift) HWY_ATTR {
                for (const Face& face : faces) {
                    const Vectors a = all(face.a + shift) - eyes;
                    const Vectors b = all(face.b + shift) - eyes;
                    const Floats area = cross(a, b);
                    Mask behind = hn::And(area > zeros(), liesBehind(a, b, area, offset));
                    if (face.twoSided) {
                        behind =
                            hn::Or(behind, hn::And(area < zeros(), liesBehind(b, a, hn::Neg(area), offset)));
                    }
                    if (any(hn::AndNot(hidden, behind))) {
                        hidden = hn::Or(hidden, hn::And(behind, isInRange(a, b, area, range)));
                    }
                }
            });
        return hidden;
    }

    // Adds the ledges higher than `step`, for the lanes that stand on their low side.
    HWY_INLINE void collectCliffs(const Scene& scene, const Batch& batch, Vectors eyes, float range,
                                  double step) {
        const float reach = reachFor(scene, range);
        const SpilledVectors places(eyes);
        forEachGroup(places, batch.occupied(), range, [&](const Box& group) THRONG_LAMBDA {
            scene.around.cliffs.find(group.grown(reach), workspace_.near, workspace_.nearCliffs.cliffs);
            std::vector<Wall>& ledges = workspace_.near.walls;
            ledges.clear();
            for (const Cliff& cliff : workspace_.nearCliffs.cliffs) {
                if (const std::optional<Wall> ledge = cliff.partAbove(-unreachable, step)) {
                    ledges.push_back(*ledge);
                }
            }
            addNearWalls(eyes, zeros(), range, true);
        });
    }

    // Of the lanes that are `looking`, those in which a wall stands between the eye and the point at this
    // offset from it. A line through a wall's very end is hidden, so that no joint leaks.
    HWY_INLINE Mask hide(Mask looking, Vectors offset, Floats rise, bool level) const {
        if (areFew()) {
            return hideByAll(offset, rise, level);
        }
        const Ints lanes = allInts(bitsOf(looking));
        Mask hidden = noLanes();
        for (std::size_t first = 0; first < count_; first += laneCount) {
            const Ints shared = hn::And(hn::LoadU(intTag, &workspace_.screenLanes[first]), lanes);
            const Mask inRange = hn::And(asMask(shared > allInts(0)),
                                         hn::FirstN(floatTag, std::min(laneCount, count_ - first)));
            for (const std::size_t screen : LanesOf(inRange)) {
                hidden = hn::Or(hidden, isBehind(first + screen, offset, rise, level));
            }
        }
        return hidden;
    }

    // Then trying them all is cheaper than picking those that matter.
    bool areFew() const { return count_ <= 10; }

    HWY_INLINE Mask hideByAll(Vectors offset, Floats rise, bool level) const {
        Mask hidden = noLanes();
        for (std::size_t screen = 0; screen < count_; ++screen) {
            hidden = hn::Or(hidden, isBehind(screen, offset, rise, level));
        }
        return hidden;
    }

private:
    // The wall's ends as seen from the eye, the cross product of those, and its top above the eye.
    enum Field : std::size_t { RightX, RightY, LeftX, LeftY, Area, Headroom, fields };
    static constexpr float unreachable = 1e30F;

    // Allows for rounding.
    static float reachFor(const Scene& scene, float range) {
        return range * 1.01F + static_cast<float>(4 * scene.walls.skin());
    }

    float* place(std::size_t screen, Field field) const {
        return &workspace_.screens[(screen * fields + field) * laneCount];
    }
    HWY_INLINE Floats get(std::size_t screen, Field field) const {
        return hn::LoadU(floatTag, place(screen, field));
    }
    HWY_INLINE void put(Field field, Floats values) const {
        hn::StoreU(values, floatTag, place(count_, field));
    }

    HWY_INLINE static Mask liesBehind(Vectors right, Vectors left, Floats area, Vectors offset) {
        const Floats pastRight = cross(right, offset);
        const Floats beforeLeft = cross(offset, left);
        return hn::And(hn::Min(pastRight, beforeLeft) >= zeros(), pastRight + beforeLeft > area);
    }

    HWY_INLINE Mask isBehind(std::size_t screen, Vectors offset, Floats rise, bool level) const {
        const Vectors right{get(screen, RightX), get(screen, RightY)};
        const Vectors left{get(screen, LeftX), get(screen, LeftY)};
        const Floats area = get(screen, Area);
        const Mask behind = liesBehind(right, left, area, offset);
        // Where the line meets the wall, it has covered area / whole of its length.
        const Floats whole = cross(right, offset) + cross(offset, left);
        return level ? behind : hn::And(behind, rise * area < get(screen, Headroom) * whole);
    }

    // Lanes that stand together share a look-up. In a sparse world they may be far apart.
    template <class Visit>
    HWY_INLINE static void forEachGroup(const SpilledVectors& places, Mask lanes, float range,
                                        const Visit& visit) {
        const double widest = 8 * range + 4;
        Box group = Box::around(places.get(*LanesOf(lanes)), 0);
        for (const std::size_t lane : LanesOf(lanes)) {
            const Box own = Box::around(places.get(lane), 0);
            const Box joined = group.joined(own);
            const bool fits = joined.max.x - joined.min.x <= widest && joined.max.y - joined.min.y <= widest;
            if (!fits) {
                visit(group);
            }
            group = fits ? joined : own;
        }
        visit(group);
    }

    HWY_INLINE void makeRoomFor(std::size_t more) {
        const std::size_t most = count_ + more + laneCount;
        if (workspace_.screenLanes.size() < most) {
            workspace_.screenLanes.resize(2 * most);
            workspace_.screens.resize(2 * most * fields * maxLanes);
        }
    }

    // A cheap first test: the lanes on the solid side of the face's line, and within `reach` of the face
    // along and across it. What `reach` has over `range` allows for rounding.
    HWY_INLINE static Mask mayBeBehind(const Face& face, Vectors eyes, float range, float reach) {
        const Vectors along = all(face.along);
        const Vectors way = eyes - all(face.middle);
        const Floats across = hn::Abs(cross(along, way) - all(range / 2)) + all(range / 2);
        return hn::Max(across, hn::Abs(dot(along, way)) - all(face.halfLength)) <= all(reach);
    }

    // Each lane decides for itself whether a wall is in range, whichever look-up found it.
    HWY_INLINE static Mask isInRange(Vectors a, Vectors b, Floats area, float range) {
        const Floats squaredRange = all(range * range);
        const Vectors along = b - a;
        const Mask besideIt = hn::And(dot(a, along) < zeros(), dot(b, along) > zeros());
        return hn::Or(hn::Min(dot(a, a), dot(b, b)) <= squaredRange,
                      hn::And(besideIt, area * area <= dot(along, along) * squaredRange));
    }

    HWY_INLINE void add(Vectors a, Vectors b, Floats area, Mask matters, Floats headroom) {
        const Vectors right = choose(area > zeros(), a, b);
        const Vectors left = choose(area > zeros(), b, a);
        put(RightX, right.x);
        put(RightY, right.y);
        put(LeftX, left.x);
        put(LeftY, left.y);
        put(Area, choose(matters, hn::Abs(area), all(unreachable)));
        put(Headroom, headroom);
        workspace_.screenLanes[count_] = static_cast<std::int32_t>(bitsOf(matters));
        count_ += any(matters) ? 1 : 0;
    }

    // A one-sided wall hides only from those on its right.
    HWY_INLINE void addNearWalls(Vectors eyes, Floats eyeHeights, float range, bool oneSided) {
        makeRoomFor(workspace_.near.walls.size());
        for (const Wall& wall : workspace_.near.walls) {
            const Vectors a = all(glm::vec2(wall.a)) - eyes;
            const Vectors b = all(glm::vec2(wall.b)) - eyes;
            const Floats area = cross(a, b);
            const Mask facing = (oneSided ? hn::Neg(area) : hn::Abs(area)) > zeros();
            add(a, b, area, hn::And(facing, isInRange(a, b, area, range)), all(wall.top) - eyeHeights);
        }
    }

    Workspace& workspace_;
    std::size_t count_ = 0;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
