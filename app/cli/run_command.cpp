#include "commands.h"
#include "console.h"
#include "exit_status.h"
#include "progress_bar.h"
#include "signals.h"

#include "lab/csv.h"
#include "lab/density_unit.h"
#include "lab/execution.h"
#include "lab/metrics.h"
#include "model/json_writer.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <cmath>
#include <list>

namespace throng::cli {
namespace {

class Tables {
public:
    explicit Tables(const RunArguments& arguments) {
        if (arguments.trajectories && arguments.metrics) {
            refuseToOverwrite(*arguments.metrics, *arguments.trajectories, "the file for the trajectories");
        }
        open(trajectoryTable, arguments.trajectories, arguments.scenario);
        open(metricTable, arguments.metrics, arguments.scenario);
    }

    void writeRows(const World& world) {
        for (auto& [table, file] : open_) {
            table.writeRows(file, world);
        }
    }

    void commit() {
        for (auto& [table, file] : open_) {
            file.finish();
        }
        for (auto& [table, file] : open_) {
            file.commit();
        }
    }

private:
    void open(const CsvTable& table, const std::optional<std::string>& path, const std::string& scenario) {
        if (path) {
            refuseToOverwrite(*path, scenario, "the scenario");
            table.writeHeader(open_.emplace_back(table, *path).second);
        }
    }

    std::list<std::pair<CsvTable, OutputFile>> open_;
};

std::string metricsJson(const Metrics& metrics) {
    json::Members members;
    for (const MetricColumn& column : metricColumns()) {
        members.emplace_back(column.name, fmt::format("{:.9g}", metrics.*column.value));
    }
    return json::inlineObject(members);
}

void printJson(const World& world, double seconds, std::size_t threads) {
    const Measurement measurement = measure(world);
    json::Members species;
    for (std::size_t i = 0; i < measurement.bySpecies.size(); ++i) {
        species.emplace_back(world.scenario().species[i].name, metricsJson(measurement.bySpecies[i]));
    }
    fmt::print("{}\n", json::object({
                           {"ticks", std::to_string(world.tick())},
                           {"agents", std::to_string(world.agentCount())},
                           {"hash", fmt::format("\"{:016x}\"", world.hash())},
                           {"seconds", fmt::format("{:.9f}", seconds)},
                           {"seed", std::to_string(world.scenario().seed)},
                           {"model_revision", std::to_string(modelRevision)},
                           {"threads", std::to_string(threads)},
                           {"simd", json::text(nameOf(world.instructionSet()))},
                           {"metrics", metricsJson(measurement.all)},
                           {"species", json::object(species)},
                       }));
}

void printReport(const World& world, const std::string& path, double seconds, std::size_t threads) {
    fmt::print("{}: {}\n{} ticks ({:.4g} s simulated) took {:.3g} s on {} thread{} with {}\nhash {:016x}\n\n",
               path, summaryOf(world), countText(world.tick()), world.time(), seconds, threads,
               threads == 1 ? "" : "s", nameOf(world.instructionSet()), world.hash());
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

} // namespace

int runScenario(const RunArguments& arguments) {
    Scenario scenario = scenarioFor(arguments.scenario, arguments.seed, arguments.assignments);
    const Execution execution = makeExecution(arguments.threads);
    stopOnSignals();
    Tables tables(arguments);
    World world(std::move(scenario), execution);
    printNotices(world, arguments.scenario);
    tables.writeRows(world);

    std::chrono::duration<double> stepping{};
    ProgressBar progress(arguments.ticks);
    while (world.tick() < arguments.ticks && stoppingSignal() == 0) {
        const auto start = std::chrono::steady_clock::now();
        world.step();
        stepping += std::chrono::steady_clock::now() - start;
        if (const Warnings notices = world.takeNotices(); !notices.empty()) {
            progress.clear();
            printWarnings(notices, arguments.scenario + ": ");
        }
        if (world.tick() % arguments.every == 0) {
            tables.writeRows(world);
        }
        progress.update(world.tick());
    }
    progress.clear();
    if (stoppingSignal() != 0) {
        fmt::print(stderr, "Stopped at tick {}. No file was changed.\n", countText(world.tick()));
        return stoppedBySignal + stoppingSignal();
    }

    tables.commit();
    const std::size_t threads = execution.tasks ? execution.tasks->workerCount() : 1;
    if (arguments.json) {
        printJson(world, stepping.count(), threads);
    } else {
        printReport(world, arguments.scenario, stepping.count(), threads);
    }
    return 0;
}

} // namespace throng::cli
