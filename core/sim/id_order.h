#pragma once

#include "sim/agent_table.h"

#include <optional>
#include <span>

namespace throng {

// The table's indices in the order of their agents' ids. It is worked out only when it is asked for.
class IdOrder {
public:
    // Must follow any change to the table's rows or their order.
    void forget() { known_ = false; }

    std::span<const std::uint32_t> indices(const AgentTable& agents);
    std::optional<std::size_t> indexOf(const AgentTable& agents, std::uint32_t id);

private:
    bool known_ = false;
    std::vector<std::uint32_t> indices_;
    std::vector<std::uint32_t> spare_;
    std::vector<std::uint32_t> starts_;
};

} // namespace throng
