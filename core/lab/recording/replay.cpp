#include "lab/recording/replay.h"

#include "lab/recording/archive.h"
#include "lab/recording/batches.h"
#include "lab/recording/compression.h"
#include "model/scenario_json.h"

#include <fmt/core.h>
#include <utility>

namespace throng {
namespace {

// Restoring a snapshot costs about as much as this.
constexpr std::uint64_t ticksPerRestore = 20;

[[noreturn]] void diverge(const Recording& recording, std::uint64_t tick, const std::string& cause) {
    throw Divergence(
        tick, fmt::format("{}: the replay differs at tick {}: {}", recording.info().name, tick, cause));
}

bool goesOn(const KeepGoing& keepGoing, TickRange range, std::uint64_t tick) {
    return !keepGoing || keepGoing(static_cast<double>(tick - range.first) /
                                   static_cast<double>(range.last - range.first + 1));
}

std::uint64_t snapshotFor(const Recording& recording, std::uint64_t tick) {
    return recording.archive().read([&](Database& database) { return snapshotBefore(database, tick); });
}

void compareScenario(const Recording& recording, const World& world, const Scenario& stored) {
    if (toJson(stored) != toJson(world.scenario())) {
        diverge(recording, world.tick(), "the stored scenario is not the one that the commands lead to");
    }
}

// Seeking starts from snapshots and showing starts from frames, so both must be what the run came to.
void compareStoredStates(const Recording& recording, const World& world, const Execution& execution) {
    const std::uint64_t tick = world.tick();
    if (snapshotFor(recording, tick) == tick) {
        Replay fromSnapshot(recording, execution);
        fromSnapshot.seek(tick);
        if (fromSnapshot.world().hash() != world.hash()) {
            diverge(recording, tick, "the snapshot is not the state that the run comes to");
        }
        compareScenario(recording, world, fromSnapshot.world().scenario());
        // One that is known would be carried forward, and the stored one never read.
        recording.archive().read([&](Database&) { recording.archive().recent().scenario = nullptr; });
        compareScenario(recording, world, *recording.scenarioAt(tick));
    }
    if (!recording.frameTicks({tick, tick}).empty()) {
        const double precision = recording.info().options.precision;
        const StoredFrame stored = recording.frameAt(tick);
        const StoredFrame made = restoreFrame(roundFrame(FrameCopy(world), precision), precision);
        if (stored.agents != made.agents || stored.player != made.player || stored.waves != made.waves) {
            diverge(recording, tick, "the stored frame is not the state that the run comes to");
        }
    }
}

} // namespace

Replay::Replay(Recording recording, Execution execution)
    : recording_(std::move(recording)), execution_(std::move(execution)) {
    if (!recording_.isExact()) {
        throw InputError(recording_.info().name + ": there is no exact replay. " + recording_.whyNotExact());
    }
}

bool Replay::seek(std::uint64_t tick, const KeepGoing& keepGoing) try {
    const auto [snapshot, first] = recording_.archive().read([&](Database& database) {
        return std::pair(snapshotBefore(database, tick), rangeIn(database).first);
    });
    if (!world_ || !TickRange{first, tick}.holds(world_->tick()) ||
        world_->tick() + ticksPerRestore < snapshot) {
        startFrom(snapshot);
    }
    const TickRange way{world_->tick(), tick};
    for (catchUp(way.first == tick); world_->tick() < tick; catchUp(world_->tick() == tick)) {
        if (!goesOn(keepGoing, way, world_->tick())) {
            return false;
        }
        world_->step();
    }
    return true;
} catch (...) {
    world_.reset();
    throw;
}

bool Replay::step() try {
    const bool isAtEnd = world().tick() >= recording_.range().last;
    if (!isAtEnd) {
        catchUp(false); // a growing recording's last tick may have had more commands since
        world_->step();
        catchUp(true);
    }
    return !isAtEnd;
} catch (...) {
    world_.reset();
    throw;
}

const World& Replay::world() const {
    return world_.value();
}

World Replay::takeWorld() {
    return std::exchange(world_, std::nullopt).value();
}

void Replay::startFrom(std::uint64_t snapshotTick) {
    world_.reset();
    const std::string packed = recording_.archive().read([&](Database& database) {
        requireTick(database, snapshotTick);
        Query row = database.query("SELECT data FROM snapshots WHERE tick = ?", snapshotTick);
        return std::string(row.next() ? row.bytes(0) : "");
    });
    withErrorPrefix(recording_.info().name + ": ", [&] {
        const std::string what = fmt::format("the snapshot of tick {}", snapshotTick);
        const std::string bytes = decompress(packed, what);
        world_ = withErrorPrefix(what + ": ", [&] { return World::restore(bytes, execution_); });
        if (world_->tick() != snapshotTick) {
            refuseRecordingAsDamaged(what + " belongs to another");
        }
        if (world_->scenario().settings.tickRate != recording_.info().tickRate) {
            refuseRecordingAsDamaged(what + " has another tick rate");
        }
    });
    lastBatch_ = 0;
}

// Applies those commands of the world's tick that it has not had.
void Replay::catchUp(bool checksState) {
    const std::uint64_t tick = world_->tick();
    const auto [batches, fingerprint] = recording_.archive().read([&](Database& database) {
        return std::pair(readBatches(database, {tick, tick}, lastBatch_), fingerprintIn(database, tick));
    });
    for (const StoredBatch& batch : batches) {
        if (!batch.isIntact) {
            diverge(recording_, tick, "a command has been changed since it was recorded");
        }
        try {
            world_->apply(batch.commands());
        } catch (const InputError& error) {
            diverge(recording_, tick, std::string("a command cannot be applied: ") + error.what());
        }
        lastBatch_ = batch.id;
    }
    world_->takeNotices();
    if (checksState && world_->fingerprint() != fingerprint) {
        diverge(recording_, tick, "the state is not the recorded one");
    }
}

std::optional<World> verify(const Recording& recording, TickRange range, const Execution& execution,
                            const KeepGoing& keepGoing) {
    Replay replay(recording, execution);
    const TickRange whole = recording.range();
    range = {snapshotFor(recording, std::max(range.first, whole.first)), std::min(range.last, whole.last)};
    replay.seek(range.first);
    compareStoredStates(recording, replay.world(), execution);
    while (replay.world().tick() < range.last) {
        if (!goesOn(keepGoing, range, replay.world().tick()) || !replay.step()) {
            return std::nullopt;
        }
        compareStoredStates(recording, replay.world(), execution);
    }
    compareScenario(recording, replay.world(), *recording.scenarioAt(replay.world().tick()));
    return replay.takeWorld();
}

} // namespace throng
