#pragma once

#include "sim/agent_table.h"
#include "sim/kernels/kernels.h"

namespace throng {

inline bool isStuck(std::uint32_t anchoredAt, std::uint64_t tick, float tickRate) {
    return static_cast<float>(ticksSince(anchoredAt, tick)) >= stuckTime * tickRate;
}

} // namespace throng
