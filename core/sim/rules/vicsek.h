#pragma once

#include "sim/kernels/gliding.h"
#include "sim/rules/pulls.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Vicsek et al. 1995: in a plane, it takes the mean heading of itself and its neighbours, with an error.
class Vicsek {
public:
    static constexpr std::array<NamedPull, 3> rules{{{"sense_radius", &Pulls::orientation},
                                                     {"flee_radius", &Pulls::flight},
                                                     {"hunt_radius", &Pulls::hunt}}};
    // As in the paper. Moving along the new heading instead leaves a fifth less order near the transition.
    static constexpr bool movesBeforeTurning = true;

    HWY_INLINE Vicsek(const Scene& scene, const Behaviour& behaviour)
        : scene_(scene), behaviour_(behaviour), senses_(sensesOf(behaviour)) {}

    const Senses& senses() const { return senses_; }
    const Senses& searchSenses() const { return senses_; }

    HWY_INLINE static Mask notices(const Sighting& other, Vectors3 /*heading*/) { return other.seen; }

    HWY_INLINE void addNeighbours(const Perception& perception, const Batch& /*batch*/, Vectors3 heading,
                                  Pulls& pulls) const {
        const float* const headingX = scene_.agents.headingX.data();
        const float* const headingY = scene_.agents.headingY.data();
        Vectors sum = zeroVectors();
        perception.forEachInWater(all(Closest::nobody), [&](const Sighting& other) THRONG_LAMBDA {
            addWhere(other.kin, Vectors{all(headingX[other.index]), all(headingY[other.index])}, sum);
        });
        pulls.orientation = {sum.x + heading.x, sum.y + heading.y, zeros()};
    }

    HWY_INLINE static Vectors3 withinReach(Vectors3 way) { return {way.x, way.y, zeros()}; }

    HWY_INLINE Vectors3 withNoise(Vectors3 wish, std::uint64_t key, Ints ids) const {
        return withUniformNoise(wish, behaviour_.noise, key, ids);
    }

    HWY_INLINE static Vectors3 turned(Vectors3 heading, Vectors3 wish) {
        return choose(hasDirection(wish), wish, heading);
    }

    HWY_INLINE Strokes strokes(const Batch& batch, Vectors3 from, Vectors3 heading, Vectors3& lost,
                               Workspace& workspace) const {
        return glide(scene_, batch, behaviour_, from, heading, lost, workspace);
    }

private:
    const Scene& scene_;
    const Behaviour& behaviour_;
    Senses senses_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
