#include "lab/proximity.h"

#include "model/limits.h"
#include "sim/neighbour_grid.h"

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

// A copy of the agents in a grid of its own, so that measuring cannot disturb the world's.
class SortedAgents {
public:
    SortedAgents(const World& world, float radius) : bounds_(world.scenario().arena.bounds) {
        const std::size_t count = world.agentCount();
        std::vector<float> x(count);
        std::vector<float> y(count);
        for (std::size_t i = 0; i < count; ++i) {
            const glm::vec3 position = world.agent(i).position;
            x[i] = position.x;
            y[i] = position.y;
        }
        grid_.sort(bounds_, radius, x, y, nullptr);
        positions_.reserve(count);
        species_.reserve(count);
        for (const std::uint32_t index : grid_.order()) {
            const Agent agent = world.agent(index);
            positions_.push_back(agent.position);
            species_.push_back(agent.species);
        }
    }

    std::uint32_t indexInWorld(std::uint32_t place) const { return grid_.order()[place]; }
    std::uint32_t speciesAt(std::uint32_t place) const { return species_[place]; }

    // Calls visit(other, squaredDistance) for at least all others within reach.
    template <class Visit>
    void forEachNear(std::uint32_t place, float reach, const Visit& visit) {
        grid_.findCandidates(place, place, reach, ranges_);
        const glm::vec3 position = positions_[place];
        for (const IndexRange range : ranges_) {
            for (std::uint32_t other = range.begin; other < range.end; ++other) {
                const glm::vec3 offset = bounds_.shortest(positions_[other] - position);
                const float squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
                visit(other, other == place ? nobody : squared);
            }
        }
    }

private:
    Bounds bounds_;
    NeighbourGrid grid_;
    std::vector<glm::vec3> positions_;
    std::vector<std::uint32_t> species_;
    std::vector<IndexRange> ranges_;
};

// Searches ever farther for those who had nobody within reach. They are far apart by definition, so each
// round costs about one pass over the agents.
void findNearestOfLoners(const World& world, float reach, std::vector<float>& nearest) {
    while (std::find(nearest.begin(), nearest.end(), nobody) != nearest.end()) {
        reach *= 4;
        SortedAgents agents(world, reach);
        for (std::uint32_t place = 0; place < nearest.size(); ++place) {
            float& distance = nearest[agents.indexInWorld(place)];
            if (distance == nobody) {
                float least = nobody;
                agents.forEachNear(place, reach,
                                   [&](std::uint32_t, float squared) { least = std::min(least, squared); });
                distance = least <= reach * reach ? std::sqrt(least) : nobody;
            }
        }
    }
}

} // namespace

Proximity measureProximity(const World& world) {
    const Scenario& scenario = world.scenario();
    const std::size_t count = world.agentCount();
    const float link = scenario.settings.clusterDistance;
    float smallestSense = limits::arenaSize;
    for (const Species& species : scenario.species) {
        smallestSense = std::min(smallestSense, species.behaviour.senseRadius);
    }
    const float leastReach = std::max({link, smallestSense, 0.25F});
    const bool mixed = scenario.species.size() > 1;

    SortedAgents agents(world, leastReach);
    DisjointSets clusters(count);
    DisjointSets clustersInSpecies(mixed ? count : 0);
    Proximity proximity{std::vector<std::uint32_t>(count), std::vector<float>(count),
                        std::vector<std::uint32_t>(count), std::vector<std::uint32_t>(count)};
    std::vector<std::uint32_t> linked(count + 1);
    for (std::uint32_t place = 0; place < count; ++place) {
        const float sense = scenario.species[agents.speciesAt(place)].behaviour.senseRadius;
        const float reach = std::max(sense, leastReach);
        std::uint32_t neighbours = 0;
        std::size_t links = 0;
        float least = nobody;
        agents.forEachNear(place, reach, [&](std::uint32_t other, float squared) {
            neighbours += squared <= sense * sense ? 1 : 0;
            least = std::min(least, squared);
            linked[links] = other;
            links +=
                static_cast<std::size_t>(squared <= link * link) & static_cast<std::size_t>(other < place);
        });
        for (const std::uint32_t other : std::span(linked.data(), links)) {
            clusters.unite(place, other);
            if (mixed && agents.speciesAt(other) == agents.speciesAt(place)) {
                clustersInSpecies.unite(place, other);
            }
        }
        proximity.neighbours[agents.indexInWorld(place)] = neighbours;
        proximity.nearest[agents.indexInWorld(place)] = count == 1               ? 0
                                                        : least <= reach * reach ? std::sqrt(least)
                                                                                 : nobody;
    }
    for (std::uint32_t place = 0; place < count; ++place) {
        proximity.cluster[agents.indexInWorld(place)] = clusters.rootOf(place);
        proximity.clusterInSpecies[agents.indexInWorld(place)] =
            (mixed ? clustersInSpecies : clusters).rootOf(place);
    }
    findNearestOfLoners(world, leastReach, proximity.nearest);
    return proximity;
}

} // namespace throng
