#include "sim/frozen_agents.h"

namespace throng {

void FrozenAgents::refresh(const AgentTable& agents) {
    any_ = std::any_of(agents.flags.data(), agents.flags.data() + agents.size(),
                       [](std::uint32_t flags) { return (flags & frozenFlag) != 0; });
}

void FrozenAgents::set(WorldState& state, std::size_t index, bool frozen) {
    AgentTable& agents = state.agents;
    if (!frozen) {
        agents.flags[index] &= ~frozenFlag;
        return;
    }
    any_ = true;
    agents.flags[index] = (agents.flags[index] | frozenFlag) & ~lungingFlag;
    agents.anchoredAt[index] = stampOf(state.tick);
    for (Column<float>* column : {&agents.vx, &agents.vy, &agents.vz, &agents.wishX, &agents.wishY}) {
        (*column)[index] = 0;
    }
}

void FrozenAgents::remember(const AgentTable& agents) {
    indices_.clear();
    rows_.clear();
    for (std::uint32_t index = 0; any_ && index < agents.size(); ++index) {
        if ((agents.flags[index] & frozenFlag) != 0) {
            indices_.push_back(index);
            for (std::size_t column = 0; column < agents.columnCount(); ++column) {
                rows_.push_back(agents.bits(column, index));
            }
        }
    }
    any_ = !indices_.empty();
}

void FrozenAgents::putBack(WorldState& state) const {
    AgentTable& agents = state.agents;
    const Arena& arena = state.scenario.arena;
    const std::uint32_t* bits = rows_.data();
    for (const std::uint32_t index : indices_) {
        // It has had its turn of the budget.
        const std::uint32_t steeredAt = agents.steeredAt[index];
        // The stepper may have noted that all now stand on the floor, which must stay true.
        const bool landed = arena.isFlat() && agents.z[index] == arena.bounds.min.z &&
                            !swims(state.scenario.species[agents.species[index]].behaviour.model);
        for (std::size_t column = 0; column < agents.columnCount(); ++column) {
            agents.setBits(column, index, *bits++);
        }
        agents.steeredAt[index] = steeredAt;
        agents.anchoredAt[index] = stampOf(state.tick + 1);
        agents.z[index] = landed ? arena.bounds.min.z : agents.z[index];
    }
}

} // namespace throng
