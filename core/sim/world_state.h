#pragma once

#include "model/scenario.h"
#include "sim/agent_table.h"
#include "sim/planning/plans.h"
#include "sim/player/avatar.h"
#include "sim/player/trail.h"

#include <algorithm>
#include <map>

namespace throng {

inline bool hasSwimmers(const std::vector<Species>& species) {
    return std::any_of(species.begin(), species.end(),
                       [](const Species& one) { return swims(one.behaviour.model); });
}

// All that a world's future follows from.
struct WorldState {
    struct FiredWave {
        std::uint32_t species = 0;
        std::uint32_t placed = 0;
        std::uint32_t firstId = 0; // its agents have consecutive ids
        std::uint32_t count = 0;   // that its spawn asked for
        std::uint64_t tick = 0;
    };

    Scenario scenario;
    std::uint64_t tick = 0;
    std::uint32_t nextId = 0;
    std::map<std::uint32_t, FiredWave> firedWaves; // by the spawn's id
    // By the id of a spawn that waits for a clearing: the tick at which that came.
    std::map<std::uint32_t, std::uint64_t> clearedAt;
    // How many the player has shot or a game has removed, less those that a game has brought.
    std::vector<std::int32_t> takenBySpecies;
    std::optional<Avatar> player; // where the scenario has one
    Trail trail;
    Plans plans;
    AgentTable agents; // the order counts: it is the order of sums
};

} // namespace throng
