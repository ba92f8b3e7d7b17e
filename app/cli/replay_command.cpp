#include "commands.h"
#include "console.h"
#include "exit_status.h"
#include "headless_run.h"
#include "progress_bar.h"
#include "run_report.h"
#include "signals.h"

#include "geometry/import/words.h"
#include "lab/execution.h"
#include "lab/recording/integrity.h"
#include "lab/recording/range_export.h"
#include "lab/recording/replay.h"
#include "model/parameter_path.h"

#include <fmt/core.h>

namespace throng::cli {
namespace {

// Ends the work at Ctrl+C.
struct Stopped {};

std::string summaryOf(const Recording& recording) {
    const TickRange range = recording.range();
    const std::vector<Mark> marks = recording.marks();
    const auto edits = std::count_if(marks.begin(), marks.end(),
                                     [](const Mark& mark) { return mark.kind == MarkKind::Edit; });
    return fmt::format("ticks {} to {} ({:.4g} s), {}, {}, {:.3g} MB, model revision {}",
                       countText(range.first), countText(range.last),
                       static_cast<double>(range.last - range.first) / recording.info().tickRate,
                       counted(edits, "edit"), counted(recording.bookmarks().size(), "bookmark"),
                       static_cast<double>(recording.bytes()) / 1e6, recording.info().modelRevision);
}

void warnIfUnfinished(const Recording& recording) {
    if (!recording.isFinished()) {
        printWarnings({"its recorder was interrupted, or is still at work; it reaches tick " +
                       countText(recording.range().last)},
                      recording.info().name + ": ");
    }
}

// The tables are opened only after the simulating, which may take minutes. Opening a pipe would disturb it.
void requireWritable(const TableFiles& files) {
    for (const auto& path : {files.trajectories, files.metrics, files.pedpy}) {
        if (std::error_code ignored; path && !is_other(*path, ignored)) {
            const OutputFile discarded(*path);
        }
    }
}

class ReplayCommand {
public:
    explicit ReplayCommand(const ReplayArguments& arguments)
        : arguments_(arguments), recording_(arguments.recording),
          execution_(makeExecution(arguments.threads)),
          isBranch_(arguments.record || !arguments.assignments.empty()), range_(rangeAskedFor()) {}

    int carryOut() {
        warnIfUnfinished(recording_);
        stopOnSignals();
        try {
            return isBranch_ ? branch() : replay();
        } catch (const Stopped&) {
            fmt::print(stderr, "Stopped. No file was changed.\n");
            return stoppedBySignal + stoppingSignal();
        } catch (const Divergence& divergence) {
            fmt::print(stderr, "error: {}\n", divergence.what());
            if (arguments_.json) {
                printJsonWithoutWorld(
                    divergence.tick(), "null",
                    {{"verified", "false"}, {"first_difference", std::to_string(divergence.tick())}});
            }
            return failedVerification;
        }
    }

private:
    TickRange rangeAskedFor() const {
        const TickRange whole = recording_.range();
        const TickRange range{arguments_.from.value_or(whole.first), arguments_.to.value_or(whole.last)};
        const auto refuse = [&](const char* option, std::uint64_t tick) {
            throw InputError(fmt::format("{}: {} {}: the recording runs from tick {} to {}",
                                         arguments_.recording, option, tick, whole.first, whole.last));
        };
        if (!whole.holds(range.first)) {
            refuse("--from", range.first);
        }
        if (range.last < whole.first || (range.last > whole.last && !isBranch_)) {
            refuse("--to", range.last);
        }
        if (range.last < range.first) {
            throw InputError(fmt::format("--to {} comes before --from {}", range.last, range.first));
        }
        return range;
    }

    // Calls work(keepGoing) under a progress bar, and gives the seconds that it took.
    template <class Work>
    static double watched(std::uint64_t ticks, const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        ProgressBar progress(ticks);
        work([&](double share) {
            progress.update(static_cast<std::uint64_t>(share * static_cast<double>(ticks)));
            return stoppingSignal() == 0;
        });
        if (stoppingSignal() != 0) {
            throw Stopped();
        }
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    // The world at the range's end.
    World simulate(TickRange range) {
        std::optional<World> world;
        seconds_ = watched(
            arguments_.verify ? range.last - range.first : recording_.info().options.ticksPerSnapshot,
            [&](const KeepGoing& keepGoing) {
                if (arguments_.verify) {
                    world = verify(recording_, range, execution_, [&](double share) {
                        ++ticksVerified_;
                        return keepGoing(share);
                    });
                } else if (Replay replay(recording_, execution_); replay.seek(range.last, keepGoing)) {
                    world = replay.takeWorld();
                }
            });
        return std::move(*world);
    }

    int branch() {
        HeadlessRun run(arguments_, arguments_.recording, "the recording to branch from",
                        recording_.info().tickRate);
        World world = simulate({recording_.range().first, range_.first});
        const ScenarioChange change =
            changeBetween(world.scenario(),
                          withAssignments(world.scenario(), arguments_.assignments, arguments_.recording));
        if (change.needsRestart) {
            throw InputError(arguments_.recording + ": --set: a branch cannot change the tick rate");
        }
        return run.branch(recording_, world, change.commands, held(world.scenario()), range_.last,
                          execution_);
    }

    // A command about each path of --set, also where the value is the one that it had.
    std::vector<Command> held(const Scenario& scenario) const {
        std::vector<Command> commands;
        for (const std::string& assignment : arguments_.assignments) {
            const auto [owner, species, parameter] =
                findPath(scenario, assignment.substr(0, assignment.rfind('=')));
            const std::string key(parameter->key);
            commands.push_back(owner == ParameterPath::Owner::Species    ? Command(SetParameter{species, key})
                               : owner == ParameterPath::Owner::Settings ? Command(SetSetting{key})
                                                                         : Command(SetPlayer{}));
        }
        return commands;
    }

    int replay() {
        const TableFiles files = tableFilesOf(arguments_, arguments_.recording, "the recording");
        requireWritable(files);
        const bool isExact = arguments_.verify || (recording_.isExact() && !arguments_.stored);
        const std::optional<World> world = isExact ? std::optional(simulate(range_)) : std::nullopt;
        RangeExportResult exported;
        if (files.hasAgents() || files.metrics) {
            watched(range_.last - range_.first, [&](const KeepGoing& keepGoing) {
                exported = exportRange(recording_, {range_, files, !isExact}, execution_, keepGoing);
            });
            if (exported.ticksWritten == 0) {
                const std::string lack =
                    files.every == 1 ? "in the file" : fmt::format("a multiple of {}", files.every);
                printWarnings({fmt::format("the tables have no rows, since no {}tick from {} to {} is {}",
                                           isExact ? "" : "stored ", range_.first, range_.last, lack)},
                              arguments_.recording + ": ");
            }
        } else if (!isExact) {
            exported.note = recording_.noteOnFrames();
        }
        if (!exported.note.empty()) {
            fmt::print(stderr, "note: {}: {}\n", arguments_.recording, exported.note);
        }
        world ? report(*world) : reportStored();
        return 0;
    }

    void report(const World& world) const {
        if (arguments_.json) {
            json::Members members = resultMembers(world, seconds_, execution_);
            members.insert(members.end(), {{"first_tick", std::to_string(range_.first)}, {"exact", "true"}});
            if (arguments_.verify) {
                members.emplace_back("verified", "true");
            }
            fmt::print("{}\n", json::object(members));
            return;
        }
        fmt::print("{}: {}\nAt tick {}: {}\n", arguments_.recording, summaryOf(recording_),
                   countText(world.tick()), cli::summaryOf(world));
        if (arguments_.verify) {
            fmt::print("Verified: every tick from {} to {} is as it was recorded\n", countText(range_.first),
                       countText(range_.last));
            printTiming(world, ticksVerified_, seconds_, execution_);
        }
        printState(world);
    }

    void reportStored() const {
        const StoredFrame frame = recording_.frameAt(range_.last);
        if (arguments_.json) {
            printJsonWithoutWorld(range_.last, std::to_string(frame.agents.size()),
                                  {{"first_tick", std::to_string(range_.first)},
                                   {"exact", "false"},
                                   {"precision", numberText(recording_.info().options.precision)}});
        } else {
            fmt::print("{}: {}\nThe frame of tick {} has {}\n", arguments_.recording, summaryOf(recording_),
                       countText(frame.tick), counted(frame.agents.size(), "agent"));
        }
    }

    void printJsonWithoutWorld(std::uint64_t tick, const std::string& agents,
                               const json::Members& more) const {
        json::Members members{{"ticks", std::to_string(tick)},
                              {"agents", agents},
                              {"hash", "null"},
                              {"seconds", "0"},
                              {"model_revision", std::to_string(recording_.info().modelRevision)}};
        members.insert(members.end(), more.begin(), more.end());
        fmt::print("{}\n", json::object(members));
    }

    const ReplayArguments& arguments_;
    const Recording recording_;
    const Execution execution_;
    const bool isBranch_;
    const TickRange range_;
    double seconds_ = 0;
    std::uint64_t ticksVerified_ = 0; // from the snapshot before the range
};

} // namespace

int replayRecording(const ReplayArguments& arguments) {
    return ReplayCommand(arguments).carryOut();
}

void checkRecording(const std::string& path) {
    const Recording recording(path);
    checkIntegrity(recording);
    warnIfUnfinished(recording);
    if (!recording.isExact()) {
        printWarnings({recording.noteOnFrames()}, path + ": ");
    }
    fmt::print("{}: a valid recording: {}\n", path, summaryOf(recording));
}

} // namespace throng::cli
