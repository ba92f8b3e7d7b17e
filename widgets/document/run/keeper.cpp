#include "widgets/document/run/keeper.h"

#include "model/wording.h"
#include "widgets/document/rewind_limits.h"

#include <cmath>
#include <utility>

namespace throng::studio {
namespace {

Keeping keepingOf(const World& world) {
    return keepingFor(std::max(world.agentCount(), crowdOf(world.scenario())));
}

// Close snapshots make a step back quick, where the crowd is small enough to afford them.
RecordingOptions optionsFor(Keeping keeping, float tickRate) {
    if (keeping == Keeping::Everything) {
        return {.ticksPerSnapshot = 120};
    }
    return {.ticksPerFrame = static_cast<std::uint64_t>(std::ceil(tickRate))};
}

} // namespace

Keeper::Keeper(const World& world, const Recording* parent) : keeping_(keepingOf(world)) {
    remember(world, parent);
}

void Keeper::remember(const World& world, const Recording* parent) {
    memory_.reset();
    remembered_.reset();
    flushed_ = false;
    if (keeping_ == Keeping::Nothing) {
        return;
    }
    const RewindMemory bound{rewindMegabytes << 20U};
    if (parent != nullptr) {
        memory_.emplace(*parent, world, bound);
    } else {
        memory_.emplace(world, bound, optionsFor(keeping_, world.scenario().settings.tickRate));
    }
    remembered_ = std::make_shared<const Recording>(memory_->recording());
}

// A thinned memory stays so when the crowd shrinks, because starting it anew costs the past.
void Keeper::fitMemoryTo(const World& world) {
    const Keeping wanted = keepingOf(world);
    if (wanted == keeping_ || (wanted < keeping_ && keeping_ != Keeping::Nothing)) {
        return;
    }
    if (memory_ && remembered_->range().first < world.tick()) {
        notices_.push_back(wanted == Keeping::Nothing
                               ? "Rewind is off for more than " + countText(mostAgentsToRewind) + " agents."
                               : "For more than " + countText(mostAgentsForEveryFrame) +
                                     " agents the rewind memory keeps fewer frames, so it has started anew.");
    }
    keeping_ = wanted;
    remember(world, nullptr);
}

template <typename Tell>
void Keeper::tellAll(const Tell& tell) {
    flushed_ = false;
    for (std::optional<Recorder>* recorder : {&memory_, &file_}) {
        if (*recorder) {
            tell(**recorder);
        }
    }
}

void Keeper::stepped(const World& world) {
    tellAll([&](Recorder& recorder) { recorder.stepped(world); });
    filed_.last = world.tick();
}

void Keeper::applied(const World& world, const std::vector<Command>& commands) {
    tellAll([&](Recorder& recorder) { recorder.applied(world, commands); });
    fitMemoryTo(world);
}

void Keeper::sampled(const MetricSample& sample) {
    tellAll([&](Recorder& recorder) { recorder.sampled(sample); });
}

void Keeper::startFile(const World& world, const std::filesystem::path& path) {
    endFile();
    try {
        file_.emplace(world, path);
        path_ = path;
        filed_ = {world.tick(), world.tick()};
    } catch (const InputError& error) {
        notices_.push_back(std::string("The recording could not start. ") + error.what());
    }
}

void Keeper::endFile(std::string_view cause) {
    if (!file_) {
        return;
    }
    file_->finish();
    if (const std::optional<std::string> failure = file_->failure()) {
        notices_.push_back(*failure + " The run goes on.");
    } else if (!cause.empty()) {
        notices_.push_back("The recording " + inQuotes(path_.filename().string()) + " ends at tick " +
                           countText(filed_.last) + ", because " + std::string(cause) + ".");
    }
    file_.reset();
    path_.clear();
}

void Keeper::setBookmarks(std::vector<Bookmark> bookmarks) {
    if (file_) {
        std::erase_if(bookmarks, [this](const Bookmark& bookmark) { return !filed_.holds(bookmark.tick); });
        file_->setBookmarks(std::move(bookmarks));
    }
}

void Keeper::flush() {
    if (memory_ && !std::exchange(flushed_, true)) {
        memory_->flush();
    }
}

void Keeper::describe(Timeline& timeline) const {
    timeline.keeping = memory_ ? keeping_ : Keeping::Nothing;
    timeline.file = path_;
    timeline.fileStart = filed_.first;
}

void Keeper::dropFailed() {
    if (file_ && file_->failure()) {
        endFile();
    }
    if (const std::optional<std::string> failure = memory_ ? memory_->failure() : std::nullopt) {
        notices_.push_back("Rewind is off until the next restart. " + *failure);
        memory_.reset();
        remembered_.reset();
    }
}

Warnings Keeper::takeNotices() {
    dropFailed();
    return std::exchange(notices_, {});
}

} // namespace throng::studio
