#pragma once

#include "lab/output_file.h"
#include "lab/recording/database.h"
#include "lab/recording/recording.h"
#include "lab/recording/rounded_frame.h"
#include "model/wording.h"

#include <atomic>
#include <mutex>
#include <shared_mutex>

namespace throng {

// The database behind a recording, in a file or in memory, which a writer and its readers share. Any thread
// may use it. Everything throws InputError, naming the recording.
class Archive {
public:
    // What was last worked out, since the next question is usually about the same tick or one soon after.
    struct Recent {
        std::shared_ptr<const RoundedFrame> frame; // never the last tick's, which an edit may still replace
        std::shared_ptr<const Scenario> scenario;
        std::uint64_t scenarioTick = 0;
        std::uint64_t lastEdit = 0; // the id of the last batch that `scenario` has had
    };

    Archive(const std::filesystem::path& path, Database::Access access);
    explicit Archive(RecordingInfo info); // an empty one in memory
    // An empty one under a temporary name, until publish().
    Archive(const std::filesystem::path& path, RecordingInfo info);

    const RecordingInfo& info() const { return info_; }
    const std::filesystem::path& path() const { return path_; } // empty in memory

    // The action gets the database to itself, and sees one state of it.
    template <class Action>
    auto read(const Action& action) {
        return use([&] {
            const Reading reading(*database_);
            return action(*database_);
        });
    }

    // If the action throws, all since the last commit is undone.
    void write(const std::function<void(Database&)>& action);
    void commit();
    void publish(); // commits, and gives a new file its name

    Recent& recent() { return recent_; } // only within read()
    std::atomic<std::uint64_t>& marksRevision() { return marksRevision_; }

    // Copies the ticks from the last snapshot at or before `part` to its end, without bookmarks. Returns
    // false if it was cancelled.
    bool copyTo(Archive& target, TickRange part, const KeepGoing& keepGoing);
    // Drops all before the second snapshot, and returns false if there is none. Both wait for copies to end.
    bool dropOldest();
    void dropAll(const std::function<void(Database&)>& refill);

    void setBookmarks(const std::vector<Bookmark>& bookmarks);
    void markAsFinished();

private:
    class Reading {
    public:
        explicit Reading(Database& database);
        Reading(const Reading&) = delete;
        Reading& operator=(const Reading&) = delete;
        ~Reading();

    private:
        Database& database_;
        bool hasBegun_;
    };

    template <class Action>
    auto use(const Action& action) {
        const std::scoped_lock lock(mutex_);
        return withErrorPrefix(prefix_, action);
    }

    void createTables();

    RecordingInfo info_;
    std::string prefix_ = info_.name + ": ";
    std::filesystem::path path_;
    std::optional<OutputFile> unpublished_;
    std::shared_mutex dropping_; // taken before mutex_
    std::mutex mutex_;
    std::optional<Database> database_;
    Recent recent_;
    std::atomic<std::uint64_t> marksRevision_ = 1;
};

// Questions for use within Archive::read(). Those about a tick refuse one outside the range.
TickRange rangeIn(Database& database);
void requireTick(Database& database, std::uint64_t tick);
std::uint64_t fingerprintIn(Database& database, std::uint64_t tick);
std::uint64_t snapshotBefore(Database& database, std::uint64_t tick); // its tick; at or before
std::uint64_t bytesUsedBy(Database& database);

std::string hexText(std::uint64_t bits); // 16 digits
// For a row that is not packed, and so has no checksum of zstd's.
std::string checksumText(std::uint64_t tick, std::string_view bytes);

} // namespace throng
