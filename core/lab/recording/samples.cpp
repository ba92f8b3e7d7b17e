#include "lab/recording/samples.h"

#include "lab/recording/archive.h"
#include "lab/tables.h"
#include "model/limits.h"
#include "sim/bytes.h"

#include <fmt/format.h>

#include <charconv>

namespace throng {
namespace {

constexpr std::int64_t allSpecies = -1;

// The format fixes these and their order, whatever metricColumns() comes to list.
constexpr std::array storedMetrics{&Metrics::agents,        &Metrics::steered,      &Metrics::neighboursMean,
                                   &Metrics::neighboursMax, &Metrics::densityMean,  &Metrics::densityMax,
                                   &Metrics::speedMean,     &Metrics::polarisation, &Metrics::milling,
                                   &Metrics::nearestMean,   &Metrics::clusters,     &Metrics::largestCluster,
                                   &Metrics::stuck,         &Metrics::atPlayer};

std::string checksumOfRow(std::uint64_t tick, const Metrics& metrics, std::string_view histogram) {
    std::string bytes;
    for (const auto metric : storedMetrics) {
        append(bytes, bitCast<std::uint64_t>(metrics.*metric + 0.0), 8); // SQLite drops the sign of a zero
    }
    return checksumText(tick, bytes.append(histogram));
}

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

void writeRow(Database& database, const MetricSample& sample, std::int64_t species, Metrics metrics,
              const std::string& histogram) {
    Query row =
        database.query("INSERT INTO metrics VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       sample.tick, species);
    histogram.empty() ? row.bind(std::nullopt) : row.bind(histogram);
    for (const auto metric : storedMetrics) {
        if (sample.hasShape || !describesShape({.value = metric})) {
            row.bind(metrics.*metric);
        } else {
            row.bind(std::nullopt);
            metrics.*metric = 0;
        }
    }
    const std::string checksum = checksumOfRow(sample.tick, metrics, histogram);
    row.bind(checksum);
    row.next();
}

} // namespace

void writeSample(Database& database, const MetricSample& sample) {
    const Measurement& measurement = sample.measurement;
    database.run("DELETE FROM metrics WHERE tick = ?", sample.tick);
    writeRow(database, sample, allSpecies, measurement.all,
             fmt::format("[{}]", fmt::join(measurement.neighbourHistogram, ",")));
    for (std::int64_t species = 0; species < std::ssize(measurement.bySpecies); ++species) {
        writeRow(database, sample, species, measurement.bySpecies[species], "");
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
        Metrics& metrics = species == allSpecies ? measurement.all : measurement.bySpecies.emplace_back();
        int column = 3;
        for (const auto metric : storedMetrics) {
            sample.hasShape = sample.hasShape && !rows.isNull(column);
            metrics.*metric = rows.real(column++);
        }
        if (rows.bytes(column) != checksumOfRow(tick, metrics, rows.bytes(2))) {
            refuseRecordingAsDamaged(fmt::format("the metrics of tick {} have been changed", tick));
        }
        if (species == allSpecies) {
            measurement.neighbourHistogram = histogramFrom(rows.bytes(2));
        }
    }
    return sample;
}

} // namespace throng
