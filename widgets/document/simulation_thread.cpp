#include "widgets/document/simulation_thread.h"

#include "widgets/document/run/runs.h"

#include <utility>

namespace throng::studio {

using namespace std::chrono_literals;

// A seek that takes longer shows a stored frame meanwhile.
constexpr Duration unnoticedSeek = 120ms;
// A disk can fill up while the run is paused.
constexpr Duration betweenLooksAtAFile = 250ms;

SimulationThread::SimulationThread(Execution execution, std::function<void()> reportReady)
    : mailbox_(std::move(reportReady)), runs_(std::make_unique<Runs>(std::move(execution))),
      thread_([this] { run(); }) {}

SimulationThread::~SimulationThread() {
    mailbox_.close();
    thread_.join();
}

void SimulationThread::run() {
    while (!mailbox_.isClosed()) {
        const Mailbox::Batch batch = mailbox_.receive(nextDeadline());
        requestsTaken_ = batch.lastNumber;
        for (const request::Any& request : batch.requests) {
            attempt([&] { std::visit([this](const auto& kind) { serve(kind); }, request); });
            noteRestart();
        }
        attempt([&] { work(!batch.requests.empty()); });
    }
}

std::optional<SimulationThread::Clock::time_point> SimulationThread::nextDeadline() {
    if (isMoving()) {
        return hurryTo_ ? Clock::now() : pacer_.nextDue();
    }
    if (!runs_->isEmpty() && !runs_->shown().timeline().file.empty()) {
        return Clock::now() + betweenLooksAtAFile;
    }
    return std::nullopt;
}

// A failure, such as running out of memory, costs the world but not the document. The next edit or restart
// makes a new world.
void SimulationThread::attempt(const std::function<void()>& work) {
    try {
        if (!mailbox_.isClosed()) {
            work();
        }
    } catch (const std::exception& error) {
        runs_->giveUp();
        hurryTo_.reset();
        playback_.playing = playback_.playing && runs_->isEmpty();
        notices_.push_back(std::string("The run has stopped: ") + error.what());
        requestsServed_ = requestsTaken_;
        post(false);
    }
}

void SimulationThread::noteRestart() {
    if (runs_->takeRestart() && !runs_->isEmpty()) {
        restarted_ = true;
        hurryTo_.reset();
        storedWillDo_ = false;
        playback_.loop.reset();
        latestTick_ = runs_->shown().playhead();
        pacer_ = {};
        startPacer();
    }
}

void SimulationThread::work(bool wasAsked) {
    const bool wasMoving = isMoving();
    const bool ticked = wasMoving && playTick();
    std::ranges::move(runs_->takeNotices(), std::back_inserter(notices_));
    if (wasAsked || wasMoving != isMoving() || !notices_.empty() || (ticked && readerWantsFrame())) {
        publish();
    }
    // Last, so that the answer to an edit does not wait for the plots.
    if (ticked && isMoving()) {
        runs_->sampleIfDue();
    }
}

void SimulationThread::serve(const request::Restart& request) {
    runs_->start(request.staging, request.cause);
}

void SimulationThread::serve(const request::Open& request) {
    runs_->open(request.recording, request.path);
}

void SimulationThread::serve(const request::Follow& request) {
    if (runs_->isEmpty()) {
        runs_->start(request.after, {});
    } else if (settle()) {
        runs_->follow(request.before, request.after);
    }
}

void SimulationThread::serve(const request::Act& request) {
    if (settle()) {
        runs_->act(request.command);
    }
}

void SimulationThread::serve(const request::SetPlayback& request) {
    const bool wasPlaying = std::exchange(playback_, request).playing;
    if (wasPlaying && !request.playing) {
        hurryTo_.reset();
    }
    if (runs_->isEmpty()) {
        return;
    }
    const Run& run = runs_->shown();
    if (!wasPlaying && request.playing && run.isFile() && run.playhead() == run.range().last) {
        runs_->moveTo(0);
    }
    storedWillDo_ = storedWillDo_ && !request.playing;
    startPacer();
}

void SimulationThread::serve(request::Step request) {
    if (runs_->isEmpty()) {
        return;
    }
    hurryTo_.reset();
    storedWillDo_ = false;
    if (request == request::Step::Backwards) {
        runs_->stepBack();
    } else if (!runs_->shown().isExact() && !runs_->shown().isLive()) {
        runs_->moveTo(runs_->shown().nextStoredFrame());
    } else if (settle() && advance()) {
        runs_->sampleIfDue();
    }
}

void SimulationThread::serve(request::Seek request) {
    if (runs_->isEmpty()) {
        return;
    }
    const std::uint64_t present = runs_->shown().range().last;
    const std::uint64_t tick = request.tick.value_or(present);
    runs_->moveTo(tick);
    storedWillDo_ = !request.exactly;
    hurryTo_ = request.exactly && tick > present && runs_->shown().isLive() ? request.tick : std::nullopt;
}

void SimulationThread::serve(request::Fork request) {
    if (!settle()) {
        return;
    }
    switch (request) {
    case request::Fork::Branch:
        runs_->branch();
        break;
    case request::Fork::KeepBranch:
        runs_->keepBranch();
        break;
    case request::Fork::ReturnToOriginal:
        hurryTo_.reset();
        runs_->returnToOriginal();
        break;
    }
}

void SimulationThread::serve(const request::Record& request) {
    if (Present* present = runs_->isEmpty() ? nullptr : runs_->shown().present()) {
        if (request.path.empty()) {
            present->keeper().endFile();
        } else {
            present->keeper().startFile(present->world(), request.path);
            runs_->sampleIfDue();
        }
    }
}

void SimulationThread::serve(const request::SetBookmarks& request) {
    if (Present* present = runs_->isEmpty() ? nullptr : runs_->shown().present()) {
        present->keeper().setBookmarks(request.bookmarks);
    }
}

void SimulationThread::serve(const Watch& request) {
    watch_ = request;
}

bool SimulationThread::isMoving() const {
    return !runs_->isEmpty() && (playback_.playing || hurryTo_);
}

// False if there is no run, or no more need of one.
bool SimulationThread::settle() {
    storedWillDo_ = false;
    return !runs_->isEmpty() && runs_->settle(watch_, [this](double) { return !mailbox_.isClosed(); });
}

// A request may move the playhead again, and the work would then be for nothing.
bool SimulationThread::settleUnlessAsked(Clock::time_point deadline) {
    return runs_->settle(watch_, [&](double) {
        return !mailbox_.isClosed() && mailbox_.lastNumber() == requestsTaken_ && Clock::now() < deadline;
    });
}

void SimulationThread::startPacer() {
    pacer_.start(Clock::now(), runs_->shown().presentStaging().run->settings.tickRate, playback_.speed);
}

// False if none was due, or none is left.
bool SimulationThread::playTick() {
    if (!settleUnlessAsked() || !(hurryTo_ || pacer_.takeTick(Clock::now()))) {
        return false;
    }
    if (!hurryTo_ && isAtEndOfLoop()) {
        runs_->moveTo(playback_.loop->first);
        settleUnlessAsked();
        startPacer();
        return true;
    }
    if (!advance()) {
        playback_.playing = false;
        return false;
    }
    if (hurryTo_ && runs_->shown().playhead() >= *hurryTo_) {
        hurryTo_.reset();
        startPacer();
    }
    return true;
}

bool SimulationThread::isAtEndOfLoop() {
    if (!playback_.loop) {
        return false;
    }
    const Run& run = runs_->shown();
    const TickRange whole = run.range();
    const std::uint64_t last =
        run.isFile() ? std::min(playback_.loop->last, whole.last) : playback_.loop->last;
    return run.playhead() >= last && std::max(playback_.loop->first, whole.first) < last;
}

bool SimulationThread::advance() {
    if (!runs_->advance(watch_) || !settle()) {
        return false;
    }
    if (const std::optional<Duration> cost = runs_->shown().takeStepCost()) {
        pacer_.recordCost(*cost);
    }
    latestTick_ = runs_->shown().playhead();
    return true;
}

bool SimulationThread::readerWantsFrame() const {
    const Clock::time_point now = Clock::now();
    return !mailbox_.isReportUnread() &&
           now - lastPublished_ >= gapAfterFrame(frameCost_, hurryTo_ || pacer_.nextDue() <= now);
}

void SimulationThread::publish() {
    if (!runs_->isEmpty() && !storedWillDo_ && !settleUnlessAsked(Clock::now() + unnoticedSeek)) {
        post(true);
        if (!settleUnlessAsked()) {
            return;
        }
        startPacer();
    }
    requestsServed_ = requestsTaken_;
    post(!runs_->isEmpty());
}

void SimulationThread::post(bool withMoment) {
    Report report{
        .playing = playback_.playing, .hurrying = hurryTo_.has_value(), .requestsServed = requestsServed_};
    if (withMoment) {
        const Clock::time_point start = Clock::now();
        report.moment = runs_->capture(watch_, !isMoving(), pacer_.pace());
        frameCost_ = Clock::now() - start;
        latestTick_ = report.moment->timeline.playhead;
        report.restarted = std::exchange(restarted_, false);
    }
    std::ranges::move(runs_->takeNotices(), std::back_inserter(notices_));
    report.notices = std::exchange(notices_, {});
    lastPublished_ = Clock::now();
    mailbox_.post(std::move(report));
}

} // namespace throng::studio
