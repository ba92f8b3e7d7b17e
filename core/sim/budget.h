#pragma once

#include "model/arena.h"
#include "sim/agent_table.h"

#include <span>
#include <vector>

namespace throng {

// Chooses who is re-steered when the update budget is smaller than the population.
//
// With N agents, each is steered at least once in any ceil(N / budget) ticks. Newcomers go first, as far as
// that bound allows; then those who have waited longest. Among equals, the choice sweeps through the grid's
// order, so that those steered together stand together and share their searches.
//
// It keeps no queue: all follows from the agents' stamps, so a snapshot holds it.
class RoundRobin {
public:
    // Ascending indices, valid until the next call. Needs 0 < budget < agents.size().
    std::span<const std::uint32_t> choose(const AgentTable& agents, std::size_t budget, std::uint64_t tick);

private:
    // At 2 × wait for veterans and 2 × wait + 1 for newcomers: how many there are, then how many to take.
    std::vector<std::uint32_t> quotas_;
    std::vector<std::uint32_t> chosen_;
};

// Spends a quarter of the budget, rounded up, as RoundRobin does, which bounds everyone's wait. The rest goes
// to those whose wait is longest for the square of their distance from the player.
class NearPlayer {
public:
    // As RoundRobin::choose().
    std::span<const std::uint32_t> choose(const AgentTable& agents, std::size_t budget, std::uint64_t tick,
                                          glm::vec3 player, const Bounds& bounds);

private:
    RoundRobin inTurn_;
    std::vector<std::uint64_t> ranks_; // the most urgent is the lowest; the low half is the index
    std::vector<std::uint32_t> chosen_;
};

} // namespace throng
