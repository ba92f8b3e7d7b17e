#pragma once

#include "sim/agent_table.h"
#include "sim/task_runner.h"

#include <span>

namespace throng {

// Moves a table's rows into another order, most quickly if that is nearly their present one.
class Reordering {
public:
    // `order` says where each row comes from.
    void apply(AgentTable& agents, std::span<const std::uint32_t> order, TaskRunner* tasks);

private:
    void plan(std::span<const std::uint32_t> order, std::size_t begin, std::size_t end);
    void copy(AgentTable& agents, std::size_t firstColumn, std::span<const std::uint32_t> order,
              std::size_t begin, std::size_t end) const;

    // Few agents change cell between two sorts, so most blocks of rows move as a whole. Each block is copied
    // as if it did, and the rows for which that was wrong are then patched.
    std::vector<std::uint32_t> sources_;     // by block
    std::vector<std::uint16_t> patches_;     // from each chunk's start: places within the chunk
    std::vector<std::uint32_t> patchCounts_; // by chunk
};

} // namespace throng
