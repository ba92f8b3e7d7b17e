#include "widgets/document/run/run.h"

#include "widgets/document/rewind_limits.h"

#include <utility>

namespace throng::studio {
namespace {

std::string sentenceOf(const InputError& error) {
    const std::string text = error.what();
    return text.ends_with('.') ? text : text + ".";
}

} // namespace

Run::Run(const Staging& staging, const Execution& execution)
    : execution_(execution), present_(std::make_unique<Present>(World(*staging.run, execution), staging)) {
    log_.note(0, staging);
    sample();
}

Run::Run(const Recording& file, std::filesystem::path path, Execution execution)
    : execution_(std::move(execution)), file_(std::make_shared<const Recording>(file)),
      path_(std::move(path)), fileStart_(stage(file.scenarioAt(file.range().first))),
      playhead_(file.range().first), exact_(file.isExact()) {
    if (!exact_) {
        notices_.push_back(file.noteOnFrames());
    }
}

Run::Run(Run& parent, Run& original)
    : execution_(parent.execution_), log_(parent.log_), playhead_(parent.playhead_) {
    startPresent(parent);
    if (original.recording()) {
        present_->inherit(original.completeRecording(), &parent == &original ? nullptr : parent.present());
    }
}

void Run::startPresent(Run& parent) {
    parent.reachInPast({}, {});
    const Recording& past = parent.completeRecording();
    Staging staging = parent.isLive() ? parent.presentStaging()
                                      : parent.log_.restage(playhead_, past.scenarioAt(playhead_));
    present_ = std::make_unique<Present>(parent.past_->takeWorld(), std::move(staging), &past);
    parent.past_.reset();
}

void Run::outliveFile() {
    if (!present_ && exact_) {
        startPresent(*this);
    }
}

void Run::keepToFile() {
    if (file_ && present_) {
        past_.reset();
        present_.reset();
        moveTo(playhead_);
    }
}

const std::shared_ptr<const Recording>& Run::recording() const {
    return present_ ? present_->keeper().memory() : file_;
}

const Recording& Run::completeRecording() {
    if (present_) {
        present_->keeper().flush();
    }
    return *recording();
}

TickRange Run::range() const {
    if (!present_) {
        return file_->range();
    }
    const std::uint64_t last = present_->world().tick();
    return {recording() ? std::min(recording()->range().first, last) : last, last};
}

Timeline Run::timeline() const {
    Timeline timeline{.recording = recording(),
                      .range = range(),
                      .playhead = playhead_,
                      .isLive = isLive(),
                      .isExact = exact_ || isLive(),
                      .opened = path_};
    if (present_) {
        present_->keeper().describe(timeline);
    }
    return timeline;
}

void Run::moveTo(std::uint64_t tick) {
    // Once the memory has caught up its start stands still, and so stays within reach.
    if (present_ && tick < present_->world().tick()) {
        present_->keeper().flush();
    }
    const TickRange whole = range();
    playhead_ = std::clamp(tick, whole.first, whole.last);
}

void Run::stepBack() {
    const std::uint64_t first = range().first;
    const std::uint64_t before = std::max(playhead_, first + 1) - 1;
    moveTo(exact_ || !recording() ? before : completeRecording().frameAt(before).tick);
}

std::uint64_t Run::nextStoredFrame() {
    const std::vector<std::uint64_t> ticks = completeRecording().frameTicks(
        {playhead_ + 1, playhead_ + recording()->info().options.ticksPerFrame});
    return ticks.empty() ? range().last : ticks.front();
}

bool Run::advance(const Watch& watch) {
    if (isLive()) {
        past_.reset();
        stepCost_ = present_->step(watch, log_);
        samples_.noteLiveStep();
    } else if (!present_ && playhead_ >= range().last) {
        return false;
    }
    ++playhead_;
    return true;
}

bool Run::settle(const Watch& watch, const KeepGoing& keepGoing) {
    if (!recording()) {
        playhead_ = present_->world().tick();
    }
    if (world() != nullptr || !exact_) {
        return true;
    }
    try {
        return reachInPast(watch, keepGoing);
    } catch (const InputError& error) {
        exact_ = false;
        past_.reset();
        notices_.push_back(sentenceOf(error) + " Only its stored frames are shown from now on. " +
                           recording()->framePrecision());
        return true;
    }
}

bool Run::reachInPast(const Watch& watch, const KeepGoing& keepGoing) {
    const Recording& past = completeRecording();
    if (!past_) {
        past_ = std::make_unique<Past>(past, execution_);
    }
    const bool reached = past_->reach(playhead_, watch, keepGoing);
    stepCost_ = past_->stepCost();
    return reached;
}

const World* Run::world() const {
    if (isLive()) {
        return &present_->world();
    }
    return past_ && past_->isAt(playhead_) ? &past_->world() : nullptr;
}

void Run::follow(const Staging& before, const Staging& after) {
    past_.reset(); // a larger crowd may start the memory anew
    present_->follow(before, after, log_);
}

void Run::sampleIfDue() {
    if (const World* shown = world(); shown != nullptr && isDueForPlots(*shown)) {
        sample();
    }
}

void Run::sample() {
    const World* shown = world();
    if (shown == nullptr) {
        return;
    }
    Sample taken{.tick = playhead_, .time = shown->time(), .measurement = measureForPlots(*shown)};
    // Where somebody happens to pause must not weigh in a recording's means.
    if (isLive() && isDueForPlots(*shown)) {
        present_->keeper().sampled({taken.tick, taken.measurement});
    }
    samples_.add(std::move(taken));
}

void Run::loadSamples() {
    const Timeline now = timeline();
    log_.forgetBefore(now.range.first);
    const Scenario& scenario = *presentStaging().run;
    const std::optional<TickRange> wanted =
        samples_.moveTo(now, ticksBetweenSamples(scenario.settings.tickRate, crowdOf(scenario)));
    if (!wanted || !recording()) {
        return;
    }
    try {
        samples_.load(completeRecording(), *wanted);
    } catch (const InputError& error) {
        notices_.push_back(sentenceOf(error) + " The plots show only what is played.");
    }
}

Frame Run::capture(const Watch& watch, bool atRest) {
    if (atRest && present_) {
        present_->keeper().flush();
    }
    const World* shown = world();
    if (shown == nullptr) {
        StoredFrame stored = completeRecording().frameAt(playhead_);
        ScenarioPtr scenario = recording()->scenarioAt(stored.tick);
        return frameOf(std::move(stored), std::move(scenario));
    }
    Frame frame = frameOf(*shown, isLive() ? present_->staging().run : recording()->scenarioAt(playhead_));
    Observer& observer = isLive() ? present_->observer() : past_->observer();
    frame.insight = std::make_shared<const Insight>(
        observer.look(*shown, watch, atRest ? Observer::Freshness::Exact : Observer::Freshness::Lately));
    if (atRest) {
        frame.hash = shown->hash();
    }
    return frame;
}

Staging Run::stagingAt(const Frame& frame) {
    return isLive() ? present_->staging() : log_.restage(frame.tick, frame.scenario);
}

Warnings Run::takeNotices() {
    if (present_) {
        std::ranges::move(present_->takeNotices(), std::back_inserter(notices_));
    }
    return std::exchange(notices_, {});
}

} // namespace throng::studio
