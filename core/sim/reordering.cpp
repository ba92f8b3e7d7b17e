#include "sim/reordering.h"

#include <cstring>

namespace throng {
namespace {

constexpr std::size_t chunk = 2048;
constexpr std::uint32_t block = 8;
constexpr std::size_t width = sizeof(float);
constexpr std::size_t together = AgentTable::spareColumns;

} // namespace

void Reordering::apply(AgentTable& agents, std::span<const std::uint32_t> order, TaskRunner* tasks) {
    sources_.resize(order.size() / block + 1);
    patches_.resize(order.size());
    patchCounts_.resize(order.size() / chunk + 1);
    for (std::size_t first = 0; first < agents.columnCount(); first += together) {
        forEachChunk(tasks, order.size(), chunk, [&](std::size_t begin, std::size_t end, std::size_t) {
            if (first == 0) {
                plan(order, begin, end);
            }
            copy(agents, first, order, begin, end);
        });
        for (std::size_t i = 0; i < together && first + i < agents.columnCount(); ++i) {
            agents.swapWithSpare(first + i, i);
        }
    }
}

void Reordering::plan(std::span<const std::uint32_t> order, std::size_t begin, std::size_t end) {
    std::uint16_t* const patches = &patches_[begin];
    std::uint32_t count = 0;
    for (std::size_t start = begin; start < end; start += block) {
        const auto size = static_cast<std::uint32_t>(std::min<std::size_t>(block, end - start));
        const std::uint32_t source = std::max(order[start + size / 2], size / 2) - size / 2;
        sources_[start / block] = source;
        for (std::uint32_t lane = 0; lane < size; ++lane) {
            patches[count] = static_cast<std::uint16_t>(start - begin + lane);
            count += order[start + lane] != source + lane ? 1 : 0;
        }
    }
    patchCounts_[begin / chunk] = count;
}

void Reordering::copy(AgentTable& agents, std::size_t firstColumn, std::span<const std::uint32_t> order,
                      std::size_t begin, std::size_t end) const {
    // Past the last column it repeats that one, which keeps the loops below free of tests.
    std::array<const std::byte*, together> from{};
    std::array<std::byte*, together> to{};
    for (std::size_t i = 0; i < together; ++i) {
        const std::size_t used = std::min(i, agents.columnCount() - 1 - firstColumn);
        from[i] = agents.bytes(firstColumn + used);
        to[i] = agents.spare(used);
    }
    const auto copyRows = [from, to](std::size_t target, std::size_t source, auto rows) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < together; ++i) {
            std::memcpy(to[i] + target * width, from[i] + source * width, rows * width);
        }
    };
    const std::uint32_t* const sources = sources_.data();
    for (std::size_t start = begin; start < end; start += block) {
        copyRows(start, sources[start / block], std::integral_constant<std::size_t, block>());
    }
    for (const std::uint16_t patch : std::span(&patches_[begin], patchCounts_[begin / chunk])) {
        copyRows(begin + patch, order[begin + patch], std::integral_constant<std::size_t, 1>());
    }
}

} // namespace throng
