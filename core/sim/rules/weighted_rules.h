#pragma once

#include "sim/kernels/blocking.h"
#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// A way of deciding: the weighted sum of some rules, which share one pass over the neighbours.
template <class... Rules>
class WeightedRules : Rules... {
public:
    static constexpr std::size_t count = sizeof...(Rules);
    static constexpr std::string_view keys[count] = {Rules::key...};

    struct Outcome {
        Vectors directions[count];
        Floats weights[count];
        Vectors wish;
        Mask blocked;
        Mask lunging;
    };

    HWY_INLINE static void prepare(const Queue& queue) { (Rules::prepare(queue), ...); }

    HWY_INLINE explicit WeightedRules(const Situation& situation) : Rules(situation)... {}

    HWY_INLINE Outcome decide(const Situation& situation) {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        const float blockingRange = blockingRangeOf(scene, behaviour);
        const Perception perception(scene, batch, senses, workspace);
        const std::span<const CloseAgent> close = perception.showTo(
            std::max({blockingRange, Rules::closeRange(behaviour)...}), viewerOf<Rules>()...);
        perception.showClose(close, closeViewerOf<Rules>()...);

        Outcome outcome{{Rules::direction(situation)...},
                        {all(situation.behaviour.*Rules::weight)...},
                        zeroVectors(),
                        noLanes(),
                        noLanes()};
        ((outcome.lunging = hn::Or(outcome.lunging, static_cast<const Rules&>(*this).lunging())), ...);
        Mask resting = noLanes();
        ((resting = hn::Or(resting, static_cast<const Rules&>(*this).resting())), ...);
        constexpr WhenBlocked fates[count] = {Rules::whenBlocked...};
        Vectors attraction = zeroVectors();
#pragma GCC unroll 16
        for (std::size_t rule = 0; rule < count; ++rule) {
            if (fates[rule] == WhenBlocked::Dropped && behaviour.bodyContact) {
                attraction = attraction + outcome.directions[rule] * outcome.weights[rule];
            }
        }
        if (behaviour.bodyContact && any(dot(attraction, attraction) > zeros())) {
            outcome.blocked =
                blockingRange <= senses.radius
                    ? isBlockedBy(perception, close, scene, batch, behaviour, attraction, workspace)
                    : isBlocked(scene, batch, behaviour, attraction, workspace);
        }
        const bool anyBlocked = any(outcome.blocked);
#pragma GCC unroll 16
        for (std::size_t rule = 0; rule < count; ++rule) {
            Floats& weight = outcome.weights[rule];
            if (fates[rule] == WhenBlocked::Dropped && anyBlocked) {
                weight = choose(outcome.blocked, zeros(), weight);
            } else if (fates[rule] == WhenBlocked::DroppedIfWeaker && anyBlocked) {
                // With a margin, so that rounding does not decide between equal weights.
                const Mask weaker = weight * weight * all(1.0001F) < dot(attraction, attraction);
                weight = choose(hn::And(outcome.blocked, weaker), zeros(), weight);
            }
            weight = choose(resting, zeros(), weight);
            outcome.wish = outcome.wish + outcome.directions[rule] * weight;
        }
        return outcome;
    }

    HWY_INLINE void remember(const Situation& situation) const {
        (static_cast<const Rules&>(*this).remember(situation), ...);
    }

    HWY_INLINE void describe(const Situation& situation, Decision& decision) const {
        (static_cast<const Rules&>(*this).describe(situation, decision), ...);
    }

private:
    // A rule that has no see() of its own is shown as a bare Rule, which costs nothing to copy.
    template <class One>
    HWY_INLINE auto& viewerOf() {
        constexpr bool sees = !std::is_same_v<decltype(&One::see), decltype(&Rule::see)>;
        return static_cast<std::conditional_t<sees, One, Rule>&>(static_cast<One&>(*this));
    }

    // The same for seeClose().
    template <class One>
    HWY_INLINE auto& closeViewerOf() {
        constexpr bool sees = !std::is_same_v<decltype(&One::seeClose), decltype(&Rule::seeClose)>;
        return static_cast<std::conditional_t<sees, One, Rule>&>(static_cast<One&>(*this));
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
