#include "run_report.h"

#include "geometry/import/words.h"
#include "lab/density_unit.h"
#include "lab/metrics.h"

#include <fmt/core.h>

#include <cmath>

namespace throng::cli {
namespace {

std::size_t threadsOf(const Execution& execution) {
    return execution.tasks ? execution.tasks->workerCount() : 1;
}

std::string metricsJson(const Metrics& metrics) {
    json::Members members;
    for (const MetricColumn& column : metricColumns()) {
        members.emplace_back(column.name, fmt::format("{:.9g}", metrics.*column.value));
    }
    return json::inlineObject(members);
}

} // namespace

json::Members resultMembers(const World& world, double seconds, const Execution& execution) {
    const Measurement measurement = measure(world);
    json::Members species;
    for (std::size_t i = 0; i < measurement.bySpecies.size(); ++i) {
        species.emplace_back(world.scenario().species[i].name, metricsJson(measurement.bySpecies[i]));
    }
    return {
        {"ticks", std::to_string(world.tick())},
        {"agents", std::to_string(world.agentCount())},
        {"hash", fmt::format("\"{:016x}\"", world.hash())},
        {"seconds", fmt::format("{:.9f}", seconds)},
        {"seed", std::to_string(world.scenario().seed)},
        {"model_revision", std::to_string(modelRevision)},
        {"threads", std::to_string(threadsOf(execution))},
        {"simd", json::text(nameOf(world.instructionSet()))},
        {"metrics", metricsJson(measurement.all)},
        {"species", json::object(species)},
    };
}

void printTiming(const World& world, std::uint64_t ticks, double seconds, const Execution& execution) {
    fmt::print("{} ticks ({:.4g} s simulated) took {:.3g} s on {} with {}\n", countText(ticks),
               static_cast<double>(ticks) / world.scenario().settings.tickRate, seconds,
               counted(threadsOf(execution), "thread"), nameOf(world.instructionSet()));
}

void printState(const World& world) {
    fmt::print("hash {:016x}\n\n", world.hash());
    const Measurement measurement = measure(world);
    const std::size_t shownSpecies = measurement.bySpecies.size() > 1 ? measurement.bySpecies.size() : 0;
    fmt::print("{:<24}{:>12}", "At the end", "all");
    for (std::size_t i = 0; i < shownSpecies; ++i) {
        fmt::print(" {:>14}", inQuotes(world.scenario().species[i].name));
    }
    for (const MetricColumn& column : metricColumns()) {
        const auto shown = [&](const Metrics& metrics) {
            return numberText(std::round(metrics.*column.value * 1000) / 1000);
        };
        const bool isDensity = column.value == &Metrics::densityMean || column.value == &Metrics::densityMax;
        const std::string unit =
            isDensity ? fmt::format("1/{}", densityUnit(world.scenario().species)) : std::string(column.unit);
        fmt::print("\n{:<17}{:<7}{:>12}", column.name, unit, shown(measurement.all));
        for (std::size_t i = 0; i < shownSpecies; ++i) {
            fmt::print(" {:>14}", shown(measurement.bySpecies[i]));
        }
    }
    fmt::print("\n");
}

} // namespace throng::cli
