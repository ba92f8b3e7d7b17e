#include "lab/recording/integrity.h"

#include "lab/recording/archive.h"
#include "lab/recording/batches.h"
#include "lab/recording/compression.h"

#include <fmt/core.h>

namespace throng {
namespace {

constexpr std::uint64_t ticksAtOnce = 256;

void checkNothingIsMissing(Database& database, const RecordingOptions& options, TickRange part) {
    snapshotBefore(database, part.first);
    for (std::uint64_t tick = part.first; tick <= part.last; ++tick) {
        fingerprintIn(database, tick);
        if (tick % options.ticksPerSnapshot == 0 && snapshotBefore(database, tick) != tick) {
            refuseRecordingAsDamaged(fmt::format("the snapshot of tick {} is missing", tick));
        }
        if (tick % options.ticksPerFrame == 0 &&
            !database.count("SELECT tick FROM frames WHERE tick = ?", tick)) {
            refuseRecordingAsDamaged(fmt::format("the frame of tick {} is missing", tick));
        }
    }
}

// Playing forwards never asks where a frame's chain starts, but seeking does.
void checkKeyTicks(Database& database, TickRange part) {
    if (const auto tick = database.count(
            "SELECT tick FROM frames AS own WHERE tick BETWEEN ? AND ? AND key_tick IS NOT tick AND key_tick "
            "IS NOT (SELECT key_tick FROM frames WHERE tick < own.tick ORDER BY tick DESC)",
            part.first, part.last)) {
        refuseRecordingAsDamaged(fmt::format("the frame of tick {} names the wrong key frame", *tick));
    }
}

void checkPacked(Database& database, std::string_view kind, TickRange part) {
    for (Query rows = database.query(fmt::format("SELECT * FROM {}s WHERE tick BETWEEN ? AND ?", kind),
                                     part.first, part.last);
         rows.next();) {
        decompress(rows.bytes(1), fmt::format("the {} of tick {}", kind, rows.count(0)));
    }
}

void checkCommands(Database& database, TickRange part, std::optional<std::uint64_t>& lastId) {
    for (const StoredBatch& batch : readBatches(database, part)) {
        batch.commands();
        if (lastId && batch.id != *lastId + 1) {
            refuseRecordingAsDamaged(fmt::format("commands are missing at or before tick {}", batch.tick));
        }
        lastId = batch.id;
    }
}

} // namespace

void checkIntegrity(const Recording& recording) {
    const TickRange whole = recording.range();
    recording.frameAt(whole.first);
    std::optional<std::uint64_t> lastBatch;
    for (std::uint64_t first = whole.first; first <= whole.last; first += ticksAtOnce) {
        const TickRange part{first, std::min(first + ticksAtOnce - 1, whole.last)};
        recording.archive().read([&](Database& database) {
            checkNothingIsMissing(database, recording.info().options, part);
            checkKeyTicks(database, part);
            checkPacked(database, "snapshot", part);
            checkPacked(database, "scenario", part);
            checkCommands(database, part, lastBatch);
        });
        for (const std::uint64_t tick : recording.frameTicks(part)) {
            recording.frameAt(tick);
        }
        recording.samples(part);
    }
    recording.marks();
    recording.bookmarks();
}

} // namespace throng
