#include "lab/recording/integrity.h"

#include "lab/recording/archive.h"
#include "lab/recording/batches.h"
#include "lab/recording/compression.h"

namespace throng {
namespace {

constexpr std::uint64_t ticksAtOnce = 256;

void checkTicks(Database& database, TickRange part) {
    for (std::uint64_t tick = part.first; tick <= part.last; ++tick) {
        fingerprintIn(database, tick);
    }
    snapshotBefore(database, part.first);
    for (Query rows =
             database.query("SELECT * FROM snapshots WHERE tick BETWEEN ? AND ?", part.first, part.last);
         rows.next();) {
        decompress(rows.bytes(1), "the snapshot of tick " + std::to_string(rows.count(0)));
    }
    for (const StoredBatch& batch : readBatches(database, part)) {
        batch.commands();
    }
    for (Query rows =
             database.query("SELECT * FROM scenarios WHERE tick BETWEEN ? AND ?", part.first, part.last);
         rows.next();) {
        decompress(rows.bytes(1), "the scenario of tick " + std::to_string(rows.count(0)));
    }
}

} // namespace

void checkIntegrity(const Recording& recording) {
    const TickRange whole = recording.range();
    recording.frameAt(whole.first);
    for (std::uint64_t first = whole.first; first <= whole.last; first += ticksAtOnce) {
        const TickRange part{first, std::min(first + ticksAtOnce - 1, whole.last)};
        recording.archive().read([&](Database& database) { checkTicks(database, part); });
        for (const std::uint64_t tick : recording.frameTicks(part)) {
            recording.frameAt(tick);
        }
        recording.samples(part);
    }
    recording.marks();
    recording.bookmarks();
}

} // namespace throng
