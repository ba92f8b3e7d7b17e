#include "fuzz/readers.h"
#include "fuzz/trials.h"
#include "lab/recording/compression.h"
#include "lab/recording/database.h"
#include "lab/recording/recorder.h"
#include "lab/recording/replay.h"
#include "sim/bytes.h"

#include <algorithm>
#include <fstream>
#include <sstream>

// Both formats have checksums, which would stop nearly every changed input at the door. So the inputs here
// leave them out, and they are made afresh, as by somebody who forges a file.
namespace throng::fuzz {
namespace {

constexpr std::size_t checksumBytes = 8;

std::string withoutChecksum(std::string state) {
    state.resize(state.size() - checksumBytes);
    return state;
}

std::string withChecksum(std::string state) {
    append(state, checksumOf(state), checksumBytes);
    return state;
}

std::vector<std::string> sampleStates() {
    std::vector<std::string> states;
    for (const Scenario& scenario : smallScenarios()) {
        World world(scenario);
        for (int tick = 0; tick < 30; ++tick) {
            world.step();
        }
        states.push_back(withoutChecksum(world.save()));
    }
    return states;
}

void readState(std::string_view bytes) {
    World world = World::restore(withChecksum(std::string(bytes)));
    tryOut(world);
}

const std::string& soundRecording() {
    static const std::string bytes = [] {
        const std::filesystem::path path = scratchFileWith({}).string() + ".throng";
        World world(mixedScenario());
        Recorder recorder(world, path, {.ticksPerFrame = 2, .ticksPerSnapshot = 4});
        for (const Command& command : {Command(SetParameter{0, "cohesion", 0.5}), Command(RemoveAgents{{1}}),
                                       Command(DrivePlayer{glm::vec2(1, 0)})}) {
            recorder.sampled({world.tick(), measure(world), true});
            world.apply({command});
            recorder.applied(world, {command});
            for (int tick = 0; tick < 2; ++tick) {
                world.step();
                recorder.stepped(world);
            }
        }
        recorder.setBookmarks({{2, "name", "note"}});
        recorder.finish();
        std::ostringstream file;
        file << std::ifstream(path, std::ios::binary).rdbuf();
        return file.str();
    }();
    return bytes;
}

struct Cell {
    std::string table, column, row; // the row is a condition in SQL
};

// Every one in soundRecording().
const std::vector<Cell>& cells() {
    static const std::vector<Cell> all = [] {
        std::vector<Cell> found;
        Database database(scratchFileWith(soundRecording()), Database::Access::Read);
        for (const std::string table : {"recording", "ticks", "scenarios", "snapshots", "commands", "frames",
                                        "metrics", "marks", "bookmarks"}) {
            const std::string key = table == "metrics" ? "tick + species" : "rowid";
            for (Query columns = database.query("PRAGMA table_info(" + table + ")"); columns.next();) {
                for (const char* end : {"min(", "max("}) {
                    found.push_back({table, std::string(columns.bytes(1)),
                                     std::string(key)
                                         .append(" = (SELECT ")
                                         .append(end)
                                         .append(key)
                                         .append(") FROM " + table + ")")});
                }
            }
        }
        return found;
    }();
    return all;
}

// An input's first byte picks a cell, and the rest is that cell's new value. Past the cells, the next two
// bytes pick a place in the file, and the rest is written over it.
std::vector<std::string> sampleRecordings() {
    std::vector<std::string> inputs{std::string("\xFF\0\0", 3) + soundRecording().substr(0, 100)};
    const std::vector<Cell>& all = cells();
    Database database(scratchFileWith(soundRecording()), Database::Access::Read);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Cell& cell = all[i];
        Query row = database.query("SELECT " + cell.column + " FROM " + cell.table + " WHERE " + cell.row);
        if (row.next() && !row.isNull(0)) {
            std::string value(row.bytes(0));
            value = cell.column == "data" ? decompress(value, "a sample") : value;
            const bool isState = cell.column == "data" && cell.table == "snapshots";
            inputs.push_back(static_cast<char>(i) + (isState ? withoutChecksum(value) : value));
        }
    }
    return inputs;
}

const std::filesystem::path& forge(ByteReader input) {
    const std::vector<Cell>& all = cells();
    const std::size_t number = input.number(1);
    if (number >= all.size()) {
        std::string file = soundRecording();
        const std::size_t place = input.number(2) * 2 % file.size();
        const std::string_view patch = input.take(input.left());
        return scratchFileWith(file.replace(place, patch.size(), patch));
    }
    const Cell& cell = all[number];
    const std::string value(input.take(input.left()));
    const std::string update = "UPDATE " + cell.table + " SET " + cell.column + " = ? WHERE " + cell.row;
    const std::filesystem::path& path = scratchFileWith(soundRecording());
    Database database(path, Database::Access::Write);
    if (cell.column == "data") {
        database.run(update, Blob{compress(cell.table == "snapshots" ? withChecksum(value) : value)});
    } else {
        database.run(update, std::string_view(value));
    }
    return path;
}

// Damage in one part must not keep the others from being tried.
template <class Use>
void attempt(const Use& use) {
    try {
        use();
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): this is the answer to damage
    }
}

void readRecording(std::string_view bytes) {
    const Recording recording(forge(ByteReader(bytes)));
    const TickRange range = recording.range();
    attempt([&] { recording.samples(); });
    attempt([&] { recording.marks(); });
    attempt([&] { recording.bookmarks(); });
    for (const std::uint64_t tick : {range.first, range.last}) {
        attempt([&] {
            const StoredFrame frame = recording.frameAt(tick);
            const std::size_t species = recording.scenarioAt(frame.tick)->species.size();
            require(
                std::ranges::all_of(frame.agents, [&](const Agent& each) { return each.species < species; }),
                "a frame's agents are of the scenario's species");
        });
    }
    Replay replay(recording);
    replay.seek(range.first);
    if (isSmall(replay.world().scenario())) {
        verify(recording);
    }
}

} // namespace

const Reader stateReader{"state", sampleStates, readState};
const Reader recordingReader{"recording", sampleRecordings, readRecording};

} // namespace throng::fuzz
