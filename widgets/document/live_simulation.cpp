#include "widgets/document/live_simulation.h"

#include <utility>

namespace throng::studio {

LiveSimulation::LiveSimulation(const Document& document, Execution execution)
    : document_(document), thread_(std::move(execution), [this] {
          QMetaObject::invokeMethod(this, &LiveSimulation::readReport, Qt::QueuedConnection);
      }) {
    connect(&document, &Document::replaced, this, [this] {
        muting_ = {};
        restart();
        emit mutingChanged();
    });
    connect(&document, &Document::edited, this, &LiveSimulation::followEdit);
    restart();
}

void LiveSimulation::setPlaying(bool playing) {
    if (std::exchange(playback_.playing, playing) != playing) {
        send(playback_);
        emit playbackChanged();
    }
}

void LiveSimulation::setSpeed(double speed) {
    if (std::exchange(playback_.speed, speed) != speed) {
        send(playback_);
        emit playbackChanged();
    }
}

void LiveSimulation::step() {
    setPlaying(false);
    send(SimulationThread::Step{});
}

void LiveSimulation::restart() {
    send(SimulationThread::Restart{scenarioToRun()});
}

void LiveSimulation::act(Command command) {
    send(SimulationThread::Act{std::move(command)});
}

void LiveSimulation::setWatch(const Watch& watch) {
    watch_ = watch;
    send(watch_);
}

void LiveSimulation::setMuting(Muting muting) {
    muting_ = std::move(muting);
    mutedIn_ = document_.sharedScenario();
    send(SimulationThread::Follow{scenarioToRun()});
    emit mutingChanged();
}

void LiveSimulation::followEdit() {
    if (muting_.empty()) {
        send(SimulationThread::Follow{document_.sharedScenario()});
    } else {
        muting_.follow(*mutedIn_, document_.scenario());
        setMuting(muting_);
    }
}

ScenarioPtr LiveSimulation::scenarioToRun() const {
    return muting_.empty() ? document_.sharedScenario()
                           : std::make_shared<const Scenario>(muting_.appliedTo(document_.scenario()));
}

void LiveSimulation::send(SimulationThread::Request request) {
    requestsSent_ = thread_.send(std::move(request));
}

void LiveSimulation::readReport() {
    const SimulationThread::Report report = thread_.takeReport();
    requestsServed_ = std::max(requestsServed_, report.requestsServed);
    if (report.restarted) {
        history_ = {};
        emit restarted();
    }
    for (const Sample& sample : report.history.samples()) {
        history_.add(sample);
    }
    if (report.frame) {
        frame_ = report.frame;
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
