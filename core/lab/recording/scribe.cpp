#include "lab/recording/scribe.h"

#include "lab/recording/archive.h"
#include "lab/recording/batches.h"
#include "lab/recording/compression.h"
#include "lab/recording/marks.h"
#include "lab/recording/packed_frame.h"
#include "lab/recording/samples.h"
#include "model/scenario_json.h"
#include "sim/command_json.h"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t framesPerKey = 10;
// Covers pages that are partly filled, and the bare ticks between two looks at the size.
constexpr std::size_t spareBytes = std::size_t{64} << 10U;
constexpr std::uint64_t ticksBetweenLooks = 256;

std::size_t bytesOf(const std::optional<MetricSample>& sample) {
    return sample ? (sample->measurement.bySpecies.size() + 1) * 2 * sizeof(Metrics) +
                        sample->measurement.neighbourHistogram.size() * sizeof(std::size_t)
                  : 0;
}

std::size_t bytesOf(const Scenario& scenario) {
    std::size_t bytes = sizeof scenario + scenario.species.size() * sizeof(Species) +
                        scenario.arena.obstacles.size() * sizeof(Obstacle) +
                        scenario.arena.wallEdges() * sizeof(glm::vec2);
    for (const Spawn& spawn : scenario.spawns) {
        bytes += sizeof spawn + (spawn.positions.size() + spawn.velocities.size()) * sizeof(glm::vec3);
    }
    return bytes;
}

} // namespace

std::size_t Entry::bytes() const {
    return sizeof(Entry) + snapshot.size() + (frame ? frame->bytes() : 0) +
           commands.size() * sizeof(Command) + (scenario ? bytesOf(*scenario) : 0) + bytesOf(sample);
}

struct Scribe::Packed {
    std::string scenario;
    std::string snapshot;
    std::string frame;
    std::string commands;
    std::vector<Difference> differences;

    std::size_t bytes() const { return scenario.size() + snapshot.size() + frame.size() + commands.size(); }
};

Scribe::Scribe(Archive& archive, std::optional<std::uint64_t> mostBytes)
    : archive_(archive), mostBytes_(mostBytes) {}

void Scribe::write(const Entry& entry) {
    if (entry.bookmarks) {
        archive_.setBookmarks(*entry.bookmarks);
        return;
    }
    Packed packed = pack(entry);
    const std::size_t bytes = packed.bytes() + bytesOf(entry.sample);
    // A snapshot precedes the commands of its tick, so one that was taken after some can only be a start.
    const bool isStart = !entry.snapshot.empty() && !entry.commands.empty();
    const bool needsLook = bytes > 0 || entry.tick % ticksBetweenLooks == 0;
    if (!hasGap_ && !isStart && (!needsLook || makeRoom(bytes))) {
        archive_.write([&](Database& database) { insert(database, entry, packed); });
    } else if (!entry.snapshot.empty()) {
        startAnew(entry, packed);
    } else if (!std::exchange(hasGap_, true)) {
        wish_ = Wish::AtOnce;
    }
    if (entry.mark || !packed.differences.empty()) {
        ++archive_.marksRevision();
    }

    // With three stretches or more in the memory, dropping one leaves most of it.
    constexpr std::size_t rowBytes = 32;
    bytesSinceSnapshot_ = entry.snapshot.empty() ? bytesSinceSnapshot_ + bytes + rowBytes : 0;
    hasWished_ = hasWished_ && entry.snapshot.empty();
    if (mostBytes_ && !hasGap_ && bytesSinceSnapshot_ > *mostBytes_ / 4 && !std::exchange(hasWished_, true)) {
        wish_ = Wish::AtNextTick;
    }
}

bool Scribe::makeRoom(std::size_t bytes) {
    while (mostBytes_ && archive_.read(bytesUsedBy) + bytes + bytes / 64 + spareBytes > *mostBytes_) {
        if (!archive_.dropOldest()) {
            return false;
        }
    }
    return true;
}

Scribe::Packed Scribe::pack(const Entry& entry) {
    Packed packed;
    if (entry.scenario) {
        if (scenario_) {
            packed.differences = differencesBetween(*scenario_, *entry.scenario);
        }
        scenario_ = entry.scenario;
        isScenarioStored_ = false;
    }
    withErrorPrefix(archive_.info().name + ": ", [&] {
        if (!entry.snapshot.empty()) {
            packed.snapshot = compress(entry.snapshot);
            if (!std::exchange(isScenarioStored_, true)) {
                packed.scenario = compress(toJson(*scenario_));
            }
        } else if (!entry.commands.empty()) {
            packed.commands = toJson(entry.commands);
        }
        if (entry.frame) {
            packFrameOf(entry, packed);
        }
    });
    return packed;
}

void Scribe::packFrameOf(const Entry& entry, Packed& packed) {
    if (!lastFrame_ || lastFrame_->tick != entry.tick) {
        frameBefore_ = std::move(lastFrame_);
        ++framesSinceKey_;
    }
    if (!frameBefore_ || !entry.snapshot.empty() || framesSinceKey_ == framesPerKey) {
        frameBefore_.reset();
        keyTick_ = entry.tick;
        framesSinceKey_ = 0;
    }
    lastFrame_ = roundFrame(*entry.frame, archive_.info().options.precision);
    packed.frame = packFrame(*lastFrame_, frameBefore_ ? &*frameBefore_ : nullptr);
}

void Scribe::insert(Database& database, const Entry& entry, const Packed& packed) {
    const std::uint64_t tick = entry.tick;
    if (!packed.scenario.empty()) {
        database.run("INSERT INTO scenarios VALUES (?, ?)", tick, Blob{packed.scenario});
    }
    if (!packed.snapshot.empty()) {
        database.run("INSERT INTO snapshots VALUES (?, ?)", tick, Blob{packed.snapshot});
    }
    if (!packed.commands.empty()) {
        lastBatch_ = std::max(lastBatch_, database.count("SELECT max(id) FROM commands").value_or(0)) + 1;
        writeBatch(database, lastBatch_, tick, packed.commands, entry.scenario != nullptr);
    }
    if (!packed.frame.empty()) {
        database.run("INSERT OR REPLACE INTO frames VALUES (?, ?, ?)", tick, keyTick_, Blob{packed.frame});
    }
    if (entry.fingerprint) {
        database.run("INSERT OR REPLACE INTO ticks VALUES (?, ?)", tick, hexText(*entry.fingerprint));
    }
    if (entry.sample) {
        writeSample(database, *entry.sample);
    }
    if (entry.mark) {
        writeMark(database, tick, entry.mark->kind, entry.mark->text);
    }
    writeEditMark(database, tick, packed.differences);
}

void Scribe::startAnew(const Entry& entry, Packed& packed) {
    if (packed.scenario.empty()) {
        packed.scenario = compress(toJson(*scenario_));
    }
    // Without room for a second state, it would start anew at every frame.
    if (const std::size_t needed = 2 * (packed.bytes() + spareBytes); needed > mostBytes_.value_or(needed)) {
        throw InputError(archive_.info().name + ": this run needs at least " +
                         countText((needed >> 20U) + 1) + " MB");
    }
    archive_.dropAll([&](Database& database) { insert(database, entry, packed); });
    hasGap_ = false;
}

} // namespace throng
