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

// Calls visit(tick) for each that the query gives, and stops if that returns false. It fetches a few at a
// time, so that memory does not follow the range's length.
template <class Visit>
bool forEachTickOf(const Recording& recording, const std::string& rows, TickRange range, const Visit& visit) {
    const std::string sql = "SELECT tick FROM " + rows + " tick BETWEEN ? AND ? ORDER BY tick LIMIT 256";
    for (std::vector<std::uint64_t> ticks;; range.first = ticks.back() + 1) {
        ticks.clear();
        recording.archive().read([&](Database& database) {
            for (Query found = database.query(sql, range.first, range.last); found.next();) {
                // SQLite holds no tick beyond its largest, and would give that one again.
                if (found.count(0) >= range.first) {
                    ticks.push_back(found.count(0));
                }
            }
        });
        if (ticks.empty()) {
            return true;
        }
        if (!std::all_of(ticks.begin(), ticks.end(), visit)) {
            return false;
        }
    }
}

template <class Visit>
bool forEachSample(const Recording& recording, TickRange range, const Visit& visit) {
    return forEachTickOf(recording, "metrics WHERE species = -1 AND", range, [&](std::uint64_t tick) {
        std::vector<MetricSample> sample =
            recording.samples({tick, tick}); // a rewind memory may have lost it
        return sample.empty() || visit(std::move(sample.front()));
    });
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
    const auto writeFrame = [&](std::uint64_t tick) {
        if (tables.isDue(tick)) {
            tables.writeAgents(tick, *recording.scenarioAt(tick), recording.frameAt(tick).agents);
            ++frames;
        }
        return progress.reach(tick);
    };
    const auto writeSample = [&](const MetricSample& sample) {
        if (sample.tick % every == 0) {
            tables.writeMetrics(sample.tick, sample.measurement.all, sample.hasShape);
            lacksShape = lacksShape || !sample.hasShape;
            ++samples;
        }
        return progress.reach(files.hasAgents() ? range.last : sample.tick);
    };
    if ((files.hasAgents() && !forEachTickOf(recording, "frames WHERE", range, writeFrame)) ||
        (files.metrics && !forEachSample(recording, range, writeSample)) || !progress.reach(range.last)) {
        return {.cancelled = true};
    }
    tables.commit();

    std::string note = "Only the stored frames and samples were used. " + recording.noteOnFrames();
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
    Progress progress(range, keepGoing);
    std::optional<Replay> replay;
    if (recording.isExact()) {
        replay.emplace(recording, execution);
    }
    MetricMeans means;
    double samples = 0;
    const auto add = [&](MetricSample sample) {
        if (!sample.hasShape && replay) {
            if (!progress.seek(*replay, sample.tick)) {
                return false;
            }
            sample.measurement.all = measure(replay->world()).all;
        }
        means.hasShape = means.hasShape && (sample.hasShape || replay);
        for (const MetricColumn& column : metricColumns()) {
            means.all.*column.value += sample.measurement.all.*column.value;
        }
        ++samples;
        return true;
    };
    if (!forEachSample(recording, range, add)) {
        return std::nullopt;
    }
    const bool wasSampled = samples > 0;
    if (!wasSampled && !replay) {
        throw InputError(recording.info().name + ": it has no metrics in that range. " +
                         recording.whyNotExact());
    }
    for (std::uint64_t tick = range.first; !wasSampled && tick <= range.last;
         tick += recording.info().options.ticksPerFrame) {
        if (!add({.tick = tick})) {
            return std::nullopt;
        }
    }
    for (const MetricColumn& column : metricColumns()) {
        double& mean = means.all.*column.value;
        mean = means.hasShape || !describesShape(column) ? mean / samples : 0;
    }
    return means;
}

} // namespace throng
