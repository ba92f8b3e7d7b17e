#include "lab/tables.h"

#include "lab/csv.h"

#include <fmt/compile.h>
#include <fmt/format.h>

namespace throng {
namespace {

namespace fs = std::filesystem;

void refuseSharedFile(const std::optional<fs::path>& path, const std::optional<fs::path>& other,
                      const char* role) {
    if (path && other) {
        refuseToOverwrite(*path, *other, role);
    }
}

} // namespace

Tables::Tables(const TableFiles& files, float tickRate) : every_(files.every), tickRate_(tickRate) {
    refuseSharedFile(files.metrics, files.trajectories, "the file for the trajectories");
    refuseSharedFile(files.pedpy, files.trajectories, "the file for the trajectories");
    refuseSharedFile(files.pedpy, files.metrics, "the file for the metrics");
    if (files.trajectories) {
        trajectories_.emplace(*files.trajectories).write("tick,time,id,species,x,y,z,vx,vy,vz\n");
    }
    if (files.metrics) {
        std::string header = "tick,time";
        for (const MetricColumn& column : metricColumns()) {
            header += fmt::format(",{}", column.name);
        }
        metrics_.emplace(*files.metrics).write(header + "\n");
    }
    if (files.pedpy) {
        pedpy_.emplace(*files.pedpy)
            .write(
                fmt::format("# framerate: {}\n# id frame x/m y/m\n", tickRate / static_cast<double>(every_)));
    }
}

std::string Tables::rowStart(std::uint64_t tick) const {
    return fmt::format("{},{}", tick, static_cast<double>(tick) / tickRate_);
}

std::optional<Measurement> Tables::write(const World& world) {
    if (isDue(world.tick()) && (trajectories_ || pedpy_)) {
        writeAgents(world.tick(), world.scenario(), world.agentsById());
    }
    if (!isDue(world.tick()) || !metrics_) {
        return std::nullopt;
    }
    Measurement measurement = measure(world);
    writeMetrics(world.tick(), measurement.all);
    return measurement;
}

void Tables::writeAgents(std::uint64_t tick, const Scenario& scenario, std::span<const Agent> agents) {
    std::vector<std::string> names;
    names.reserve(scenario.species.size());
    for (const Species& species : scenario.species) {
        names.push_back(csvField(species.name));
    }
    const std::string start = rowStart(tick);
    fmt::memory_buffer row;
    for (const Agent& agent : agents) {
        if (trajectories_) {
            row.clear();
            fmt::format_to(fmt::appender(row), FMT_COMPILE("{},{},{},{},{},{},{},{},{}\n"), start, agent.id,
                           names[agent.species], agent.position.x, agent.position.y, agent.position.z,
                           agent.velocity.x, agent.velocity.y, agent.velocity.z);
            trajectories_->write({row.data(), row.size()});
        }
        if (pedpy_) {
            row.clear();
            fmt::format_to(fmt::appender(row), FMT_COMPILE("{} {} {} {}\n"), agent.id, tick / every_,
                           agent.position.x, agent.position.y);
            pedpy_->write({row.data(), row.size()});
        }
    }
}

void Tables::writeMetrics(std::uint64_t tick, const Metrics& metrics, bool hasShape) {
    if (metrics_) {
        std::string row = rowStart(tick);
        for (const MetricColumn& column : metricColumns()) {
            row += hasShape || !describesShape(column) ? fmt::format(",{:.9g}", metrics.*column.value) : ",";
        }
        metrics_->write(row + "\n");
    }
}

void Tables::commit() {
    for (const auto stage : {&OutputFile::finish, &OutputFile::commit}) {
        for (std::optional<OutputFile>* file : {&trajectories_, &metrics_, &pedpy_}) {
            if (*file) {
                (**file.*stage)();
            }
        }
    }
}

bool describesShape(const MetricColumn& column) {
    return column.value == &Metrics::milling || column.value == &Metrics::nearestMean ||
           column.value == &Metrics::clusters || column.value == &Metrics::largestCluster;
}

} // namespace throng
