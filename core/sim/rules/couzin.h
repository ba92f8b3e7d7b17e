#pragma once

#include "sim/kernels/strokes.h"
#include "sim/rules/pulls.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Couzin et al. 2002: in space, it heeds three zones round it, and turns at a limited rate.
class Couzin {
public:
    static constexpr std::array<NamedPull, 5> rules{{{"repulsion_radius", &Pulls::repulsion},
                                                     {"orientation_width", &Pulls::orientation},
                                                     {"attraction_width", &Pulls::attraction},
                                                     {"flee_radius", &Pulls::flight},
                                                     {"hunt_radius", &Pulls::hunt}}};
    static constexpr bool movesBeforeTurning = false;

    HWY_INLINE Couzin(const Scene& scene, const Behaviour& behaviour)
        : scene_(scene), behaviour_(behaviour),
          senses_(sensesOf(behaviour).reaching(behaviour.sightRadius())),
          limit_(behaviour.turnRate, scene.dt) {}

    const Senses& senses() const { return senses_; }

    // Repulsion has no blind side.
    HWY_INLINE Senses searchSenses() const {
        Senses senses = senses_;
        senses.allRound = true;
        return senses;
    }

    HWY_INLINE Mask notices(const Sighting& other, Vectors3 heading) const {
        return hn::And(other.seen,
                       hn::Or(isWithin(other, behaviour_.repulsionRadius), isInView(other, heading)));
    }

    // It keeps apart from every swimmer, and flocks with its own species.
    HWY_INLINE void addNeighbours(const Perception& perception, const Batch& batch, Vectors3 heading,
                                  Pulls& pulls) const {
        const AgentTable& agents = scene_.agents;
        const float inner = behaviour_.repulsionRadius;
        const float middle = inner + behaviour_.orientationWidth;
        Vectors3 crowding = zeroVectors3();
        Vectors3 headings = zeroVectors3();
        Vectors3 attraction = zeroVectors3();
        Mask repelled = noLanes();
        Mask oriented = noLanes();
        Mask onOnePoint = noLanes();
        perception.forEachInWater(all(Closest::nobody), [&](const Sighting& other) THRONG_LAMBDA {
            if (!any(other.seen)) {
                return;
            }
            const Floats distance = hn::Sqrt(hn::Max(other.squaredDistance, all(negligibleSquared)));
            const Vectors3 toward =
                Vectors3{other.offset.x, other.offset.y, other.rise} * (all(1) / distance);
            const Mask repels = hn::And(other.seen, isWithin(other, inner));
            if (any(repels)) {
                addWhere(repels, toward, crowding);
                repelled = hn::Or(repelled, repels);
                onOnePoint =
                    hn::Or(onOnePoint, hn::And(repels, other.squaredDistance < all(negligibleSquared)));
            }
            // Whoever is repelled drops these sums, so they need not leave out the inner zone.
            const Mask heeded = hn::And(other.kin, isInView(other, heading));
            const Mask orients = hn::And(heeded, isWithin(other, middle));
            const std::uint32_t index = other.index;
            addWhere(orients, all3({agents.headingX[index], agents.headingY[index], agents.headingZ[index]}),
                     headings);
            oriented = hn::Or(oriented, orients);
            addWhere(hn::AndNot(orients, heeded), toward, attraction);
        });
        if (any(onOnePoint)) {
            addWhere(onOnePoint, unit(offsetOnOnePoint(scene_, batch.load(agents.id))), crowding);
        }
        pulls.repulsion = -crowding;
        pulls.repelled = repelled;
        pulls.orientation = headings + where(oriented, heading);
        pulls.attraction = attraction;
    }

    HWY_INLINE static Vectors3 withinReach(Vectors3 way) { return way; }

    HWY_INLINE Vectors3 withNoise(Vectors3 wish, std::uint64_t key, Ints ids) const {
        return withGaussianNoise(wish, behaviour_.noise, key, ids);
    }

    HWY_INLINE Vectors3 turned(Vectors3 heading, Vectors3 wish) const {
        return limit_.turn(heading, wish, hasDirection(wish));
    }

    // `lost` becomes the part of the heading that went into a solid.
    HWY_INLINE Strokes strokes(const Batch& batch, Vectors3 from, Vectors3 heading, Vectors3& lost,
                               Workspace& workspace) const {
        const Water water = waterFor(scene_, behaviour_, workspace);
        const Tank tank = isAdrift(behaviour_.model, scene_.around) ? Tank() : water.tank();
        const Strokes strokes =
            strokesThrough(water, tank, scene_, batch, from, heading * all(behaviour_.speed));
        const float stride = std::max(behaviour_.speed * scene_.dt, 1e-9F);
        lost = where(strokes.hindered, heading - strokes.travelled * all(1 / stride));
        return strokes;
    }

private:
    HWY_INLINE static Mask isWithin(const Sighting& other, float radius) {
        return other.squaredDistance <= all(radius * radius);
    }

    HWY_INLINE Mask isInView(const Sighting& other, Vectors3 heading) const {
        const Floats ahead = dot(Vectors3{other.offset.x, other.offset.y, other.rise}, heading);
        return senses_.allRound ? other.seen : senses_.hasInView(ahead, other.squaredDistance);
    }

    const Scene& scene_;
    const Behaviour& behaviour_;
    Senses senses_;
    TurnLimit limit_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
