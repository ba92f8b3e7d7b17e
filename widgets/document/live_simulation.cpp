#include "widgets/document/live_simulation.h"

#include "widgets/document/document_link.h"
#include "widgets/document/run/runs.h"
#include "widgets/document/simulation_thread.h"

#include <QFileInfo>

#include <utility>

namespace throng::studio {
namespace {

constexpr std::chrono::milliseconds restOfTheMouse(150);

std::optional<std::uint64_t> forkOf(const Timeline& timeline) {
    return timeline.original ? std::optional(timeline.original->fork) : std::nullopt;
}

} // namespace

LiveSimulation::LiveSimulation(Document& document, Execution execution)
    : document_(document),
      thread_(std::make_unique<SimulationThread>(
          std::move(execution),
          [this] { QMetaObject::invokeMethod(this, &LiveSimulation::readReport, Qt::QueuedConnection); })),
      link_(std::make_unique<DocumentLink>(document, thread_->mailbox())) {
    rest_.setSingleShot(true);
    rest_.setInterval(restOfTheMouse);
    connect(&rest_, &QTimer::timeout, this, [this] { movePlayhead(playhead(), true); });
    connect(link_.get(), &DocumentLink::mutingChanged, this, &LiveSimulation::mutingChanged);
    connect(&document, &Document::replaced, &rest_, &QTimer::stop);
    connect(&document, &Document::presentWanted, this, [this] {
        if (timeline_.opened.empty()) {
            goToPresent();
        }
    });
    connect(&document, &Document::pastNotSaved, this, [this] {
        emit noticed(tr("The file has the settings of %1, not those at the playhead. To save these, choose "
                        "Timeline → Branch Here first.")
                         .arg(timeline_.opened.empty() ? tr("the present") : tr("the recording's start")));
    });
}

LiveSimulation::~LiveSimulation() = default;

void LiveSimulation::setPlaying(bool playing) {
    if (playing && rest_.isActive()) {
        movePlayhead(playhead(), true);
    }
    if (std::exchange(playing_, playing) != playing) {
        sendPlayback();
    }
}

void LiveSimulation::setSpeed(double speed) {
    if (std::exchange(speed_, speed) != speed) {
        sendPlayback();
    }
}

void LiveSimulation::sendPlayback() {
    lastPlayback_ = thread_->mailbox().send(
        request::SetPlayback{playing_, speed_, looping_ ? chosenRange_ : std::nullopt});
    emit playbackChanged();
}

void LiveSimulation::restart() {
    rest_.stop();
    if (timeline_.opened.empty()) {
        link_->restart();
    } else {
        movePlayhead(timeline_.range.first, true);
    }
}

void LiveSimulation::act(Command command) {
    if (letsGoOfThePlayer(command)) {
        thread_->mailbox().send(request::Act{std::move(command)});
        return;
    }
    // Each round would otherwise start another branch.
    setLooping(false);
    link_->change(request::Act{std::move(command)});
}

void LiveSimulation::setWatch(const Watch& watch) {
    watch_ = watch;
    thread_->mailbox().send(watch_);
}

void LiveSimulation::setMuting(Muting muting) {
    link_->setMuting(std::move(muting));
}

const Muting& LiveSimulation::muting() const {
    return link_->muting();
}

void LiveSimulation::step() {
    rest_.stop();
    setPlaying(false);
    thread_->mailbox().send(request::Step::Forwards);
}

void LiveSimulation::stepBack() {
    prepareToMove();
    thread_->mailbox().send(request::Step::Backwards);
}

void LiveSimulation::seek(std::uint64_t tick) {
    prepareToMove();
    movePlayhead(tick, true);
}

void LiveSimulation::scrub(std::uint64_t tick) {
    prepareToMove();
    movePlayhead(tick, false);
    rest_.start();
}

void LiveSimulation::goToPresent() {
    prepareToMove();
    if (timeline_.opened.empty()) {
        link_->expectPresent();
    }
    destination_.reset();
    link_->send(request::Seek{});
}

void LiveSimulation::prepareToMove() {
    rest_.stop();
    document_.interruptGesture();
    setPlaying(false);
}

void LiveSimulation::movePlayhead(std::uint64_t tick, bool exactly) {
    rest_.stop();
    destination_ = tick;
    lastMove_ = thread_->mailbox().send(request::Seek{tick, exactly});
    emit timelineChanged();
}

void LiveSimulation::chooseRange(std::optional<TickRange> range) {
    if (std::exchange(chosenRange_, range) != range) {
        looping_ = looping_ && range;
        sendPlayback();
    }
}

TickRange LiveSimulation::chosenOrWholeRange() const {
    const TickRange& whole = timeline_.range;
    const TickRange wanted = chosenRange_.value_or(whole);
    return {std::clamp(wanted.first, whole.first, whole.last),
            std::clamp(wanted.last, whole.first, whole.last)};
}

void LiveSimulation::setLooping(bool looping) {
    if (std::exchange(looping_, looping) == looping) {
        return;
    }
    if (looping && !chosenRange_) {
        chosenRange_ = timeline_.range;
    }
    sendPlayback();
}

void LiveSimulation::showBookmarks(std::vector<Bookmark> bookmarks) {
    bookmarks_ = std::move(bookmarks);
    thread_->mailbox().send(request::SetBookmarks{bookmarks_});
    emit bookmarksChanged();
}

void LiveSimulation::setBookmarks(std::vector<Bookmark> bookmarks) {
    std::ranges::stable_sort(bookmarks, {}, &Bookmark::tick);
    showBookmarks(std::move(bookmarks));
    if (timeline_.opened.empty()) {
        return;
    }
    try {
        saveBookmarks(timeline_.opened, bookmarks_);
    } catch (const InputError& error) {
        emit noticed(tr("The bookmarks are not in the file; File → Save Recording As keeps them. %1")
                         .arg(QString::fromUtf8(error.what())));
    }
}

void LiveSimulation::openRecording(const QString& path) {
    const std::filesystem::path absolute = QFileInfo(path).absoluteFilePath().toStdU16String();
    const Recording recording(absolute);
    // Damage to what is shown first refuses the file while the open document is still there.
    recording.frameAt(recording.range().first);
    recording.bookmarks();
    link_->open(recording, absolute);
    setPlaying(true);
}

void LiveSimulation::startRecording(const QString& path) {
    thread_->mailbox().send(request::Record{QFileInfo(path).absoluteFilePath().toStdU16String()});
    thread_->mailbox().send(request::SetBookmarks{bookmarks_});
}

void LiveSimulation::stopRecording() {
    thread_->mailbox().send(request::Record{});
}

void LiveSimulation::branch() {
    document_.interruptGesture();
    link_->change(request::Fork::Branch);
}

void LiveSimulation::keepBranch() {
    thread_->mailbox().send(request::Fork::KeepBranch);
}

void LiveSimulation::returnToOriginal() {
    document_.interruptGesture();
    link_->returnToOriginal();
    if (isComparing()) {
        showBookmarks(originalBookmarks_);
    }
}

bool LiveSimulation::isUpToDate() const {
    return lastServed_ == thread_->mailbox().lastNumber() && !hurrying_ && !rest_.isActive();
}

std::uint64_t LiveSimulation::latestTick() const {
    return thread_->latestTick();
}

void LiveSimulation::forgetMarks() {
    chooseRange(std::nullopt);
    bookmarks_.clear();
    if (!timeline_.opened.empty()) {
        try {
            bookmarks_ = timeline_.recording->bookmarks();
        } catch (const InputError& error) {
            emit noticed(QString::fromUtf8(error.what()));
        }
    }
    emit bookmarksChanged();
}

void LiveSimulation::readReport() {
    Report report = thread_->mailbox().takeReport();
    lastServed_ = report.requestsServed;
    hurrying_ = report.hurrying;
    if (lastServed_ >= lastMove_ && !hurrying_ && !rest_.isActive()) {
        destination_.reset();
    }
    if (lastServed_ >= lastPlayback_ && std::exchange(playing_, report.playing) != report.playing) {
        emit playbackChanged();
    }
    if (report.moment) {
        useMoment(*report.moment, report.restarted);
    }
    for (const std::string& notice : report.notices) {
        emit noticed(QString::fromStdString(notice));
    }
}

// Every member is renewed before the first signal, so that no listener sees a mixture.
void LiveSimulation::useMoment(const Moment& moment, bool isNewRun) {
    if (!isComparing() && moment.timeline.original) {
        originalBookmarks_ = bookmarks_;
    }
    const bool forkChanged = forkOf(std::exchange(timeline_, moment.timeline)) != forkOf(moment.timeline);
    frame_ = moment.frame;
    originalFrame_ = moment.originalFrame;
    moment.samples.addTo(history_);
    moment.originalSamples.addTo(originalHistory_);
    if (!isComparing()) {
        originalHistory_ = {};
    }
    link_->hear(moment.stagings, lastServed_);

    if (isNewRun) {
        forgetMarks();
        emit restarted();
    }
    if (forkChanged) {
        emit comparisonChanged();
    }
    emit frameArrived();
    emit timelineChanged();
    if (forkChanged || !moment.samples.isEmpty() || !moment.originalSamples.isEmpty()) {
        emit historyChanged();
    }
}

} // namespace throng::studio
