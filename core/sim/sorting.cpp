#include "sim/sorting.h"

#include "model/fastest.h"
#include "sim/bytes.h"

#include <utility>

namespace throng {
namespace {

// Beyond these, the wider searches cost more than the sorts that they save.
constexpr float mostDriftPerRadius = 0.045F;
constexpr float mostTicksApart = 4;

// A reach within which nearly every fish finds its closest neighbour, by what a sample of them last saw. It
// moves in steps, so that the cells seldom change.
float reachOfClosest(const AgentTable& agents, float senseRadius) {
    constexpr std::size_t samples = 255;
    constexpr float step = 0.84F;
    constexpr int mostSteps = 12;
    std::array<float, samples> squares{};
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::size_t i = sample * agents.size() / samples;
        const glm::vec3 way(agents.toGuide.x[i], agents.toGuide.y[i], agents.toGuide.z[i]);
        const float squared = way.x * way.x + way.y * way.y + way.z * way.z;
        squares[sample] = squared > 0 ? squared : senseRadius * senseRadius;
    }
    std::nth_element(squares.begin(), squares.begin() + samples * 4 / 5, squares.end());
    const float needed = 1.5F * std::sqrt(squares[samples * 4 / 5]);
    float reach = senseRadius;
    for (int taken = 0; taken < mostSteps && reach * step >= needed; ++taken) {
        reach *= step;
    }
    return reach;
}

} // namespace

Sorting::Plan Sorting::planFor(const WorldState& state) {
    const Scenario& scenario = state.scenario;
    std::vector<std::uint32_t> counts(scenario.species.size());
    for (std::size_t i = 0; i < state.agents.size(); ++i) {
        ++counts[state.agents.species[i]];
    }
    // The grid suits the commonest species. The others search more rows, or fewer cells in each.
    Plan plan{.bounds = scenario.arena.bounds};
    std::uint32_t mostAgents = 0;
    float fastest = 0;
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        const Behaviour& behaviour = scenario.species[kind].behaviour;
        const float body = behaviour.bodyContact && counts[kind] > 0 ? behaviour.radius : 0;
        plan.largestBody = std::max(plan.largestBody, body);
        plan.smallestBody =
            plan.smallestBody == 0 || (body > 0 && body < plan.smallestBody) ? body : plan.smallestBody;
        plan.swimmers += swims(behaviour.model) ? counts[kind] : 0;
        fastest = std::max(fastest, counts[kind] > 0 ? fastestOf(scenario, behaviour) : 0);
        if (counts[kind] > mostAgents) {
            mostAgents = counts[kind];
            plan.senseRadius = std::max(behaviour.sightRadius(), 3 * body);
            plan.findsClosest = behaviour.model == Model::Fish && behaviour.guide == Guide::Closest;
        }
    }
    if (plan.largestBody == 0) {
        const glm::vec3 min = plan.bounds.min;
        const glm::vec3 max = plan.bounds.max;
        const float rounding = std::max(3e-4F, std::max({-min.x, -min.y, max.x, max.y}) * 0x1p-21F);
        const float stride = fastest / scenario.settings.tickRate + rounding;
        const float skipped =
            std::min(std::floor(mostDriftPerRadius * plan.senseRadius / stride), mostTicksApart - 1);
        plan.ticksApart = 1 + static_cast<std::uint32_t>(skipped);
        plan.margin = 2 * skipped * stride;
    }
    return plan;
}

void Sorting::refresh(WorldState& state, bool agentsChanged, TaskRunner* tasks) {
    const Plan before = std::exchange(plan_, planFor(state));
    if (plan_.findsClosest) {
        grid_.reserveForAnyRadius(state.agents.size() - plan_.swimmers, plan_.swimmers);
    }
    if (agentsChanged || before != plan_) {
        sort(state, tasks);
    }
}

void Sorting::resume(const WorldState& state, const SortMark& mark) {
    plan_ = planFor(state);
    radius_ = mark.radius;
    drift_ = mark.drift;
    const auto isMisplaced = [&](std::size_t i) {
        return swims(state.scenario.species[state.agents.species[i]].behaviour.model) !=
               (i >= grid_.walkerCount());
    };
    bool fits = drift_ >= 0 && grid_.resume(state.scenario, radius_, mark.slots, plan_.swimmers);
    for (std::size_t i = 0; i < state.agents.size() && fits; ++i) {
        fits = !isMisplaced(i);
    }
    if (!fits) {
        refuseAsDamaged();
    }
}

SortMark Sorting::mark() const {
    return {radius_, drift_, {grid_.slots().begin(), grid_.slots().end()}};
}

bool Sorting::follow(WorldState& state, float moved, TaskRunner* tasks) {
    drift_ += moved;
    const bool due = (state.tick + 1) % plan_.ticksApart == 0;
    if (due) {
        sort(state, tasks);
    }
    return due;
}

void Sorting::sort(WorldState& state, TaskRunner* tasks) {
    radius_ = plan_.margin +
              (plan_.findsClosest ? reachOfClosest(state.agents, plan_.senseRadius) : plan_.senseRadius);
    drift_ = 0;
    grid_.sort(state.scenario, radius_, state.agents, plan_.swimmers, tasks);
    reordering_.apply(state.agents, grid_.order(), tasks);
}

} // namespace throng
