#include "lab/recording/later_batches.h"

#include "lab/recording/archive.h"

namespace throng {

LaterBatches::LaterBatches(const Recording& recording, std::uint64_t tick)
    : recording_(recording), name_(recording.info().name), afterTick_(tick) {
    Archive& archive = recording.archive();
    if (archive.path().empty()) {
        std::vector<StoredBatch> all =
            archive.read([&](Database& database) { return readBatches(database, {.first = tick + 1}); });
        fetched_.assign(std::make_move_iterator(all.begin()), std::make_move_iterator(all.end()));
        recording_.reset();
        return;
    }
    lastId_ = archive.read(
        [](Database& database) { return database.count("SELECT max(id) FROM commands").value_or(0); });
    for (std::vector<StoredBatch> few = fewAfter(0); !few.empty(); few = fewAfter(few.back().id)) {
        for (const StoredBatch& batch : few) {
            commandsOf(batch);
        }
    }
}

std::optional<std::vector<Command>> LaterBatches::takeDue(std::uint64_t tick) {
    if (fetched_.empty() && recording_) {
        for (StoredBatch& batch : fewAfter(fetchedId_)) {
            fetchedId_ = fetched_.emplace_back(std::move(batch)).id;
        }
        if (fetched_.empty()) {
            recording_.reset();
        }
    }
    if (fetched_.empty() || fetched_.front().tick > tick) {
        return std::nullopt;
    }
    std::vector<Command> commands = commandsOf(fetched_.front());
    fetched_.pop_front();
    return commands;
}

std::vector<StoredBatch> LaterBatches::fewAfter(std::uint64_t id) const {
    return recording_->archive().read(
        [&](Database& database) { return readFewBatches(database, afterTick_, id, lastId_); });
}

std::vector<Command> LaterBatches::commandsOf(const StoredBatch& batch) const {
    return withErrorPrefix(name_ + ": ", [&] { return batch.commands(); });
}

} // namespace throng
