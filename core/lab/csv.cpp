#include "lab/csv.h"

#include "lab/metrics.h"

#include <fmt/compile.h>
#include <fmt/format.h>

namespace throng {
namespace {

std::string rowStart(const World& world) {
    return fmt::format("{},{}", world.tick(), world.time());
}

void writeTrajectoryHeader(OutputFile& file) {
    file.write("tick,time,id,species,x,y,z,vx,vy,vz\n");
}

void writeTrajectoryRows(OutputFile& file, const World& world) {
    std::vector<std::string> names;
    for (const Species& species : world.scenario().species) {
        names.push_back(csvField(species.name));
    }
    const std::string start = rowStart(world);
    fmt::memory_buffer row;
    for (const Agent& agent : world.agentsById()) {
        row.clear();
        fmt::format_to(fmt::appender(row), FMT_COMPILE("{},{},{},{},{},{},{},{},{}\n"), start, agent.id,
                       names[agent.species], agent.position.x, agent.position.y, agent.position.z,
                       agent.velocity.x, agent.velocity.y, agent.velocity.z);
        file.write({row.data(), row.size()});
    }
}

void writeMetricHeader(OutputFile& file) {
    std::string row = "tick,time";
    for (const MetricColumn& column : metricColumns()) {
        row += fmt::format(",{}", column.name);
    }
    file.write(row + "\n");
}

void writeMetricRows(OutputFile& file, const World& world) {
    const Metrics metrics = measure(world).all;
    std::string row = rowStart(world);
    for (const MetricColumn& column : metricColumns()) {
        row += fmt::format(",{:.9g}", metrics.*column.value);
    }
    file.write(row + "\n");
}

} // namespace

std::string csvField(std::string_view text) {
    std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char character : text) {
        field.append(character == '"' ? 2 : 1, character);
    }
    return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

const CsvTable trajectoryTable{writeTrajectoryHeader, writeTrajectoryRows};
const CsvTable metricTable{writeMetricHeader, writeMetricRows};

} // namespace throng
