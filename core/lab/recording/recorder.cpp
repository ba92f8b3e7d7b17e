#include "lab/recording/recorder.h"

#include "lab/recording/archive.h"
#include "lab/recording/writing_thread.h"
#include "model/items.h"
#include "model/json_writer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng {
namespace {

std::shared_ptr<Archive> archiveFor(const Destination& destination, const World& world,
                                    RecordingOptions options) {
    RecordingInfo info{
        .name = "the rewind memory", .tickRate = world.scenario().settings.tickRate, .options = options};
    if (options.ticksPerFrame == 0) {
        info.options.ticksPerFrame = std::max(1L, std::lround(info.tickRate / 10));
    }
    if (const auto* path = std::get_if<std::filesystem::path>(&destination)) {
        info.name = path->string();
        return std::make_shared<Archive>(*path, info);
    }
    return std::make_shared<Archive>(info);
}

std::optional<std::uint64_t> boundOf(const Destination& destination) {
    const auto* memory = std::get_if<RewindMemory>(&destination);
    return memory != nullptr ? std::optional(memory->bytes) : std::nullopt;
}

// The part of the parent's past that should fit.
TickRange pastFor(const Recording& parent, std::uint64_t tick, std::optional<std::uint64_t> bound) {
    const TickRange whole = parent.range();
    const double bytesPerTick =
        static_cast<double>(parent.bytes()) / static_cast<double>(whole.last - whole.first + 1);
    const double ticks = bound ? static_cast<double>(*bound) / bytesPerTick : HUGE_VAL;
    return {ticks < static_cast<double>(tick) ? tick - static_cast<std::uint64_t>(ticks) : 0, tick};
}

// A mark is UTF-8, and a file's name need not be.
std::string textOfBranchFrom(const Recording& parent) {
    const std::string name = parent.archive().path().filename().string();
    const bool isText = json::text(name).find("\uFFFD") == std::string::npos;
    return name.empty() || !isText ? "Branched" : "Branched from " + name;
}

} // namespace

struct Recorder::Work {
    Work(const World& world, const Destination& destination, RecordingOptions options)
        : archive(archiveFor(destination, world, options)), scribe(*archive, boundOf(destination)),
          wavesBegun(world.waves().begun), firedWaves(world.firedWaves()) {}

    void start(const Entry& first) {
        scribe.write(first);
        archive->publish();
        thread.emplace(*archive, scribe);
    }

    Entry entryFor(const World& world, bool withFrame, bool withSnapshot) {
        Entry entry{.tick = world.tick(), .fingerprint = world.fingerprint()};
        if (withSnapshot) {
            scribe.grantWish();
            entry.snapshot = world.save();
        }
        if (withFrame || withSnapshot) {
            entry.frame.emplace(world);
            frameTick = entry.tick;
        }
        return entry;
    }

    std::optional<Mark> markOfNewWave(const World& world) {
        const std::size_t begun = world.waves().begun;
        if (std::exchange(wavesBegun, begun) == begun) {
            return std::nullopt;
        }
        const std::vector<std::uint32_t> before = std::exchange(firedWaves, world.firedWaves());
        for (const std::uint32_t id : firedWaves) {
            if (!std::binary_search(before.begin(), before.end(), id)) {
                return Mark{.kind = MarkKind::Wave, .text = labelOf(world.scenario(), {ItemKind::Spawn, id})};
            }
        }
        return std::nullopt;
    }

    // A recording that has missed something must end, and the run must not.
    template <class MakeEntry>
    void add(const MakeEntry& makeEntry) {
        try {
            if (!thread->isOver()) {
                thread->add(makeEntry());
            }
        } catch (const std::bad_alloc&) {
            thread->giveUp(archive->info().name + ": there is not enough memory");
        }
    }

    const std::shared_ptr<Archive> archive;
    Scribe scribe;
    std::optional<std::uint64_t> frameTick; // of the last frame
    std::size_t wavesBegun;
    std::vector<std::uint32_t> firedWaves;
    std::optional<WritingThread> thread;
};

Recorder::Recorder(const World& world, const Destination& destination, RecordingOptions options)
    : work_(std::make_unique<Work>(world, destination, options)) {
    Entry first = work_->entryFor(world, true, true);
    first.scenario = std::make_shared<const Scenario>(world.scenario());
    work_->start(first);
}

Recorder::Recorder(const Recording& parent, const World& world, const Destination& destination) {
    const std::uint64_t tick = world.tick();
    const auto* const path = std::get_if<std::filesystem::path>(&destination);
    if (std::error_code ignored; path != nullptr && equivalent(*path, parent.archive().path(), ignored)) {
        throw InputError(path->string() + ": cannot be written: it is also the recording to branch from");
    }
    if (!parent.isExact() || parent.fingerprintAt(tick) != world.fingerprint()) {
        throw InputError(parent.info().name + ": a branch must start from its exact state at tick " +
                         countText(tick));
    }
    work_ = std::make_unique<Work>(world, destination, parent.info().options);
    Archive& archive = *work_->archive;
    const bool fits = parent.archive().copyTo(archive, pastFor(parent, tick, boundOf(destination)),
                                              [&](double) { return work_->scribe.makeRoom(0); }) &&
                      work_->scribe.makeRoom(0);
    if (!fits) {
        work_ = std::move(Recorder(world, destination, parent.info().options).work_);
        return;
    }
    std::vector<Bookmark> bookmarks = parent.bookmarks();
    std::erase_if(bookmarks, [&](const Bookmark& bookmark) { return bookmark.tick > tick; });
    archive.setBookmarks(bookmarks);
    if (!parent.frameTicks({tick, tick}).empty()) {
        work_->frameTick = tick;
    }
    work_->start({.tick = tick,
                  .scenario = std::make_shared<const Scenario>(world.scenario()),
                  .mark = Mark{.kind = MarkKind::Branch, .text = textOfBranchFrom(parent)}});
}

Recorder::~Recorder() = default;

void Recorder::stepped(const World& world) {
    work_->add([&] {
        const RecordingOptions& options = work_->archive->info().options;
        Entry entry = work_->entryFor(world, world.tick() % options.ticksPerFrame == 0,
                                      world.tick() % options.ticksPerSnapshot == 0 ||
                                          work_->scribe.wish() != Scribe::Wish::None);
        entry.mark = work_->markOfNewWave(world);
        return entry;
    });
    if (isDueForPlots(world)) { // metrics are taken on one thread
        work_->thread->offerLull();
    }
}

void Recorder::applied(const World& world, const std::vector<Command>& commands) {
    if (commands.empty()) {
        return;
    }
    work_->add([&] {
        const bool renumbers = std::holds_alternative<SetSpecies>(commands[0]);
        Entry entry = work_->entryFor(world, renumbers || work_->frameTick == world.tick(),
                                      work_->scribe.wish() == Scribe::Wish::AtOnce);
        entry.commands = commands;
        if (!std::all_of(commands.begin(), commands.end(), isAction)) {
            entry.scenario = std::make_shared<const Scenario>(world.scenario());
            work_->markOfNewWave(world); // an edit may have taken a wave back
        }
        return entry;
    });
}

void Recorder::sampled(MetricSample sample) {
    work_->add([&] { return Entry{.tick = sample.tick, .sample = std::move(sample)}; });
}

void Recorder::setBookmarks(std::vector<Bookmark> bookmarks) {
    work_->add([&] { return Entry{.bookmarks = std::move(bookmarks)}; });
}

void Recorder::flush() {
    work_->thread->flush();
}

void Recorder::finish() {
    work_->thread->finish();
}

std::optional<std::string> Recorder::failure() const {
    return work_->thread->isOver() ? work_->thread->failure() : std::nullopt;
}

Recording Recorder::recording() const {
    return Recording(work_->archive);
}

} // namespace throng
