#pragma once

#include "lab/recording/recording.h"

#include <variant>

namespace throng {

// Keeps the latest part of a run, and drops the oldest snapshot with all that follows from it to make room.
struct RewindMemory {
    std::uint64_t bytes = std::uint64_t{256} << 20U;
};

using Destination = std::variant<std::filesystem::path, RewindMemory>;

// Records one world from its present tick on. Tell it of every step and every batch of commands, on the
// thread that runs the world. That thread only hashes and copies; packing and writing happen on another,
// behind a bounded queue, and the world waits if that is full. A file is never more than two seconds behind,
// paused or not. Several recorders may follow one world.
class Recorder {
public:
    // Throws InputError if it cannot start; an existing file is then as it was.
    Recorder(const World& world, const Destination& destination, RecordingOptions options = {});
    // A branch. `world` is the parent's at some tick, as a Replay gives it, and the new recording starts with
    // a copy of the parent's past (in memory, as much as fits). See Inheritance for the parent's future.
    Recorder(const Recording& parent, const World& world, const Destination& destination);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder(); // finishes

    // From here on nothing throws. After a failure, or finish(), these three do nothing.
    void stepped(const World& world);                                       // after World::step()
    void applied(const World& world, const std::vector<Command>& commands); // after World::apply() succeeded
    // The recorder measures nothing itself. A second sample of one tick replaces the first.
    void sampled(MetricSample sample);

    // Any thread may call the rest.
    void setBookmarks(std::vector<Bookmark> bookmarks); // replaces all
    // Waits until recording() shows all that was handed over, and a file holds it.
    void flush();
    void finish();
    // Why it has stopped, such as a full disk; fit to show as it is. What was written before is kept.
    std::optional<std::string> failure() const;

    // It grows, some 20 ms behind the world, and outlives the recorder.
    Recording recording() const;

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

} // namespace throng
