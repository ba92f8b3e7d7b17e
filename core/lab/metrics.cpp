#include "lab/metrics.h"

#include "lab/density.h"
#include "lab/proximity.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace throng {
namespace {

constexpr MetricColumn columns[] = {
    {"agents", "", &Metrics::agents},
    {"steered", "", &Metrics::steered},
    {"neighbours_mean", "", &Metrics::neighboursMean},
    {"neighbours_max", "", &Metrics::neighboursMax},
    {"density_mean", "1/m²", &Metrics::densityMean},
    {"density_max", "1/m²", &Metrics::densityMax},
    {"speed_mean", "m/s", &Metrics::speedMean},
    {"polarisation", "", &Metrics::polarisation},
    {"milling", "", &Metrics::milling},
    {"nearest_mean", "m", &Metrics::nearestMean},
    {"clusters", "", &Metrics::clusters},
    {"largest_cluster", "", &Metrics::largestCluster},
    {"stuck", "", &Metrics::stuck},
    {"at_player", "", &Metrics::atPlayer},
};

glm::dvec3 unit(glm::dvec3 vector) {
    const double length = glm::length(vector);
    return length < 1e-6 ? glm::dvec3(0) : vector / length;
}

// Sums over one group of agents.
class Tally {
public:
    void addPosition(glm::dvec3 position) {
        ++sums_.agents;
        positions_ += position;
    }

    // Needs all positions first.
    void add(const Agent& agent, double neighbours, double density, double nearest, double clusterSizeSoFar,
             bool atPlayer) {
        const glm::dvec3 direction = unit(agent.velocity);
        directions_ += direction;
        turning_ += glm::cross(unit(glm::dvec3(agent.position) - positions_ / sums_.agents), direction);
        sums_.steered += agent.everSteered && agent.ticksSinceSteered == 0 ? 1 : 0;
        sums_.neighboursMean += neighbours;
        sums_.neighboursMax = std::max(sums_.neighboursMax, neighbours);
        sums_.densityMean += density;
        sums_.densityMax = std::max(sums_.densityMax, density);
        sums_.speedMean += glm::length(glm::dvec3(agent.velocity));
        sums_.nearestMean += nearest;
        sums_.clusters += clusterSizeSoFar == 1 ? 1 : 0;
        sums_.largestCluster = std::max(sums_.largestCluster, clusterSizeSoFar);
        sums_.stuck += agent.stuck ? 1 : 0;
        sums_.atPlayer += atPlayer ? 1 : 0;
    }

    Metrics result() const {
        Metrics metrics = sums_;
        metrics.polarisation = glm::length(directions_);
        metrics.milling = glm::length(turning_);
        for (const auto mean : {&Metrics::neighboursMean, &Metrics::densityMean, &Metrics::speedMean,
                                &Metrics::polarisation, &Metrics::milling, &Metrics::nearestMean}) {
            metrics.*mean /= std::max(metrics.agents, 1.0);
        }
        return metrics;
    }

private:
    Metrics sums_;
    glm::dvec3 positions_{};
    glm::dvec3 directions_{};
    glm::dvec3 turning_{};
};

} // namespace

std::span<const MetricColumn> metricColumns() {
    return columns;
}

Measurement measure(const World& world) {
    const std::size_t count = world.agentCount();
    const std::vector<float> densities = measureDensity(world).atAgent;
    const Proximity proximity = measureProximity(world);

    Tally all;
    std::vector<Tally> bySpecies(world.scenario().species.size());
    for (std::size_t i = 0; i < count; ++i) {
        const Agent agent = world.agent(i);
        all.addPosition(agent.position);
        bySpecies[agent.species].addPosition(agent.position);
    }

    const std::optional<PlayerState> player = world.player();
    const Bounds& bounds = world.scenario().arena.bounds;
    Measurement measurement;
    std::vector<std::uint32_t> clusterSizes(count);
    std::vector<std::uint32_t> clusterSizesInSpecies(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Agent agent = world.agent(i);
        const std::uint32_t neighbours = proximity.neighbours[i];
        const bool atPlayer =
            player &&
            glm::length(bounds.shortest(glm::dvec3(agent.position) - glm::dvec3(player->position))) <=
                atPlayerDistance;
        all.add(agent, neighbours, densities[i], proximity.nearest[i], ++clusterSizes[proximity.cluster[i]],
                atPlayer);
        bySpecies[agent.species].add(agent, neighbours, densities[i], proximity.nearest[i],
                                     ++clusterSizesInSpecies[proximity.clusterInSpecies[i]], atPlayer);
        std::vector<std::size_t>& histogram = measurement.neighbourHistogram;
        histogram.resize(std::max<std::size_t>(histogram.size(), neighbours + 1));
        ++histogram[neighbours];
    }
    measurement.all = all.result();
    for (const Tally& tally : bySpecies) {
        measurement.bySpecies.push_back(tally.result());
    }
    return measurement;
}

std::uint64_t ticksBetweenSamples(float tickRate, std::size_t agents) {
    const std::uint64_t thinning = std::min<std::uint64_t>(1 + agents / 8'000, 10);
    return thinning * std::max<std::uint64_t>(1, std::lround(tickRate / 10));
}

bool isDueForPlots(const World& world) {
    return world.tick() % ticksBetweenSamples(world.scenario().settings.tickRate, world.agentCount()) == 0;
}

} // namespace throng
