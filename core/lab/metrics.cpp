#include "lab/metrics.h"

#include "lab/density.h"
#include "lab/neighbour_counts.h"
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

// Sums over one group of agents, for the metrics that are cheap.
class Tally {
public:
    void add(const Metrics& one, glm::dvec3 direction) {
        directions_ += direction;
        ++sums_.agents;
        sums_.steered += one.steered;
        sums_.neighboursMean += one.neighboursMean;
        sums_.neighboursMax = std::max(sums_.neighboursMax, one.neighboursMean);
        sums_.densityMean += one.densityMean;
        sums_.densityMax = std::max(sums_.densityMax, one.densityMean);
        sums_.speedMean += one.speedMean;
        sums_.stuck += one.stuck;
        sums_.atPlayer += one.atPlayer;
    }

    Metrics result() const {
        Metrics metrics = sums_;
        metrics.polarisation = glm::length(directions_);
        for (const auto mean :
             {&Metrics::neighboursMean, &Metrics::densityMean, &Metrics::speedMean, &Metrics::polarisation}) {
            metrics.*mean /= std::max(metrics.agents, 1.0);
        }
        return metrics;
    }

private:
    Metrics sums_;
    glm::dvec3 directions_{};
};

// The same, for those that describe the group's shape.
class ShapeTally {
public:
    void addPosition(glm::dvec3 position) {
        ++agents_;
        positions_ += position;
    }

    // Needs all positions first.
    void add(const Agent& agent, double nearest, double clusterSizeSoFar) {
        turning_ += glm::cross(unit(glm::dvec3(agent.position) - positions_ / agents_), unit(agent.velocity));
        nearest_ += nearest;
        clusters_ += clusterSizeSoFar == 1 ? 1 : 0;
        largestCluster_ = std::max(largestCluster_, clusterSizeSoFar);
    }

    void complete(Metrics& metrics) const {
        metrics.milling = glm::length(turning_) / std::max(agents_, 1.0);
        metrics.nearestMean = nearest_ / std::max(agents_, 1.0);
        metrics.clusters = clusters_;
        metrics.largestCluster = largestCluster_;
    }

private:
    double agents_ = 0;
    glm::dvec3 positions_{};
    glm::dvec3 turning_{};
    double nearest_ = 0;
    double clusters_ = 0;
    double largestCluster_ = 0;
};

Measurement measureAllButShape(const World& world, std::span<const AgentPlace> places) {
    const Scenario& scenario = world.scenario();
    const std::vector<float> densities = densitiesAt(scenario, places);
    const std::vector<std::uint32_t> neighbours = countNeighbours(scenario, places);
    const std::optional<PlayerState> player = world.player();

    Tally all;
    std::vector<Tally> bySpecies(scenario.species.size());
    Measurement measurement;
    if (!places.empty()) {
        measurement.neighbourHistogram.resize(*std::max_element(neighbours.begin(), neighbours.end()) + 1);
    }
    forEachAgent(world, [&](std::size_t i, const Agent& agent) {
        const bool atPlayer =
            player && glm::length(scenario.arena.bounds.shortest(
                          glm::dvec3(agent.position) - glm::dvec3(player->position))) <= atPlayerDistance;
        const Metrics one{.steered = agent.everSteered && agent.ticksSinceSteered == 0 ? 1.0 : 0.0,
                          .neighboursMean = static_cast<double>(neighbours[i]),
                          .densityMean = densities[i],
                          .speedMean = glm::length(glm::dvec3(agent.velocity)),
                          .stuck = agent.stuck ? 1.0 : 0.0,
                          .atPlayer = atPlayer ? 1.0 : 0.0};
        const glm::dvec3 direction = unit(agent.velocity);
        all.add(one, direction);
        bySpecies[agent.species].add(one, direction);
        ++measurement.neighbourHistogram[neighbours[i]];
    });
    measurement.all = all.result();
    for (const Tally& tally : bySpecies) {
        measurement.bySpecies.push_back(tally.result());
    }
    return measurement;
}

void addShape(const World& world, std::span<const AgentPlace> places, Measurement& measurement) {
    const Proximity proximity = measureProximity(world.scenario(), places);
    ShapeTally all;
    std::vector<ShapeTally> bySpecies(measurement.bySpecies.size());
    for (const AgentPlace& place : places) {
        all.addPosition(place.position);
        bySpecies[place.species].addPosition(place.position);
    }

    std::vector<std::uint32_t> clusterSizes(places.size());
    std::vector<std::uint32_t> clusterSizesInSpecies(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Agent agent = world.agent(i);
        all.add(agent, proximity.nearest[i], ++clusterSizes[proximity.cluster[i]]);
        bySpecies[agent.species].add(agent, proximity.nearest[i],
                                     ++clusterSizesInSpecies[proximity.clusterInSpecies[i]]);
    }
    all.complete(measurement.all);
    for (std::size_t species = 0; species < bySpecies.size(); ++species) {
        bySpecies[species].complete(measurement.bySpecies[species]);
    }
}

} // namespace

std::span<const MetricColumn> metricColumns() {
    return columns;
}

Measurement measure(const World& world) {
    const std::vector<AgentPlace> places = placesIn(world);
    Measurement measurement = measureAllButShape(world, places);
    addShape(world, places, measurement);
    return measurement;
}

Measurement measureForPlots(const World& world) {
    return measureAllButShape(world, placesIn(world));
}

std::uint64_t ticksBetweenSamples(float tickRate, std::size_t agents) {
    const std::uint64_t thinning = agents < 1'000 ? 1 : std::clamp<std::uint64_t>(1 + agents / 8'000, 2, 10);
    return thinning * std::max<std::uint64_t>(1, std::lround(tickRate / 10));
}

bool isDueForPlots(const World& world) {
    return world.tick() % ticksBetweenSamples(world.scenario().settings.tickRate, world.agentCount()) == 0;
}

} // namespace throng
