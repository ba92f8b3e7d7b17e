#include "lab/recording/batches.h"

#include "lab/recording/archive.h"
#include "sim/command_json.h"

namespace throng {
namespace {

std::vector<StoredBatch> batchesIn(Query& rows) {
    std::vector<StoredBatch> batches;
    while (rows.next()) {
        batches.push_back({rows.count(0), rows.count(1), std::string(rows.bytes(2)),
                           rows.bytes(3) == checksumText(rows.count(1), rows.bytes(2))});
    }
    return batches;
}

} // namespace

std::vector<Command> StoredBatch::commands() const {
    const std::string what = "the commands of tick " + std::to_string(tick);
    if (!isIntact) {
        refuseRecordingAsDamaged(what + " have been changed");
    }
    return withErrorPrefix(what + ": ", [&] { return commandsFromJson(json); });
}

std::vector<StoredBatch> readBatches(Database& database, TickRange ticks, std::uint64_t afterId,
                                     BatchKinds kinds) {
    Query rows = database.query(
        kinds == BatchKinds::All ? "SELECT id, tick, json, checksum FROM commands WHERE tick BETWEEN ? AND ? "
                                   "AND +id > ? ORDER BY tick, id"
                                 : "SELECT id, tick, json, checksum FROM commands WHERE tick BETWEEN ? AND ? "
                                   "AND +id > ? AND is_edit ORDER BY tick, id",
        ticks.first, ticks.last, afterId);
    return batchesIn(rows);
}

std::vector<StoredBatch> readFewBatches(Database& database, std::uint64_t afterTick, std::uint64_t afterId,
                                        std::uint64_t lastId) {
    Query rows = database.query("SELECT id, tick, json, checksum FROM commands WHERE id > ? AND id <= ? AND "
                                "+tick > ? ORDER BY id LIMIT 64",
                                afterId, lastId, afterTick);
    return batchesIn(rows);
}

void writeBatch(Database& database, std::uint64_t id, std::uint64_t tick, std::string_view json,
                bool isEdit) {
    database.run("INSERT INTO commands VALUES (?, ?, ?, ?, ?)", id, tick, std::int64_t{isEdit}, json,
                 checksumText(tick, json));
}

// Each call of withCommands() validates the whole level, so the steps of a drag go in one.
Scenario withBatches(Scenario scenario, const std::vector<StoredBatch>& batches) {
    std::vector<Command> edits;
    const auto applyEdits = [&] {
        if (!edits.empty()) {
            scenario = withErrorPrefix("its commands do not fit its scenario: ",
                                       [&] { return withCommands(std::move(scenario), edits); });
            edits.clear();
        }
    };
    for (const StoredBatch& batch : batches) {
        for (Command& command : batch.commands()) {
            if (std::holds_alternative<SetSpecies>(command)) {
                applyEdits();
            }
            if (!isAction(command)) {
                edits.push_back(std::move(command));
            }
        }
    }
    applyEdits();
    return scenario;
}

} // namespace throng
