#include "lab/recording/samples.h"

#include "lab/recording/database.h"
#include "lab/tables.h"
#include "model/limits.h"

#include <fmt/format.h>

#include <charconv>

namespace throng {
namespace {

constexpr std::int64_t allSpecies = -1;

std::vector<std::size_t> histogramFrom(std::string_view list) {
    std::vector<std::size_t> counts;
    const char* const end = list.data() + list.size();
    // Each number follows a bracket or a comma.
    for (const char* at = list.data(); end - at > 2;) {
        const auto [after, error] = std::from_chars(at + 1, end, counts.emplace_back());
        if (error != std::errc()) {
            refuseRecordingAsDamaged("a histogram is not a list of counts");
        }
        at = after;
    }
    return counts;
}

} // namespace

void writeSample(Database& database, const MetricSample& sample) {
    const Measurement& measurement = sample.measurement;
    const std::string histogram = fmt::format("[{}]", fmt::join(measurement.neighbourHistogram, ","));
    database.run("DELETE FROM metrics WHERE tick = ?", sample.tick);
    for (std::int64_t species = allSpecies; species < std::ssize(measurement.bySpecies); ++species) {
        Query row =
            database.query("INSERT INTO metrics VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           sample.tick, species);
        species == allSpecies ? row.bind(histogram) : row.bind(std::nullopt);
        const Metrics& metrics = species == allSpecies ? measurement.all : measurement.bySpecies[species];
        for (const MetricColumn& column : metricColumns()) {
            sample.hasShape || !describesShape(column) ? row.bind(metrics.*column.value)
                                                       : row.bind(std::nullopt);
        }
        row.next();
    }
}

MetricSample readSample(Database& database, std::uint64_t tick) {
    MetricSample sample{.tick = tick, .hasShape = true};
    Measurement& measurement = sample.measurement;
    Query rows = database.query("SELECT * FROM metrics WHERE tick = ? ORDER BY species", tick);
    for (std::int64_t species = allSpecies; rows.next(); ++species) {
        if (rows.integer(1) != species || measurement.bySpecies.size() == limits::species) {
            refuseRecordingAsDamaged(fmt::format("the metrics of tick {} are ill-formed", tick));
        }
        if (species == allSpecies) {
            measurement.neighbourHistogram = histogramFrom(rows.bytes(2));
        }
        Metrics& metrics = species == allSpecies ? measurement.all : measurement.bySpecies.emplace_back();
        int place = 3;
        for (const MetricColumn& column : metricColumns()) {
            sample.hasShape = sample.hasShape && !rows.isNull(place);
            metrics.*column.value = rows.real(place++);
        }
    }
    return sample;
}

} // namespace throng
