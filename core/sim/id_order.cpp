#include "sim/id_order.h"

#include "sim/counting_sort.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace throng {

// A radix sort whose digits have about as many values as there are agents. One pass does, unless most ids
// between the oldest and the newest are gone.
std::span<const std::uint32_t> IdOrder::indices(const AgentTable& agents) {
    if (known_) {
        return indices_;
    }
    const std::size_t count = agents.size();
    const std::uint32_t* const ids = agents.id.data();
    std::uint32_t lowest = ~0U;
    std::uint32_t highest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        lowest = std::min(lowest, ids[i]);
        highest = std::max(highest, ids[i]);
    }
    unsigned digitBits = 8;
    while (count >> digitBits != 0) {
        ++digitBits;
    }
    const std::uint32_t mask = (1U << digitBits) - 1;
    indices_.resize(count);
    spare_.resize(count);
    std::iota(indices_.begin(), indices_.end(), 0U);
    for (unsigned shift = 0; count > 0 && std::uint64_t{highest - lowest} >> shift != 0; shift += digitBits) {
        std::swap(indices_, spare_);
        sortByKey(
            count, std::min(mask, (highest - lowest) >> shift) + 1, starts_, indices_,
            [&](std::size_t i) { return (ids[spare_[i]] - lowest) >> shift & mask; },
            [&](std::size_t i) { return spare_[i]; });
    }
    known_ = true;
    return indices_;
}

std::optional<std::size_t> IdOrder::indexOf(const AgentTable& agents, std::uint32_t id) {
    const std::span<const std::uint32_t> order = indices(agents);
    const auto found = std::partition_point(order.begin(), order.end(),
                                            [&](std::uint32_t index) { return agents.id[index] < id; });
    if (found == order.end() || agents.id[*found] != id) {
        return std::nullopt;
    }
    return *found;
}

} // namespace throng
