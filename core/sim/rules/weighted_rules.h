#pragma once

#include "sim/kernels/contact.h"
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
    };

    HWY_INLINE explicit WeightedRules(const Situation& situation) : Rules(situation)... {}

    HWY_INLINE Outcome decide(const Situation& situation, const Senses& senses) {
        Perception(situation.scene, situation.batch, senses, situation.workspace)
            .forEach([&](const Sighting& other)
                         THRONG_LAMBDA { (static_cast<Rules&>(*this).see(situation, other), ...); });

        Outcome outcome{{Rules::direction(situation)...},
                        {all(situation.behaviour.*Rules::weight)...},
                        zeroVectors(),
                        noLanes()};
        constexpr bool attractions[count] = {Rules::isAttraction...};
        Vectors attraction = zeroVectors();
        for (std::size_t rule = 0; rule < count; ++rule) {
            if (attractions[rule]) {
                attraction = attraction + outcome.directions[rule] * outcome.weights[rule];
            }
        }
        outcome.blocked =
            isBlocked(situation.scene, situation.batch, situation.behaviour, attraction, situation.workspace);
        for (std::size_t rule = 0; rule < count; ++rule) {
            if (attractions[rule]) {
                outcome.weights[rule] = choose(outcome.blocked, zeros(), outcome.weights[rule]);
            }
            outcome.wish = outcome.wish + outcome.directions[rule] * outcome.weights[rule];
        }
        return outcome;
    }

    HWY_INLINE void remember(const Situation& situation) const {
        (static_cast<const Rules&>(*this).remember(situation), ...);
    }
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
