#pragma once

#include "sim/world.h"

#include <span>
#include <string_view>
#include <vector>

namespace throng {

// They describe the world, not what agents happened to notice. All are 0 where there are no agents.
struct Metrics {
    double agents = 0;
    double steered = 0;
    double neighboursMean = 0;
    double neighboursMax = 0;
    double densityMean = 0;
    double densityMax = 0;
    double speedMean = 0;
    double polarisation = 0;
    double milling = 0;
    double nearestMean = 0;
    double clusters = 0;
    double largestCluster = 0;
    double stuck = 0;
    double atPlayer = 0;

    bool operator==(const Metrics&) const = default;
};

struct MetricColumn {
    std::string_view name;
    std::string_view unit;
    double Metrics::*value;
};

std::span<const MetricColumn> metricColumns();

struct Measurement {
    Metrics all;
    std::vector<Metrics> bySpecies;
    std::vector<std::size_t> neighbourHistogram; // [n]: how many agents have n neighbours
};

// Costs as much as several ticks. It never changes the run.
Measurement measure(const World& world);

// The same numbers for about the cost of one tick, but milling, nearest and clusters are left at 0.
Measurement measureForPlots(const World& world);

// For live plots: ten samples a simulated second, five from 1,000 agents, and one for the largest crowds.
std::uint64_t ticksBetweenSamples(float tickRate, std::size_t agents);
bool isDueForPlots(const World& world);

} // namespace throng
