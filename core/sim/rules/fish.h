#pragma once

#include "sim/kernels/fish_sight.h"
#include "sim/kernels/strokes.h"
#include "sim/kernels/turning.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// The turns of one species of fish.
class Fish {
public:
    enum Turn : std::size_t {
        Target,
        Around,
        Alignment,
        Cohesion,
        Separation,
        Hunt,
        Flee,
        Obstacle,
        Level,
        count
    };

    static constexpr std::array<std::string_view, count> keys{
        "target_turn", "turn_around", "alignment_turn", "cohesion_turn", "separation_turn",
        "hunt_turn",   "flee_turn",   "obstacle_turn",  "level_turn"};
    static constexpr std::array<float Behaviour::*, count> rates{
        &Behaviour::targetTurn,   &Behaviour::turnAround,     &Behaviour::alignmentTurn,
        &Behaviour::cohesionTurn, &Behaviour::separationTurn, &Behaviour::huntTurn,
        &Behaviour::fleeTurn,     &Behaviour::obstacleTurn,   &Behaviour::levelTurn};

    HWY_INLINE Fish(const Scene& scene, const Behaviour& behaviour, const Water& water)
        : scene_(scene), bounds_(scene.walls.bounds()), behaviour_(behaviour), water_(water) {
        for (std::size_t turn = 0; turn < count; ++turn) {
            limits_[turn] = TurnLimit(behaviour.*rates[turn], scene.dt);
        }
    }

    // Calls witness(turn, direction, headingBefore, headingAfter) for each turn. The direction is zero where
    // the turn does not apply.
    template <class Witness>
    HWY_INLINE Vectors3 nextHeading(const Batch& batch, Vectors3 position, const Memory& memory,
                                    const Witness& witness) const {
        const AgentTable& agents = scene_.agents;
        Vectors3 heading = load(batch, agents.headingX, agents.headingY, agents.headingZ);
        const auto turn = [&](Turn which, Vectors3 direction) THRONG_LAMBDA {
            const Vectors3 turned = limits_[which].turn(heading, direction, hasDirection(direction));
            witness(which, direction, heading, turned);
            heading = turned;
        };
        if (scene_.target) {
            const Vectors3 toTarget = shortestFromAnywhere(all3(*scene_.target) - position);
            const Mask far = isLonger(toTarget, behaviour_.targetMinDistance);
            turn(Target, where(far, toTarget));
            turn(Around, where(hn::Not(far), -toTarget));
        }
        turn(Alignment, memory.guideHeading);
        turn(Cohesion, where(isLonger(memory.toGuide, behaviour_.holdDistance), memory.toGuide));
        turn(Separation, where(isShorter(memory.toClosest, behaviour_.minimumDistance), -memory.toClosest));
        turn(Hunt, memory.toPrey);
        turn(Flee, -memory.toThreat);
        turn(Obstacle, awayFromObstacles(batch, position));
        turn(Around, awayFromEdges(position));
        turn(Level, {heading.x, heading.y, zeros()});
        return flushed(heading);
    }

private:
    // The target may lie many laps outside a wrapping arena.
    HWY_INLINE Vectors3 shortestFromAnywhere(Vectors3 offset) const {
        if (bounds_.edges != Edges::Wrap) {
            return offset;
        }
        const auto within = [](Floats along, float period) THRONG_LAMBDA {
            return along - hn::Floor(along / all(period) + all(0.5F)) * all(period);
        };
        return {within(offset.x, bounds_.size().x), within(offset.y, bounds_.size().y), offset.z};
    }

    // In shallow water, turning up from what lies beneath would pin a fish to the tank's top for ever. So one
    // that is nearer to the top ignores it.
    HWY_INLINE Vectors3 awayFromObstacles(const Batch& batch, Vectors3 position) const {
        const Vectors3 away = awayFromSolids(scene_, batch, water_, position, behaviour_.obstacleDistance);
        if (bounds_.edges == Edges::Open) {
            return away;
        }
        const Floats headroom = all(bounds_.max.z) - position.z;
        const Floats squared = dot(away, away);
        const Mask beneath = away.z * away.z * all(2) > squared;
        return where(hn::Not(hn::And(beneath, headroom * headroom < squared)), away);
    }

    // A wrapping arena has only a floor and a top, and its centre is only a height.
    HWY_INLINE Vectors3 awayFromEdges(Vectors3 position) const {
        if (bounds_.edges == Edges::Open) {
            return zeroVectors3();
        }
        const Vectors3 toMin = all3(bounds_.min) - position;
        const Vectors3 toMax = all3(bounds_.max) - position;
        const auto isNear = [&](Floats Vectors3::*axis) THRONG_LAMBDA {
            return hn::Min(zeros() - toMin.*axis, toMax.*axis) < all(behaviour_.wallDistance);
        };
        const Vectors3 toCentre = (toMin + toMax) * all(0.5F);
        if (bounds_.edges == Edges::Wrap) {
            return {zeros(), zeros(), where(isNear(&Vectors3::z), toCentre.z)};
        }
        return where(hn::Or(hn::Or(isNear(&Vectors3::x), isNear(&Vectors3::y)), isNear(&Vectors3::z)),
                     toCentre);
    }

    const Scene& scene_;
    const Bounds& bounds_;
    const Behaviour& behaviour_;
    const Water& water_;
    std::array<TurnLimit, count> limits_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
