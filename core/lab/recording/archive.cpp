#include "lab/recording/archive.h"

#include "sim/bytes.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <fstream>

namespace throng {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::string_view sqliteMark = "SQLite format 3\0"sv;
constexpr std::uint32_t applicationId = 0x5448524E; // "THRN"
constexpr std::size_t headerBytes = 100;

struct Definition {
    std::string_view name;
    std::string_view sql;
};

// A file must have these very words. That keeps out views, computed columns and the like under our names.
constexpr Definition schema[] = {
    {"recording", "CREATE TABLE recording (model_revision INTEGER, tick_rate REAL, ticks_per_frame INTEGER, "
                  "ticks_per_snapshot INTEGER, precision REAL, finished INTEGER)"},
    {"ticks", "CREATE TABLE ticks (tick INTEGER PRIMARY KEY, fingerprint TEXT)"},
    {"scenarios", "CREATE TABLE scenarios (tick INTEGER PRIMARY KEY, data BLOB)"},
    {"snapshots", "CREATE TABLE snapshots (tick INTEGER PRIMARY KEY, data BLOB)"},
    {"commands", "CREATE TABLE commands (id INTEGER PRIMARY KEY, tick INTEGER, is_edit INTEGER, json TEXT, "
                 "checksum TEXT)"},
    {"commands_by_tick", "CREATE INDEX commands_by_tick ON commands (tick)"},
    {"edits_by_tick", "CREATE INDEX edits_by_tick ON commands (tick) WHERE is_edit"},
    {"frames", "CREATE TABLE frames (tick INTEGER PRIMARY KEY, key_tick INTEGER, data BLOB)"},
    {"metrics",
     "CREATE TABLE metrics (tick INTEGER, species INTEGER, histogram TEXT, agents REAL, steered REAL, "
     "neighbours_mean REAL, neighbours_max REAL, density_mean REAL, density_max REAL, "
     "speed_mean REAL, polarisation REAL, milling REAL, nearest_mean REAL, clusters REAL, "
     "largest_cluster REAL, stuck REAL, at_player REAL, checksum TEXT, PRIMARY KEY (tick, species)) "
     "WITHOUT ROWID"},
    {"marks", "CREATE TABLE marks (tick INTEGER, kind TEXT, subject TEXT, old TEXT, new TEXT)"},
    {"marks_by_tick", "CREATE INDEX marks_by_tick ON marks (tick)"},
    {"bookmarks", "CREATE TABLE bookmarks (tick INTEGER, name TEXT, note TEXT)"},
};

constexpr std::string_view tablesOfTheRun[] = {"ticks",  "scenarios", "snapshots", "commands",
                                               "frames", "metrics",   "marks"};

std::string headerOf(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        throw InputError("cannot be read: " + error.message());
    }
    if (!fs::is_regular_file(status)) {
        throw InputError("cannot be read: a recording must be an ordinary file");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw InputError(std::string("cannot be read: ") + std::strerror(errno));
    }
    std::string header(headerBytes, '\0');
    header.resize(file.read(header.data(), headerBytes).gcount());
    return header;
}

std::uint64_t bigEndianAt(std::string_view header, std::size_t offset, std::size_t width = 4) {
    std::uint64_t value = 0;
    for (const char byte : header.substr(offset, width)) {
        value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
}

// SQLite would call all of these "malformed".
void checkHeader(const fs::path& path) {
    const std::string header = headerOf(path);
    if (header.empty()) {
        throw InputError("the file is empty");
    }
    if (!sqliteMark.starts_with(header.substr(0, sqliteMark.size()))) {
        throw InputError("this is not a Throng recording");
    }
    if (header.size() < headerBytes) {
        throw InputError("the file has been cut off");
    }
    if (bigEndianAt(header, 68) != applicationId) {
        throw InputError("this is another program's database, and not a Throng recording");
    }
    const std::uint64_t version = bigEndianAt(header, 60);
    if (version == 0) {
        refuseRecordingAsDamaged("it has no format version");
    }
    if (version > recordingFormatVersion) {
        throw InputError(fmt::format("it has format version {}, and this program reads up to {}; a newer "
                                     "Throng will open it",
                                     version, recordingFormatVersion));
    }
    if (bigEndianAt(header, 18, 1) == 2) {
        throw InputError("another program has put it in WAL mode; PRAGMA journal_mode = DELETE undoes that");
    }
    const std::uint64_t pageSize = bigEndianAt(header, 16, 2);
    const std::uint64_t whole = (pageSize == 1 ? 65536 : pageSize) * bigEndianAt(header, 28);
    std::error_code ignored;
    if (const std::uint64_t size = fs::file_size(path, ignored); size < whole) {
        throw InputError("the file has been cut off: it has " + countText(size) + " of its " +
                         countText(whole) + " bytes");
    }
}

void checkSchema(Database& database) {
    for (const auto& [name, sql] : schema) {
        Query found = database.query("SELECT sql FROM sqlite_master WHERE name = ?", name);
        if (!found.next() || found.bytes(0) != sql) {
            refuseRecordingAsDamaged(inQuotes(name) + " is missing, or is not as the format defines it");
        }
    }
}

void checkOptions(const RecordingOptions& options) {
    constexpr std::uint64_t longestGap = 1'000'000'000;
    if (std::min(options.ticksPerFrame, options.ticksPerSnapshot) < 1 ||
        std::max(options.ticksPerFrame, options.ticksPerSnapshot) > longestGap) {
        throw InputError("frames and snapshots must be from 1 to " + countText(longestGap) + " ticks apart");
    }
    if (!(options.precision >= 0.0001 && options.precision <= 100)) {
        throw InputError("the precision of frames must be from 0.0001 to 100 m");
    }
}

void readInfo(Database& database, RecordingInfo& info) {
    Query row = database.query("SELECT * FROM recording");
    if (!row.next() || row.count(0) > ~0U || !(row.real(1) >= 1e-3 && row.real(1) <= 1e6)) {
        refuseRecordingAsDamaged("it has no model revision or tick rate");
    }
    info.modelRevision = static_cast<std::uint32_t>(row.count(0));
    info.tickRate = static_cast<float>(row.real(1));
    info.options = {row.count(2), row.count(3), row.real(4)};
    withErrorPrefix("the recording is damaged: ", [&] { checkOptions(info.options); });
}

} // namespace

Archive::Reading::Reading(Database& database) : database_(database), hasBegun_(!database.isInTransaction()) {
    if (hasBegun_) {
        database.run("BEGIN");
    }
}

Archive::Reading::~Reading() {
    if (hasBegun_) {
        database_.rollBack();
    }
}

Archive::Archive(const fs::path& path, Database::Access access) : info_{.name = path.string()}, path_(path) {
    use([&] {
        checkHeader(path);
        database_.emplace(path, access);
    });
    read([&](Database& database) {
        checkSchema(database);
        readInfo(database, info_);
        rangeIn(database);
    });
}

Archive::Archive(RecordingInfo info) : info_(std::move(info)), database_(std::in_place) {
    createTables();
}

Archive::Archive(const fs::path& path, RecordingInfo info) : info_(std::move(info)), path_(path) {
    std::error_code ignored;
    if (!fs::is_other(path, ignored)) { // opening a pipe would wait
        unpublished_.emplace(path);
    }
    if (!unpublished_ || unpublished_->temporaryPath().empty()) {
        throw InputError(prefix_ + "cannot be written: a recording must be an ordinary file");
    }
    unpublished_->finish();
    use([&] { database_.emplace(unpublished_->temporaryPath(), Database::Access::Write); });
    createTables();
}

void Archive::createTables() {
    write([&](Database& database) {
        checkOptions(info_.options);
        database.run(fmt::format("PRAGMA application_id = {}", applicationId));
        database.run(fmt::format("PRAGMA user_version = {}", recordingFormatVersion));
        for (const Definition& definition : schema) {
            database.run(definition.sql);
        }
        database.run("INSERT INTO recording VALUES (?, ?, ?, ?, ?, 0)", std::uint64_t{info_.modelRevision},
                     double{info_.tickRate}, info_.options.ticksPerFrame, info_.options.ticksPerSnapshot,
                     info_.options.precision);
    });
}

void Archive::write(const std::function<void(Database&)>& action) {
    use([&] {
        try {
            if (!database_->isInTransaction()) {
                database_->run("BEGIN IMMEDIATE");
            }
            action(*database_);
        } catch (...) {
            database_->rollBack();
            recent_ = {};
            throw;
        }
    });
}

void Archive::commit() {
    write([](Database& database) { database.run("COMMIT"); });
}

void Archive::publish() {
    commit();
    if (unpublished_) {
        unpublished_->commit();
        unpublished_.reset();
    }
}

bool Archive::copyTo(Archive& target, TickRange part, const KeepGoing& keepGoing) {
    constexpr std::uint64_t ticksAtOnce = 64; // readers and the writer get their turn in between
    const std::shared_lock nothingIsDropped(dropping_);
    std::string scenario;
    read([&](Database& database) {
        const TickRange whole = rangeIn(database);
        part.last = std::min(part.last, whole.last);
        requireTick(database, part.last);
        part.first = snapshotBefore(database, std::clamp(part.first, whole.first, part.last));
        Query row = database.query("SELECT data FROM scenarios WHERE tick <= ? ORDER BY tick DESC LIMIT 1",
                                   part.first);
        scenario = row.next() ? row.bytes(0) : "";
    });
    target.write([&](Database& database) {
        database.run("INSERT INTO scenarios VALUES (?, ?)", part.first, Blob{scenario});
    });
    for (std::uint64_t first = part.first; first <= part.last; first += ticksAtOnce) {
        if (keepGoing && !keepGoing(static_cast<double>(first - part.first) /
                                    static_cast<double>(part.last - part.first + 1))) {
            return false;
        }
        std::vector<Rows> tables;
        read([&](Database& database) {
            fingerprintIn(database, first);
            for (const std::string_view table : tablesOfTheRun) {
                tables.push_back(
                    database
                        .query(
                            fmt::format("SELECT * FROM {} WHERE tick BETWEEN ? AND ? ORDER BY tick", table),
                            first, std::min(first + ticksAtOnce - 1, part.last))
                        .takeRows());
            }
        });
        target.write([&](Database& database) {
            for (std::size_t table = 0; table < tables.size(); ++table) {
                database.insert(tablesOfTheRun[table], tables[table]);
            }
        });
    }
    return true;
}

bool Archive::dropOldest() {
    const std::unique_lock noCopy(dropping_);
    std::optional<std::uint64_t> start;
    write([&](Database& database) {
        start = database.count("SELECT tick FROM snapshots ORDER BY tick LIMIT 1 OFFSET 1");
        if (!start) {
            return;
        }
        if (database.count("SELECT id FROM commands WHERE is_edit AND tick < ? LIMIT 1", *start)) {
            recent_.scenario = nullptr;
        }
        // Any edit since a scenario's row has given the next snapshot a row of its own.
        database.run("UPDATE scenarios SET tick = ?1 WHERE tick = (SELECT max(tick) FROM scenarios WHERE "
                     "tick <= ?1)",
                     *start);
        for (const std::string_view table : tablesOfTheRun) {
            database.run(fmt::format("DELETE FROM {} WHERE tick < ?", table), *start);
        }
        database.run("COMMIT"); // pages that are reused before this would be journalled
    });
    ++marksRevision_;
    return start.has_value();
}

void Archive::dropAll(const std::function<void(Database&)>& refill) {
    const std::unique_lock noCopy(dropping_);
    write([&](Database& database) {
        for (const std::string_view table : tablesOfTheRun) {
            database.run(fmt::format("DELETE FROM {}", table));
        }
        recent_ = {};
        refill(database);
    });
    ++marksRevision_;
}

void Archive::setBookmarks(const std::vector<Bookmark>& bookmarks) {
    write([&](Database& database) {
        database.run("DELETE FROM bookmarks");
        for (const auto& [tick, name, note] : bookmarks) {
            database.run("INSERT INTO bookmarks VALUES (?, ?, ?)", tick, name, note);
        }
    });
    ++marksRevision_;
}

void Archive::markAsFinished() {
    write([](Database& database) { database.run("UPDATE recording SET finished = 1"); });
}

bool hasRecordingHeader(const fs::path& path) {
    try {
        const std::string header = headerOf(path);
        return header.starts_with(sqliteMark) && header.size() == headerBytes &&
               bigEndianAt(header, 68) == applicationId;
    } catch (const InputError&) {
        return false;
    }
}

TickRange rangeIn(Database& database) {
    const auto first = database.count("SELECT min(tick) FROM ticks");
    const auto last = database.count("SELECT max(tick) FROM ticks");
    if (!first || !last || *last < *first) {
        refuseRecordingAsDamaged("it has no ticks");
    }
    return {*first, *last};
}

void requireTick(Database& database, std::uint64_t tick) {
    if (const TickRange range = rangeIn(database); !range.holds(tick)) {
        throw InputError("it has no tick " + countText(tick) + "; it runs from " + countText(range.first) +
                         " to " + countText(range.last));
    }
}

std::uint64_t fingerprintIn(Database& database, std::uint64_t tick) {
    Query row = database.query("SELECT fingerprint FROM ticks WHERE tick = ?", tick);
    const std::string_view text = row.next() ? row.bytes(0) : "";
    std::uint64_t fingerprint = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), fingerprint, 16).ec != std::errc()) {
        requireTick(database, tick);
        refuseRecordingAsDamaged(fmt::format("tick {} has no fingerprint", tick));
    }
    return fingerprint;
}

std::uint64_t snapshotBefore(Database& database, std::uint64_t tick) {
    requireTick(database, tick);
    const auto found = database.count("SELECT max(tick) FROM snapshots WHERE tick <= ?", tick);
    if (!found || *found > tick) {
        refuseRecordingAsDamaged(fmt::format("no snapshot comes before tick {}", tick));
    }
    return *found;
}

std::uint64_t bytesUsedBy(Database& database) {
    const auto asked = [&](std::string_view sql) { return database.count(sql).value_or(0); };
    return (asked("PRAGMA page_count") - asked("PRAGMA freelist_count")) * asked("PRAGMA page_size");
}

std::string hexText(std::uint64_t bits) {
    return fmt::format("{:016x}", bits);
}

std::string checksumText(std::uint64_t tick, std::string_view bytes) {
    return hexText(checksumOf(bytes) + tick);
}

} // namespace throng
