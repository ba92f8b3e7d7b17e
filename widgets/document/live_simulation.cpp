#include "widgets/document/live_simulation.h"

#include "widgets/document/simulation_thread.h"

#include <utility>

namespace throng::studio {

class DocumentLink {
public:
    ScenarioPtr toRun(const Document& document) const {
        return muting.empty() ? document.sharedScenario()
                              : std::make_shared<const Scenario>(muting.appliedTo(document.scenario()));
    }

    Muting muting;
    ScenarioPtr mutedIn;
};

LiveSimulation::LiveSimulation(Document& document, Execution execution)
    : document_(document),
      thread_(std::make_unique<SimulationThread>(
          std::move(execution),
          [this] { QMetaObject::invokeMethod(this, &LiveSimulation::readReport, Qt::QueuedConnection); })),
      link_(std::make_unique<DocumentLink>()) {
    connect(&document, &Document::replaced, this, [this] {
        link_->muting = {};
        restart();
        emit mutingChanged();
    });
    connect(&document, &Document::edited, this, [this] {
        if (muting().empty()) {
            lastMove_ = thread_->send(SimulationThread::Follow{document_.sharedScenario()});
        } else {
            link_->muting.follow(*link_->mutedIn, document_.scenario());
            setMuting(muting());
        }
    });
    restart();
}

LiveSimulation::~LiveSimulation() = default;

void LiveSimulation::sendPlayback() {
    lastMove_ = thread_->send(SimulationThread::SetPlayback{playing_, speed_});
    emit playbackChanged();
}

void LiveSimulation::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) != playing) {
        sendPlayback();
    }
}

void LiveSimulation::setSpeed(double speed) {
    if (std::exchange(speed_, speed) != speed) {
        sendPlayback();
    }
}

void LiveSimulation::step() {
    setPlaying(false);
    lastMove_ = thread_->send(SimulationThread::Step{});
}

void LiveSimulation::seek(std::uint64_t tick) {
    setPlaying(false);
    for (std::uint64_t reached = timeline_.playhead; reached < tick; ++reached) {
        step();
    }
}

void LiveSimulation::restart() {
    timeline_ = {};
    lastMove_ = thread_->send(SimulationThread::Restart{link_->toRun(document_)});
}

void LiveSimulation::act(Command command) {
    lastMove_ = thread_->send(SimulationThread::Act{std::move(command)});
}

void LiveSimulation::setWatch(const Watch& watch) {
    watch_ = watch;
    lastMove_ = thread_->send(watch_);
}

void LiveSimulation::setMuting(Muting muting) {
    link_->muting = std::move(muting);
    link_->mutedIn = document_.sharedScenario();
    lastMove_ = thread_->send(SimulationThread::Follow{link_->toRun(document_)});
    emit mutingChanged();
}

const Muting& LiveSimulation::muting() const {
    return link_->muting;
}

TickRange LiveSimulation::chosenOrWholeRange() const {
    return timeline_.range;
}

void LiveSimulation::keepBranch() {}

void LiveSimulation::returnToOriginal() {}

bool LiveSimulation::isUpToDate() const {
    return lastServed_ == lastMove_;
}

std::uint64_t LiveSimulation::latestTick() const {
    return thread_->latestTick();
}

void LiveSimulation::readReport() {
    const SimulationThread::Report report = thread_->takeReport();
    lastServed_ = std::max(lastServed_, report.requestsServed);
    if (report.restarted) {
        history_ = {};
        emit restarted();
    }
    for (const Sample& sample : report.history.samples()) {
        history_.add(sample);
    }
    if (report.frame) {
        frame_ = report.frame;
        timeline_ = {.range = {frame_->tick, frame_->tick}, .playhead = frame_->tick};
        emit frameArrived();
    }
    if (!report.history.samples().empty()) {
        emit historyChanged();
    }
    for (const std::string& notice : report.notices) {
        emit noticed(QString::fromStdString(notice));
    }
}

} // namespace throng::studio
