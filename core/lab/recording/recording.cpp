#include "lab/recording/recording.h"

#include "lab/recording/archive.h"
#include "lab/recording/batches.h"
#include "lab/recording/compression.h"
#include "lab/recording/marks.h"
#include "lab/recording/packed_frame.h"
#include "lab/recording/samples.h"
#include "model/letter_case.h"
#include "model/scenario_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

// Reading holds up the writer, so long lists are fetched a part at a time.
constexpr std::size_t samplesAtOnce = 256;

std::vector<std::uint64_t> ticksOf(Archive& archive, std::string_view sql, TickRange within) {
    return archive.read([&](Database& database) {
        std::vector<std::uint64_t> ticks;
        for (Query rows = database.query(sql, within.first, within.last); rows.next();) {
            ticks.push_back(rows.count(0));
        }
        return ticks;
    });
}

// What leads to the scenario at a tick: one that is known or else a stored one, and the edits since.
struct ScenarioRecipe {
    std::shared_ptr<const Scenario> known;
    std::string packed;
    std::vector<StoredBatch> edits;
    std::uint64_t lastEdit = 0;
    std::uint64_t firstTick = 0; // of the recording
};

ScenarioRecipe recipeFor(Database& database, const Archive::Recent& recent, std::uint64_t tick) {
    requireTick(database, tick);
    ScenarioRecipe recipe{
        .lastEdit =
            database
                .count("SELECT id FROM commands WHERE is_edit AND tick <= ? ORDER BY tick DESC, id DESC",
                       tick)
                .value_or(0),
        .firstTick = rangeIn(database).first};
    if (recent.scenario && recent.lastEdit == recipe.lastEdit) {
        recipe.known = recent.scenario;
        return recipe;
    }
    const auto stored = database.count("SELECT max(tick) FROM scenarios WHERE tick <= ?", tick);
    if (!stored) {
        refuseRecordingAsDamaged("it has no scenario");
    }
    if (recent.scenario && TickRange{*stored, tick}.holds(recent.scenarioTick)) {
        recipe.known = recent.scenario;
        recipe.edits = readBatches(database, {recent.scenarioTick, tick}, recent.lastEdit, BatchKinds::Edits);
        return recipe;
    }
    Query row = database.query("SELECT data FROM scenarios WHERE tick = ?", *stored);
    recipe.packed = row.next() ? row.bytes(0) : "";
    recipe.edits = readBatches(database, {*stored, tick}, 0, BatchKinds::Edits);
    return recipe;
}

Scenario unpackScenario(std::string_view packed) {
    const std::string json = decompress(packed, "its scenario");
    Warnings ignored;
    return withErrorPrefix("its scenario: ", [&] { return scenarioFromJson(json, ignored); });
}

// A frame is the change from the one before it, back to a key frame.
std::shared_ptr<const RoundedFrame> roundedFrameAt(Archive& archive, std::uint64_t tick) {
    std::shared_ptr<const RoundedFrame> frame;
    std::vector<std::pair<std::uint64_t, std::string>> chain;
    std::uint64_t lastTick = 0;
    archive.read([&](Database& database) {
        requireTick(database, tick);
        lastTick = rangeIn(database).last;
        const auto key =
            database.count("SELECT key_tick FROM frames WHERE tick <= ? ORDER BY tick DESC", tick);
        const auto& recent = archive.recent().frame;
        if (key && recent && TickRange{*key, tick}.holds(recent->tick)) {
            frame = recent;
        }
        for (Query rows = database.query("SELECT tick, data FROM frames WHERE tick BETWEEN ? AND ?",
                                         frame ? frame->tick + 1 : key.value_or(tick), tick);
             rows.next();) {
            chain.emplace_back(rows.count(0), rows.bytes(1));
        }
        if (!frame && chain.empty()) {
            refuseRecordingAsDamaged(fmt::format("no frame comes before tick {}", tick));
        }
    });
    withErrorPrefix(archive.info().name + ": ", [&] {
        for (const auto& [at, packed] : chain) {
            frame = std::make_shared<const RoundedFrame>(unpackFrame(packed, at, frame.get()));
        }
    });
    if (!chain.empty() && frame->tick < lastTick) {
        archive.read([&](Database&) { archive.recent().frame = frame; });
    }
    return frame;
}

} // namespace

Recording::Recording(const std::filesystem::path& path)
    : archive_(std::make_shared<Archive>(path, Database::Access::Read)) {}

Recording::Recording(std::shared_ptr<Archive> archive) : archive_(std::move(archive)) {}

const RecordingInfo& Recording::info() const {
    return archive_->info();
}

TickRange Recording::range() const {
    return archive_->read(rangeIn);
}

bool Recording::isFinished() const {
    return archive_->read(
        [](Database& database) { return database.count("SELECT finished FROM recording") == 1U; });
}

std::uint64_t Recording::bytes() const {
    return archive_->read(bytesUsedBy);
}

std::string Recording::whyNotExact() const {
    return isExact()
               ? ""
               : fmt::format("It comes from model revision {}, and this is revision {}, so it cannot be "
                             "simulated again.",
                             info().modelRevision, modelRevision);
}

std::string Recording::framePrecision() const {
    const RecordingOptions& options = info().options;
    return fmt::format(
        "Stored frames come every {0}, with positions rounded to {1} m and velocities to {1} m/s.",
        options.ticksPerFrame == 1 ? "tick" : countText(options.ticksPerFrame) + " ticks",
        numberText(options.precision));
}

std::string Recording::noteOnFrames() const {
    return isExact() ? framePrecision() : whyNotExact() + " " + framePrecision();
}

std::shared_ptr<const Scenario> Recording::scenarioAt(std::uint64_t tick) const {
    Archive& archive = *archive_;
    const ScenarioRecipe recipe =
        archive.read([&](Database& database) { return recipeFor(database, archive.recent(), tick); });
    if (recipe.known && recipe.edits.empty()) {
        return recipe.known;
    }
    auto scenario = withErrorPrefix(info().name + ": ", [&] {
        return std::make_shared<const Scenario>(
            withBatches(recipe.known ? *recipe.known : unpackScenario(recipe.packed), recipe.edits));
    });
    archive.read([&](Database& database) {
        if (rangeIn(database).first == recipe.firstTick) { // else its edits may have been dropped meanwhile
            archive.recent() = {archive.recent().frame, scenario, tick, recipe.lastEdit};
        }
    });
    return scenario;
}

std::uint64_t Recording::fingerprintAt(std::uint64_t tick) const {
    return archive_->read([&](Database& database) { return fingerprintIn(database, tick); });
}

StoredFrame Recording::frameAt(std::uint64_t tick) const {
    StoredFrame frame = restoreFrame(*roundedFrameAt(*archive_, tick), info().options.precision);
    // Each change to the list of species has a frame, so the list at `tick` is the frame's.
    const std::size_t species = scenarioAt(tick)->species.size();
    if (std::any_of(frame.agents.begin(), frame.agents.end(),
                    [&](const Agent& agent) { return agent.species >= species; })) {
        withErrorPrefix(info().name + ": ", [&] {
            refuseRecordingAsDamaged(fmt::format("the frame of tick {} has an unknown species", frame.tick));
        });
    }
    return frame;
}

std::vector<std::uint64_t> Recording::frameTicks(TickRange within) const {
    return ticksOf(*archive_, "SELECT tick FROM frames WHERE tick BETWEEN ? AND ?", within);
}

std::vector<MetricSample> Recording::samples(TickRange within, std::size_t most) const {
    const std::vector<std::uint64_t> ticks =
        ticksOf(*archive_, "SELECT tick FROM metrics WHERE tick BETWEEN ? AND ? AND species = -1", within);
    const std::size_t count = std::min(most, ticks.size());
    std::vector<MetricSample> samples;
    for (std::size_t done = 0; done < count;) {
        archive_->read([&](Database& database) {
            const std::uint64_t first = rangeIn(database).first;
            for (const std::size_t end = std::min(count, done + samplesAtOnce); done < end; ++done) {
                const std::uint64_t tick =
                    count == 1 ? ticks.back() : ticks[done * (ticks.size() - 1) / (count - 1)];
                if (tick >= first) {
                    samples.push_back(readSample(database, tick));
                }
            }
        });
    }
    return samples;
}

std::vector<Mark> Recording::marks() const {
    const auto second = static_cast<std::uint64_t>(std::ceil(info().tickRate));
    return archive_->read([&](Database& database) { return readMarks(database, second); });
}

std::vector<Bookmark> Recording::bookmarks() const {
    return archive_->read([](Database& database) {
        const TickRange range = rangeIn(database);
        std::vector<Bookmark> bookmarks;
        for (Query rows =
                 database.query("SELECT * FROM bookmarks WHERE tick BETWEEN ? AND ? ORDER BY tick, rowid",
                                range.first, range.last);
             rows.next();) {
            bookmarks.push_back({rows.count(0), std::string(rows.bytes(1)), std::string(rows.bytes(2))});
        }
        return bookmarks;
    });
}

std::uint64_t Recording::marksRevision() const {
    return archive_->marksRevision();
}

bool Recording::saveAs(const std::filesystem::path& path, const std::vector<Bookmark>& bookmarks,
                       TickRange part, const KeepGoing& keepGoing) const {
    RecordingInfo copied = info();
    copied.name = path.string();
    Archive target(path, copied);
    if (!archive_->copyTo(target, part, keepGoing)) {
        return false;
    }
    const TickRange range = target.read(rangeIn);
    std::vector<Bookmark> within = bookmarks;
    std::erase_if(within, [&](const Bookmark& bookmark) { return !range.holds(bookmark.tick); });
    target.setBookmarks(within);
    target.markAsFinished();
    target.publish();
    return true;
}

bool looksLikeRecording(const std::filesystem::path& path) {
    return sameButForCase(path.extension().string(), ".throng") || hasRecordingHeader(path);
}

void saveBookmarks(const std::filesystem::path& path, const std::vector<Bookmark>& bookmarks) {
    Archive archive(path, Database::Access::Write);
    archive.setBookmarks(bookmarks);
    archive.commit();
}

} // namespace throng
