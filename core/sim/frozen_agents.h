#pragma once

#include "sim/world_state.h"

namespace throng {

// The kernels know nothing of freezing, so that it costs other scenes nothing. They move a frozen agent like
// any other, and it is put back before anybody looks.
class FrozenAgents {
public:
    // Must follow any change to the agents from outside a tick.
    void refresh(const AgentTable& agents);
    void set(WorldState& state, std::size_t index, bool frozen);

    // For the start of a tick.
    void remember(const AgentTable& agents);
    // For the end of each stage that moves agents, before the table is sorted.
    void putBack(WorldState& state) const;

private:
    bool any_ = false;
    std::vector<std::uint32_t> indices_;
    std::vector<std::uint32_t> rows_; // every column of each
};

} // namespace throng
