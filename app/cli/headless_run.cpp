#include "headless_run.h"

#include "console.h"
#include "exit_status.h"
#include "progress_bar.h"
#include "run_report.h"
#include "signals.h"

#include "geometry/import/words.h"

#include <fmt/core.h>

namespace throng::cli {

TableFiles tableFilesOf(const RunOptions& options, const std::string& input, const std::string& role) {
    for (const auto* output : {&options.trajectories, &options.metrics, &options.pedpy, &options.record}) {
        if (*output) {
            refuseToOverwrite(**output, input, role);
        }
        if (*output && options.record && output != &options.record) {
            refuseToOverwrite(**output, *options.record, "the file to record to");
        }
    }
    return {options.trajectories, options.metrics, options.pedpy, options.every};
}

HeadlessRun::HeadlessRun(const RunOptions& options, const std::string& input, const std::string& role,
                         float tickRate)
    : options_(options), input_(input), tables_(tableFilesOf(options, input, role), tickRate) {}

int HeadlessRun::run(World& world, std::uint64_t lastTick, const Execution& execution) {
    if (options_.record) {
        recorder_.emplace(world, *options_.record);
    }
    return goOn(world, lastTick, execution);
}

int HeadlessRun::branch(const Recording& parent, World& world, const std::vector<Command>& change,
                        const std::vector<Command>& held, std::uint64_t lastTick,
                        const Execution& execution) {
    inheritance_.emplace(parent, world.tick());
    inheritance_->overrule(held);
    if (options_.record) {
        recorder_.emplace(parent, world, *options_.record);
    }
    world.apply(change);
    if (recorder_) {
        recorder_->applied(world, change);
    }
    return goOn(world, lastTick, execution);
}

int HeadlessRun::goOn(World& world, std::uint64_t lastTick, const Execution& execution) {
    const std::uint64_t firstTick = world.tick();
    ProgressBar progress(lastTick - firstTick);
    passOnNews(world, progress);
    writeTick(world);
    while (world.tick() < lastTick && stoppingSignal() == 0) {
        advance(world);
        passOnNews(world, progress);
        writeTick(world);
        progress.update(world.tick() - firstTick);
    }
    progress.clear();
    if (recorder_) {
        recorder_->finish();
        passOnNews(world, progress);
    }
    if (inheritance_ && inheritance_->leftOut() > 0) {
        fmt::print(stderr,
                   "note: the branch left out {}, which set what it had changed or no longer applied\n",
                   counted(inheritance_->leftOut(), "later command"));
    }
    if (stoppingSignal() != 0) {
        fmt::print(stderr, "Stopped at tick {}. {}\n", countText(world.tick()),
                   !recorder_ ? "No file was changed."
                   : hasRecordingFailed_
                       ? "No file but the recording was changed."
                       : *options_.record + " holds the run so far; no other file was changed.");
        return stoppedBySignal + stoppingSignal();
    }

    tables_.commit();
    if (options_.json) {
        fmt::print("{}\n", json::object(resultMembers(world, secondsStepping_, execution)));
    } else {
        fmt::print("{}: {}\n", input_, summaryOf(world));
        printTiming(world, world.tick() - firstTick, secondsStepping_, execution);
        printState(world);
    }
    return hasRecordingFailed_ ? badInput : 0;
}

void HeadlessRun::advance(World& world) {
    const auto start = std::chrono::steady_clock::now();
    world.step();
    secondsStepping_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (recorder_) {
        recorder_->stepped(world);
    }
    if (inheritance_) {
        inheritance_->applyDue(world, [&](const std::vector<Command>& batch) {
            if (recorder_) {
                recorder_->applied(world, batch);
            }
        });
    }
}

// Beside a table of metrics, the recording shares that table's measurements and takes only cheap ones itself.
void HeadlessRun::writeTick(const World& world) {
    std::optional<Measurement> measurement = tables_.write(world);
    if (recorder_ && !hasRecordingFailed_ && isDueForPlots(world)) {
        const bool hasShape = measurement || !options_.metrics;
        if (!measurement) {
            measurement = hasShape ? measure(world) : measureForPlots(world);
        }
        recorder_->sampled({world.tick(), std::move(*measurement), hasShape});
    }
}

void HeadlessRun::passOnNews(World& world, ProgressBar& progress) {
    if (const Warnings notices = world.takeNotices(); !notices.empty()) {
        progress.clear();
        printWarnings(notices, input_ + ": ");
    }
    if (const auto failure = recorder_ && !hasRecordingFailed_ ? recorder_->failure() : std::nullopt) {
        hasRecordingFailed_ = true;
        progress.clear();
        fmt::print(stderr, "error: {}\n", *failure);
    }
}

} // namespace throng::cli
