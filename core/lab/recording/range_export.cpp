#include "lab/recording/range_export.h"

#include "lab/recording/archive.h"
#include "lab/recording/replay.h"

#include <algorithm>
#include <numeric>

namespace throng {
namespace {

// Follows a job through a range of ticks.
class Progress {
public:
    Progress(TickRange range, const KeepGoing& keepGoing) : range_(range), keepGoing_(keepGoing) {}

    bool reach(std::uint64_t tick) {
        share_ =
            static_cast<double>(tick - range_.first) / static_cast<double>(range_.last - range_.first + 1);
        return goesOn();
    }

    bool seek(Replay& replay, std::uint64_t tick) {
        return replay.seek(tick, [this](double) { return goesOn(); }) && reach(tick);
    }

private:
    bool goesOn() const { return !keepGoing_ || keepGoing_(share_); }

    TickRange range_;
    const KeepGoing& keepGoing_;
    double share_ = 0;
};

TickRange cutTo(const Recording& recording, TickRange range) {
    const TickRange whole = recording.range();
    const TickRange cut{std::max(range.first, whole.first), std::min(range.last, whole.last)};
    if (cut.first > cut.last) {
        throw InputError(recording.info().name + ": it has no tick in that range; it runs from " +
                         countText(whole.first) + " to " + countText(whole.last));
    }
    return cut;
}

void refuseToReplace(const Recording& recording, const TableFiles& files) {
    for (const auto& path : {files.trajectories, files.metrics, files.pedpy}) {
        if (std::error_code ignored; path && equivalent(*path, recording.archive().path(), ignored)) {
            throw InputError(path->string() + ": cannot be written: it is also the recording");
        }
    }
}

RangeExportResult exportExactly(const Recording& recording, TickRange range, const TableFiles& files,
                                const Execution& execution, Progress& progress) {
    Tables tables(files, recording.info().tickRate);
    Replay replay(recording, execution);
    RangeExportResult result;
    const std::uint64_t first = range.first / files.every + (range.first % files.every == 0 ? 0 : 1);
    for (std::uint64_t multiple = first; multiple <= range.last / files.every; ++multiple) {
        if (!progress.seek(replay, multiple * files.every)) {
            return {.cancelled = true};
        }
        tables.write(replay.world());
        ++result.ticksWritten;
    }
    tables.commit();
    return result;
}

RangeExportResult exportStored(const Recording& recording, TickRange range, TableFiles files,
                               Progress& progress) {
    const std::uint64_t every = files.every;
    // PedPy needs frames at even intervals. Beyond the limit nothing but tick 0 is due in any case.
    files.every = std::lcm(std::min<std::uint64_t>(every, ~0U), recording.info().options.ticksPerFrame);
    Tables tables(files, recording.info().tickRate);
    std::uint64_t frames = 0;
    std::uint64_t samples = 0;
    bool lacksShape = false;
    for (const std::uint64_t tick :
         files.hasAgents() ? recording.frameTicks(range) : std::vector<std::uint64_t>()) {
        if (!progress.reach(tick)) {
            return {.cancelled = true};
        }
        if (tables.isDue(tick)) {
            tables.writeAgents(tick, *recording.scenarioAt(tick), recording.frameAt(tick).agents);
            ++frames;
        }
    }
    for (const MetricSample& sample :
         files.metrics ? recording.samples(range) : std::vector<MetricSample>()) {
        if (sample.tick % every == 0) {
            tables.writeMetrics(sample.tick, sample.measurement.all, sample.hasShape);
            lacksShape = lacksShape || !sample.hasShape;
            ++samples;
        }
    }
    if (!progress.reach(range.last)) {
        return {.cancelled = true};
    }
    tables.commit();

    std::string note = recording.isExact() ? "" : recording.whyNotExact() + " ";
    note += "Only the stored frames and samples were used. " + recording.framePrecision();
    if (lacksShape) {
        note += " Metrics that were not stored are left empty.";
    }
    return {.ticksWritten = std::max(frames, samples), .note = note};
}

} // namespace

RangeExportResult exportRange(const Recording& recording, const RangeExport& request,
                              const Execution& execution, const KeepGoing& keepGoing) {
    if (request.files.every == 0) {
        throw InputError("the ticks that are written must be at least 1 apart");
    }
    refuseToReplace(recording, request.files);
    const TickRange range = cutTo(recording, request.range);
    Progress progress(range, keepGoing);
    return recording.isExact() && !request.storedOnly
               ? exportExactly(recording, range, request.files, execution, progress)
               : exportStored(recording, range, request.files, progress);
}

std::optional<MetricMeans> meanMetrics(const Recording& recording, TickRange range,
                                       const Execution& execution, const KeepGoing& keepGoing) {
    range = cutTo(recording, range);
    std::vector<MetricSample> samples = recording.samples(range);
    if (samples.empty() && !recording.isExact()) {
        throw InputError(recording.info().name + ": it has no metrics in that range. " +
                         recording.whyNotExact());
    }
    const bool wasSampled = !samples.empty();
    for (std::uint64_t tick = range.first; !wasSampled && tick <= range.last;
         tick += recording.info().options.ticksPerFrame) {
        recording.fingerprintAt(tick); // a forged range ends here, and not when memory does
        samples.push_back({.tick = tick});
    }

    Progress progress(range, keepGoing);
    std::optional<Replay> replay;
    if (recording.isExact()) {
        replay.emplace(recording, execution);
    }
    MetricMeans means;
    for (MetricSample& sample : samples) {
        if (!sample.hasShape && replay) {
            if (!progress.seek(*replay, sample.tick)) {
                return std::nullopt;
            }
            sample.measurement.all = measure(replay->world()).all;
        }
        means.hasShape = means.hasShape && (sample.hasShape || replay);
        for (const MetricColumn& column : metricColumns()) {
            means.all.*column.value += sample.measurement.all.*column.value;
        }
    }
    for (const MetricColumn& column : metricColumns()) {
        double& mean = means.all.*column.value;
        mean = means.hasShape || !describesShape(column) ? mean / static_cast<double>(samples.size()) : 0;
    }
    return means;
}

} // namespace throng
