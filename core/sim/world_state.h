#pragma once

#include "model/scenario.h"
#include "sim/agent_table.h"

#include <map>

namespace throng {

// All that a world's future follows from.
struct WorldState {
    struct FiredWave {
        std::uint32_t species = 0;
        std::uint32_t placed = 0;
    };

    Scenario scenario;
    std::uint64_t tick = 0;
    std::uint32_t nextId = 0;
    std::map<std::uint32_t, FiredWave> firedWaves; // by the spawn's id
    AgentTable agents;                             // the order counts: it is the order of sums
};

} // namespace throng
