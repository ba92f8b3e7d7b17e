#include "sim/budget.h"

#include "sim/bit_cast.h"

#include <algorithm>

namespace throng {
namespace {

constexpr std::size_t veterans = 0;
constexpr std::size_t newcomers = 1;

// How many veterans must go now, if every one of them is to go in time.
std::size_t veteransDue(const std::vector<std::uint32_t>& counts, std::size_t budget,
                        std::size_t longestWait) {
    std::size_t due = 0;
    std::size_t waiting = 0;
    for (std::size_t wait = counts.size() / 2; wait-- > 0;) {
        waiting += counts[2 * wait + veterans];
        const std::size_t laterTurns = budget * (longestWait - std::min(wait, longestWait));
        due = std::max(due, waiting - std::min(waiting, laterTurns));
    }
    return std::min(due, budget);
}

// Cuts one kind's counts down to its `most` longest waiting, and returns how many that leaves.
std::size_t keepLongestWaiting(std::vector<std::uint32_t>& counts, std::size_t kind, std::size_t most) {
    std::size_t kept = 0;
    for (std::size_t wait = counts.size() / 2; wait-- > 0;) {
        std::uint32_t& count = counts[2 * wait + kind];
        count = static_cast<std::uint32_t>(std::min<std::size_t>(count, most - kept));
        kept += count;
    }
    return kept;
}

// Calls visit(first, count) for stretches of agents that share a stamp, in order. Those who are steered
// together stand together, so most stretches are whole blocks.
template <class Visit>
void forEachStretch(const std::uint32_t* stamps, std::size_t begin, std::size_t end, const Visit& visit) {
    constexpr std::size_t block = 16;
    static_assert(block <= maxLanes); // which a column may be read beyond its end
    for (std::size_t first = begin; first < end; first += block) {
        const std::size_t count = std::min(block, end - first);
        std::uint32_t differences = 0;
        for (std::size_t i = 0; i < block; ++i) {
            differences |= stamps[first + i] ^ stamps[first];
        }
        if (differences == 0) {
            visit(first, count);
            continue;
        }
        for (std::size_t i = first; i < first + count; ++i) {
            visit(i, 1);
        }
    }
}

} // namespace

std::span<const std::uint32_t> RoundRobin::choose(const AgentTable& agents, std::size_t budget,
                                                  std::uint64_t tick) {
    const std::size_t count = agents.size();
    const std::size_t longestWait = (count + budget - 1) / budget - 1;
    const std::uint32_t* const stamps = agents.steeredAt.data();
    // Waits beyond the bound arise only when the population falls or the budget rises.
    const auto bucketOf = [=](std::size_t index) {
        const std::uint32_t wait = ticksSince(stamps[index], tick);
        const bool isNewcomer = (stamps[index] & neverSteered) != 0 && wait < longestWait;
        return 2 * std::size_t{wait} + (isNewcomer ? newcomers : veterans);
    };

    quotas_.assign(2 * (longestWait + 1), 0);
    forEachStretch(stamps, 0, count, [&](std::size_t first, std::size_t alike) {
        const std::size_t bucket = bucketOf(first);
        if (bucket >= quotas_.size()) {
            quotas_.resize(bucket + 2);
        }
        quotas_[bucket] += static_cast<std::uint32_t>(alike);
    });
    const std::size_t takenNewcomers =
        keepLongestWaiting(quotas_, newcomers, budget - veteransDue(quotas_, budget, longestWait));
    keepLongestWaiting(quotas_, veterans, budget - takenNewcomers);

    chosen_.resize(budget + 1);
    std::size_t taken = 0;
    const auto takeFrom = [&](std::size_t begin, std::size_t end) {
        forEachStretch(stamps, begin, end, [&](std::size_t first, std::size_t alike) {
            std::uint32_t& quota = quotas_[bucketOf(first)];
            for (std::size_t i = first; i < first + alike && quota != 0; ++i, --quota) {
                chosen_[taken++] = static_cast<std::uint32_t>(i);
            }
        });
    };
    // Veterans that the sweep has already passed go before those that it has yet to reach. That draws
    // strays back towards the turn of the agents around them.
    const std::size_t sweep = static_cast<std::size_t>(tick % count * budget % count);
    const std::size_t start = takenNewcomers > 0 ? sweep : (sweep + count / 2) % count;
    takeFrom(start, count);
    const auto turn = static_cast<std::ptrdiff_t>(taken);
    takeFrom(0, start);
    chosen_.resize(taken);
    std::rotate(chosen_.begin(), chosen_.begin() + turn, chosen_.end());
    return chosen_;
}

std::span<const std::uint32_t> NearPlayer::choose(const AgentTable& agents, std::size_t budget,
                                                  std::uint64_t tick, glm::vec3 player,
                                                  const Bounds& bounds) {
    // Within about 2 m, all are equally urgent.
    constexpr float squaredCloseness = 4;
    ranks_.resize(agents.size());
    for (std::uint32_t i = 0; i < ranks_.size(); ++i) {
        const glm::vec3 way = bounds.shortest(glm::vec3(agents.x[i], agents.y[i], agents.z[i]) - player);
        const float squared = way.x * way.x + way.y * way.y + way.z * way.z + squaredCloseness;
        const float slack = squared / static_cast<float>(ticksSince(agents.steeredAt[i], tick) + 1);
        ranks_[i] = std::uint64_t{bitCast<std::uint32_t>(slack)} << 32U | i;
    }
    for (const std::uint32_t index : inTurn_.choose(agents, (budget + 3) / 4, tick)) {
        ranks_[index] = index;
    }
    std::nth_element(ranks_.begin(), ranks_.begin() + static_cast<std::ptrdiff_t>(budget), ranks_.end());
    chosen_.resize(budget);
    for (std::size_t i = 0; i < budget; ++i) {
        chosen_[i] = static_cast<std::uint32_t>(ranks_[i]);
    }
    std::sort(chosen_.begin(), chosen_.end());
    return chosen_;
}

} // namespace throng
