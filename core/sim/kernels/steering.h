#pragma once

#include "sim/rules/horde.h"
#include "sim/rules/leader.h"

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

template <class Rules>
void steerBy(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    const Behaviour& behaviour = behaviourOf(scene, members[0]);
    const Senses senses = sensesOf(behaviour);
    Rules::prepare({scene, members, behaviour, workspace});
    forEachBatch(scene.grid, members, senses.radius, [&](const Batch& batch) THRONG_LAMBDA {
        const Situation situation{scene, batch, behaviour, senses, workspace};
        Rules rules(situation);
        const typename Rules::Outcome outcome = rules.decide(situation);
        rules.remember(situation);
        batch.store(outcome.wish.x, agents.wishX.data());
        batch.store(outcome.wish.y, agents.wishY.data());
        noteSteered(scene, batch, outcome.lunging);
    });
}

template <class Rules>
Decision explainBy(const Scene& scene, std::uint32_t index, Workspace& workspace) {
    const Behaviour& behaviour = behaviourOf(scene, index);
    const Senses senses = sensesOf(behaviour);
    const Batch batch(&index, 1);
    Rules::prepare({scene, {&index, 1}, behaviour, workspace});
    const Situation situation{scene, batch, behaviour, senses, workspace};
    Rules rules(situation);
    const typename Rules::Outcome outcome = rules.decide(situation);

    Decision decision{.wish = {SpilledVectors(outcome.wish).get(0), 0},
                      .blocked = any(hn::And(outcome.blocked, batch.occupied())),
                      .lunging = any(outcome.lunging)};
    rules.describe(situation, decision);
    for (std::size_t rule = 0; rule < Rules::count; ++rule) {
        decision.rules.push_back({Rules::keys[rule],
                                  {SpilledVectors(outcome.directions[rule]).get(0), 0},
                                  hn::GetLane(outcome.weights[rule])});
    }
    decision.neighbours = neighboursOf(scene, batch, senses, workspace);
    return decision;
}

inline bool isLeader(const Scene& scene, std::uint32_t index) {
    return behaviourOf(scene, index).model == Model::Leader;
}

inline void steer(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    (isLeader(scene, members[0]) ? steerBy<Leader> : steerBy<Horde>)(scene, members, workspace);
}

inline Decision explain(const Scene& scene, std::uint32_t index, Workspace& workspace) {
    return (isLeader(scene, index) ? explainBy<Leader> : explainBy<Horde>)(scene, index, workspace);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
