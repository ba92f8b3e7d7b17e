#pragma once

#include "lab/recording/batches.h"
#include "lab/recording/recording.h"

#include <deque>

namespace throng {

// The batches of commands that a recording has, at present, after some tick. A file's are fetched a few at a
// time. A rewind memory's are copied, since it is bounded and may drop them before they are due.
class LaterBatches {
public:
    // Throws InputError if any of them is damaged.
    LaterBatches(const Recording& recording, std::uint64_t tick);

    // The next one, if that belongs to this tick or an earlier one. Throws InputError if the file can be read
    // no more.
    std::optional<std::vector<Command>> takeDue(std::uint64_t tick);

private:
    std::vector<StoredBatch> fewAfter(std::uint64_t id) const;
    std::vector<Command> commandsOf(const StoredBatch& batch) const;

    std::optional<Recording> recording_; // while there is more to fetch
    std::string name_;
    std::uint64_t afterTick_;
    std::uint64_t fetchedId_ = 0;
    std::uint64_t lastId_ = 0;
    std::deque<StoredBatch> fetched_;
};

} // namespace throng
