#pragma once

#include "lab/recording/contents.h"

#include <filesystem>
#include <memory>

namespace throng {

class Archive;

struct RecordingInfo {
    std::string name; // for messages: the file's path, or "the rewind memory"
    std::uint32_t formatVersion = recordingFormatVersion;
    std::uint32_t modelRevision = throng::modelRevision;
    float tickRate = 60;
    RecordingOptions options; // ticksPerFrame is never 0 here
};

// Reads a .throng file, or what a Recorder has written so far. It is a handle: copies are cheap and keep the
// content alive, and any thread may use one at any time. Nothing here changes what it reads.
// Everything throws InputError, naming the file, for damage and for a tick outside range(). The start of a
// rewind memory moves on, so be ready for that.
class Recording {
public:
    explicit Recording(const std::filesystem::path& path);
    explicit Recording(std::shared_ptr<Archive> archive);

    const RecordingInfo& info() const;
    TickRange range() const;
    bool isFinished() const; // false while it grows, and if its recorder was killed or ran out of room
    std::uint64_t bytes() const;

    // Whether this program can simulate it again. If not, there are only the stored frames and samples.
    bool isExact() const { return info().modelRevision == modelRevision; }
    // "It comes from model revision 1, and this is revision 2. …"; empty if isExact().
    std::string whyNotExact() const;
    // "Stored frames come every 6 ticks, with positions rounded to 0.01 m and velocities to 0.01 m/s."
    std::string framePrecision() const;
    // Both of the above, for whoever is shown stored frames.
    std::string noteOnFrames() const;

    // The same pointer comes back for as long as nothing was edited in between.
    std::shared_ptr<const Scenario> scenarioAt(std::uint64_t tick) const;
    std::uint64_t fingerprintAt(std::uint64_t tick) const; // as World::fingerprint() gave it
    // The last one at or before the tick; the first tick always has one. Playing forwards is cheapest.
    StoredFrame frameAt(std::uint64_t tick) const;
    std::vector<std::uint64_t> frameTicks(TickRange within = {}) const;
    // By tick. Where there are more than `most`, they are picked evenly, and the rest cost nothing.
    std::vector<MetricSample> samples(TickRange within = {}, std::size_t most = ~std::size_t{0}) const;

    std::vector<Mark> marks() const;         // by tick
    std::vector<Bookmark> bookmarks() const; // by tick
    // It moves on whenever marks() or bookmarks() may have changed, and costs nothing.
    std::uint64_t marksRevision() const;

    // Writes a finished file, whole or not at all, with these bookmarks in place of its own. It starts at
    // the last snapshot at or before `part`. Returns false if it was cancelled.
    bool saveAs(const std::filesystem::path& path, const std::vector<Bookmark>& bookmarks,
                TickRange part = {}, const KeepGoing& keepGoing = {}) const;

    Archive& archive() const { return *archive_; } // for the rest of this folder

private:
    std::shared_ptr<Archive> archive_;
};

// By its first bytes; or by those or its name. Neither throws.
bool hasRecordingHeader(const std::filesystem::path& path);
bool looksLikeRecording(const std::filesystem::path& path);

// Replaces the bookmarks in an existing file, all or none. Recordings that have it open see them.
void saveBookmarks(const std::filesystem::path& path, const std::vector<Bookmark>& bookmarks);

} // namespace throng
