#pragma once

#include "sim/random.h"
#include "sim/world.h"

#include <bit>
#include <vector>

namespace throng {

// A copy of a world's agents, in the order of World::agent(), that can also be searched by id.
class Roster {
public:
    explicit Roster(const World& world) : slots_(std::bit_ceil(2 * world.agentCount() + 1), empty) {
        agents_.reserve(world.agentCount());
        for (std::uint32_t index = 0; index < world.agentCount(); ++index) {
            agents_.push_back(world.agent(index));
            slots_[slotOf(agents_.back().id)] = index;
        }
    }

    const std::vector<Agent>& agents() const { return agents_; }
    std::size_t indexOf(const Agent& agent) const { return &agent - agents_.data(); }

    // Null if no agent has that id.
    const Agent* find(std::uint32_t id) const {
        const std::uint32_t index = slots_[slotOf(id)];
        return index == empty ? nullptr : &agents_[index];
    }

private:
    static constexpr std::uint32_t empty = ~0U;

    std::size_t slotOf(std::uint32_t id) const {
        std::size_t slot = scramble(id) & (slots_.size() - 1);
        while (slots_[slot] != empty && agents_[slots_[slot]].id != id) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slot;
    }

    std::vector<Agent> agents_;
    std::vector<std::uint32_t> slots_;
};

} // namespace throng
