#pragma once

#include "lab/recording/recording.h"

namespace throng {

// Simulating again did not give what was recorded. what() names the file, the tick and the cause.
class Divergence : public InputError {
public:
    Divergence(std::uint64_t tick, const std::string& message) : InputError(message), tick_(tick) {}

    std::uint64_t tick() const { return tick_; }

private:
    std::uint64_t tick_;
};

// The exact world at any tick of a recording. Use it from one thread at a time. Each state that it stops at
// is checked against the recorded fingerprint, so besides InputError everything may throw Divergence; after
// either, seek() starts afresh.
class Replay {
public:
    // It has no world until the first seek(). Throws InputError unless the recording isExact().
    explicit Replay(Recording recording, Execution execution = {});

    // Runs on from where it is, or from the nearest snapshot if that is quicker. Returns false if it was
    // cancelled; it is then at some earlier tick, from which the next seek() can go on.
    bool seek(std::uint64_t tick, const KeepGoing& keepGoing = {});
    // One tick on, with that tick's commands. False, and no change, at the recording's end.
    bool step();

    bool hasWorld() const { return world_.has_value(); }
    const World& world() const;
    World takeWorld(); // to run on by itself, as a branch does

private:
    void startFrom(std::uint64_t snapshotTick);
    void catchUp(bool checksState);

    Recording recording_;
    Execution execution_;
    std::optional<World> world_;
    std::uint64_t lastBatch_ = 0; // the id of the last batch of commands that the world has had
};

// Simulates a range again in one go, from the last snapshot at or before it, and compares every fingerprint,
// snapshot, scenario and stored frame on the way. Throws Divergence at the first that differs. Gives the last
// world, or nothing if it was cancelled.
std::optional<World> verify(const Recording& recording, TickRange range = {}, const Execution& execution = {},
                            const KeepGoing& keepGoing = {});

} // namespace throng
