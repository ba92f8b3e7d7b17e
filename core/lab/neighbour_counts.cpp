#include "lab/neighbour_counts.h"

#include "lab/place_grid.h"
#include "model/limits.h"

#include <algorithm>

namespace throng {
namespace {

// Every 64-bit processor has vectors of this width, so one build serves all.
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
constexpr std::uint32_t lanes = 4;

// The square of what Bounds::shortest() gives along one axis.
template <bool Wraps>
Floats squareOf(Floats offset, float period) {
    if constexpr (Wraps) {
        const Floats direct = offset < 0 ? -offset : offset;
        const Floats acrossSeam = period - direct;
        offset = acrossSeam < direct ? acrossSeam : direct;
    }
    return offset * offset;
}

// One agent in each lane, and how many each has found in range.
struct Counters {
    void set(std::uint32_t lane, glm::vec3 position, float radius) {
        x[lane] = position.x;
        y[lane] = position.y;
        z[lane] = position.z;
        squaredRadius[lane] = radius * radius;
    }

    template <bool Wraps>
    void consider(glm::vec3 other, glm::vec2 period) {
        const Floats squared = squareOf<Wraps>(other.x - x, period.x) +
                               squareOf<Wraps>(other.y - y, period.y) + squareOf<false>(other.z - z, 0);
        found -= squared <= squaredRadius; // true is -1
    }

    Floats x{}, y{}, z{}, squaredRadius{};
    Ints found{};
};

// Those of first…last share a row, and fill no more than two vectors.
template <bool Wraps>
void countAround(const Scenario& scenario, PlaceGrid& grid, std::uint32_t first, std::uint32_t last,
                 std::vector<std::uint32_t>& counts) {
    const std::span<const AgentPlace> places = grid.places();
    std::array<Counters, 2> counters;
    float reach = 0;
    for (std::uint32_t member = 0; member <= last - first; ++member) {
        const AgentPlace& place = places[first + member];
        const float radius = scenario.species[place.species].behaviour.sightRadius();
        counters[member / lanes].set(member % lanes, place.position, radius);
        reach = std::max(reach, radius);
    }

    const std::span<const IndexRange> ranges = grid.near(first, last, reach);
    const glm::vec2 period = scenario.arena.bounds.size();
    auto [low, high] = counters; // copies, which can stay in registers
    for (const IndexRange range : ranges) {
        for (const AgentPlace& other : places.subspan(range.begin, range.end - range.begin)) {
            low.consider<Wraps>(other.position, period);
            high.consider<Wraps>(other.position, period);
        }
    }

    const std::array<Ints, 2> found{low.found, high.found};
    for (std::uint32_t member = 0; member <= last - first; ++member) {
        counts[grid.indexInWorld(first + member)] = found[member / lanes][member % lanes] - 1; // not itself
    }
}

} // namespace

std::vector<std::uint32_t> countNeighbours(const Scenario& scenario, std::span<const AgentPlace> places) {
    PlaceGrid grid(scenario, places, smallestSenseRadius(scenario));
    const auto count = scenario.arena.bounds.edges == Edges::Wrap ? countAround<true> : countAround<false>;
    std::vector<std::uint32_t> counts(places.size());
    for (std::uint32_t first = 0; first < places.size();) {
        for (const std::uint32_t rowEnd = grid.rowEnd(first); first < rowEnd;) {
            const std::uint32_t end = std::min(first + 2 * lanes, rowEnd);
            count(scenario, grid, first, end - 1, counts);
            first = end;
        }
    }
    return counts;
}

float smallestSenseRadius(const Scenario& scenario) {
    float smallest = limits::arenaSize;
    for (const Species& species : scenario.species) {
        smallest = std::min(smallest, species.behaviour.sightRadius());
    }
    return smallest;
}

} // namespace throng
