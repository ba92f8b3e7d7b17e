#include "widgets/document/run/runs.h"

#include <utility>

namespace throng::studio {
namespace {

// At rest the plots describe the very state on show, also between two regular samples.
FramePtr captureWithSamples(Run& run, const Watch& watch, bool atRest, const Pace& pace) {
    run.loadSamples();
    if (atRest) {
        run.sample();
    }
    Frame frame = run.capture(watch, atRest);
    frame.pace = pace;
    return std::make_shared<const Frame>(std::move(frame));
}

} // namespace

bool letsGoOfThePlayer(const Command& command) {
    const auto* drive = std::get_if<DrivePlayer>(&command);
    return drive != nullptr && !drive->direction;
}

void Runs::start(const Staging& staging, std::string_view cause) {
    clear(cause);
    shown_ = std::make_unique<Run>(staging, execution_);
    restarted_ = true;
}

void Runs::open(const Recording& file, const std::filesystem::path& path) {
    clear("another was opened");
    shown_ = std::make_unique<Run>(file, path, execution_);
    restarted_ = true;
}

void Runs::giveUp() {
    if (shown_ && !shown_->isFile()) {
        clear("the run has stopped");
    }
}

void Runs::clear(std::string_view cause) {
    endFile(cause);
    shown_.reset();
    original_.reset();
}

void Runs::endFile(std::string_view cause) {
    if (Present* present = shown_ ? shown_->present() : nullptr) {
        present->keeper().endFile(cause);
        std::ranges::move(present->keeper().takeNotices(), std::back_inserter(notices_));
    }
}

void Runs::follow(const Staging& before, const Staging& after) {
    if (changeBetween(*before.run, *after.run).needsRestart) {
        start(after, "the change restarted the run");
        return;
    }
    comeToPresent();
    shown_->follow(before, after);
}

void Runs::act(const Command& command) {
    if (!letsGoOfThePlayer(command)) {
        comeToPresent();
    }
    if (Present* present = shown_->present()) {
        present->act(command);
    }
}

void Runs::comeToPresent() {
    if (shown_->isLive()) {
        return;
    }
    if (shown_->isExact()) {
        branch();
        return;
    }
    start(shown_->stagingAt(shown_->capture({}, false)), "the run restarted");
    notices_.emplace_back("Stored frames cannot be simulated on, so this is a new run with their settings.");
}

// A branch of a branch takes its place, so it is always the same original that is compared.
void Runs::branch() {
    if (!shown_->timeline().recording || !shown_->isExact()) {
        return;
    }
    auto branch = std::make_unique<Run>(*shown_, original_ ? *original_ : *shown_);
    endFile("the run branched");
    fork_ = original_ ? std::min(fork_, branch->playhead()) : branch->playhead();
    std::swap(shown_, branch);
    if (!original_) {
        original_ = std::move(branch);
        original_->resendSamples();
    }
}

void Runs::keepBranch() {
    original_.reset();
}

void Runs::returnToOriginal() {
    if (original_) {
        endFile("its branch was left");
        shown_ = std::move(original_);
        shown_->keepToFile();
        shown_->resendSamples();
    }
}

void Runs::moveTo(std::uint64_t tick) {
    shown_->moveTo(tick);
    alignOriginal();
}

void Runs::stepBack() {
    shown_->stepBack();
    alignOriginal();
}

void Runs::alignOriginal() {
    if (original_) {
        original_->moveTo(shown_->playhead());
    }
}

bool Runs::advance(const Watch& watch) {
    if (!shown_->advance(watch)) {
        return false;
    }
    if (original_ && original_->playhead() < shown_->playhead() && !original_->advance(watch)) {
        original_->settle(watch, {});
        original_->outliveFile();
        original_->advance(watch);
    }
    return true;
}

bool Runs::settle(const Watch& watch, const KeepGoing& keepGoing) {
    return shown_->settle(watch, keepGoing) && (!original_ || original_->settle(watch, keepGoing));
}

void Runs::sampleIfDue() {
    shown_->sampleIfDue();
    if (original_) {
        original_->sampleIfDue();
    }
}

Moment Runs::capture(const Watch& watch, bool atRest, const Pace& pace) {
    Moment moment{.frame = captureWithSamples(*shown_, watch, atRest, pace)};
    moment.timeline = shown_->timeline();
    moment.stagings.present = shown_->presentStaging();
    if (!shown_->isLive()) {
        moment.stagings.past = shown_->stagingAt(*moment.frame);
    }
    if (original_) {
        moment.originalFrame = captureWithSamples(*original_, watch, atRest, pace);
        moment.timeline.original = {original_->timeline().recording, original_->range(), fork_};
        moment.originalSamples = original_->takeSamples();
    }
    moment.samples = shown_->takeSamples();
    return moment;
}

Warnings Runs::takeNotices() {
    if (shown_) {
        std::ranges::move(shown_->takeNotices(), std::back_inserter(notices_));
    }
    if (original_) {
        original_->takeNotices(); // they would pass for the branch's
    }
    return std::exchange(notices_, {});
}

} // namespace throng::studio
