#include "lab/proximity.h"

#include "lab/neighbour_counts.h"
#include "lab/place_grid.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace throng {
namespace {

constexpr float nobody = std::numeric_limits<float>::infinity();

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t rootOf(std::uint32_t item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }

    void unite(std::uint32_t a, std::uint32_t b) {
        if (parents_[a] != parents_[b]) {
            const std::uint32_t rootA = rootOf(a);
            const std::uint32_t rootB = rootOf(b);
            parents_[std::max(rootA, rootB)] = std::min(rootA, rootB);
        }
    }

private:
    std::vector<std::uint32_t> parents_;
};

// Calls visit(other, squaredDistance) for at least all others within reach.
template <class Visit>
void forEachNear(PlaceGrid& grid, const Bounds& bounds, std::uint32_t place, float reach,
                 const Visit& visit) {
    const std::span<const AgentPlace> places = grid.places();
    const glm::vec3 position = places[place].position;
    for (const IndexRange range : grid.near(place, place, reach)) {
        for (std::uint32_t other = range.begin; other < range.end; ++other) {
            const glm::vec3 offset = bounds.shortest(places[other].position - position);
            const float squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
            visit(other, other == place ? nobody : squared);
        }
    }
}

// Searches ever farther for those who had nobody within reach. They are far apart by definition, so each
// round costs about one pass over the agents.
void findNearestOfLoners(const Scenario& scenario, std::span<const AgentPlace> places, float reach,
                         std::vector<float>& nearest) {
    while (std::find(nearest.begin(), nearest.end(), nobody) != nearest.end()) {
        reach *= 4;
        PlaceGrid agents(scenario, places, reach);
        for (std::uint32_t place = 0; place < nearest.size(); ++place) {
            float& distance = nearest[agents.indexInWorld(place)];
            if (distance == nobody) {
                float least = nobody;
                forEachNear(agents, scenario.arena.bounds, place, reach,
                            [&](std::uint32_t, float squared) { least = std::min(least, squared); });
                distance = least <= reach * reach ? std::sqrt(least) : nobody;
            }
        }
    }
}

} // namespace

Proximity measureProximity(const Scenario& scenario, std::span<const AgentPlace> places) {
    const std::size_t count = places.size();
    const Bounds bounds = scenario.arena.bounds;
    const float link = scenario.settings.clusterDistance;
    const float reach = std::max({link, smallestSenseRadius(scenario), 0.25F});
    const bool mixed = scenario.species.size() > 1;

    PlaceGrid agents(scenario, places, reach);
    DisjointSets clusters(count);
    DisjointSets clustersInSpecies(mixed ? count : 0);
    Proximity proximity{std::vector<float>(count), std::vector<std::uint32_t>(count),
                        std::vector<std::uint32_t>(count)};
    std::vector<std::uint32_t> linked(count + 1);
    for (std::uint32_t place = 0; place < count; ++place) {
        std::size_t links = 0;
        float least = nobody;
        forEachNear(agents, bounds, place, reach, [&](std::uint32_t other, float squared) {
            least = std::min(least, squared);
            linked[links] = other;
            links +=
                static_cast<std::size_t>(squared <= link * link) & static_cast<std::size_t>(other < place);
        });
        for (const std::uint32_t other : std::span(linked.data(), links)) {
            clusters.unite(place, other);
            if (mixed && agents.places()[other].species == agents.places()[place].species) {
                clustersInSpecies.unite(place, other);
            }
        }
        proximity.nearest[agents.indexInWorld(place)] = count == 1               ? 0
                                                        : least <= reach * reach ? std::sqrt(least)
                                                                                 : nobody;
    }
    for (std::uint32_t place = 0; place < count; ++place) {
        proximity.cluster[agents.indexInWorld(place)] = clusters.rootOf(place);
        proximity.clusterInSpecies[agents.indexInWorld(place)] =
            (mixed ? clustersInSpecies : clusters).rootOf(place);
    }
    findNearestOfLoners(scenario, places, reach, proximity.nearest);
    return proximity;
}

} // namespace throng
