#pragma once

#include "lab/recording/contents.h"

namespace throng {

class Database;

// The commands of one call of World::apply(), as a recording has them.
struct StoredBatch {
    std::uint64_t id = 0; // they count up from 1
    std::uint64_t tick = 0;
    std::string json;
    bool isIntact = false; // its checksum fits

    // Throws InputError if it is damaged.
    std::vector<Command> commands() const;
};

enum class BatchKinds { All, Edits };

// Those of the ticks whose ids are above `afterId`, in the order in which they were applied.
std::vector<StoredBatch> readBatches(Database& database, TickRange ticks, std::uint64_t afterId = 0,
                                     BatchKinds kinds = BatchKinds::All);
// The first few of those that come after both the tick and the id, up to `lastId`.
std::vector<StoredBatch> readFewBatches(Database& database, std::uint64_t afterTick, std::uint64_t afterId,
                                        std::uint64_t lastId);
void writeBatch(Database& database, std::uint64_t id, std::uint64_t tick, std::string_view json, bool isEdit);

// The scenario after these batches. Throws InputError.
Scenario withBatches(Scenario scenario, const std::vector<StoredBatch>& batches);

} // namespace throng
