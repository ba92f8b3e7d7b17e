#pragma once

#include "lab/recording/recording.h"
#include "lab/tables.h"

namespace throng {

struct RangeExport {
    TickRange range; // cut to the recording's
    TableFiles files;
    bool storedOnly = false; // use the stored frames and samples even where it could simulate again
};

struct RangeExportResult {
    bool cancelled = false; // no file was changed then
    std::uint64_t ticksWritten = 0;
    // Empty for an exact export. Else it says that stored frames were used, why, and how precise they are.
    std::string note;
};

// An exact export has the very bytes that `throng run` writes for those ticks. Each file appears whole or not
// at all, and none may be the recording itself. Throws InputError.
RangeExportResult exportRange(const Recording& recording, const RangeExport& request,
                              const Execution& execution = {}, const KeepGoing& keepGoing = {});

struct MetricMeans {
    Metrics all;
    // False where milling, nearest and clusters were not stored and cannot be simulated again; they are 0.
    bool hasShape = true;
};

// Over all agents, and the range's samples. Where those lack the shape it simulates the range again, which
// takes as long as the run did. Empty if it was cancelled. Throws InputError.
std::optional<MetricMeans> meanMetrics(const Recording& recording, TickRange range = {},
                                       const Execution& execution = {}, const KeepGoing& keepGoing = {});

} // namespace throng
