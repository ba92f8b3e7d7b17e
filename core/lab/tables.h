#pragma once

#include "lab/metrics.h"
#include "lab/output_file.h"

#include <filesystem>
#include <optional>

namespace throng {

struct TableFiles {
    std::optional<std::filesystem::path> trajectories; // CSV
    std::optional<std::filesystem::path> metrics;      // CSV
    std::optional<std::filesystem::path> pedpy;        // the text that PedPy reads
    std::uint64_t every = 1;                           // they get the ticks that are multiples of this

    bool hasAgents() const { return trajectories || pedpy; }
};

// The files that gain rows as a run or a replay goes on. They appear together at commit(), or not at all.
// Everything throws InputError.
class Tables {
public:
    Tables(const TableFiles& files, float tickRate);

    bool isDue(std::uint64_t tick) const { return tick % every_ == 0; }
    // All rows of the world's tick, if that is due. Gives the measurement, if it took one.
    std::optional<Measurement> write(const World& world);
    // `agents` are in the order of their ids.
    void writeAgents(std::uint64_t tick, const Scenario& scenario, std::span<const Agent> agents);
    // Without `hasShape`, the columns that measureForPlots() leaves out stay empty.
    void writeMetrics(std::uint64_t tick, const Metrics& metrics, bool hasShape = true);
    void commit();

private:
    std::string rowStart(std::uint64_t tick) const;

    std::uint64_t every_;
    float tickRate_;
    std::optional<OutputFile> trajectories_;
    std::optional<OutputFile> metrics_;
    std::optional<OutputFile> pedpy_;
};

// Whether it is one of those that measureForPlots() leaves at 0.
bool describesShape(const MetricColumn& column);

} // namespace throng
