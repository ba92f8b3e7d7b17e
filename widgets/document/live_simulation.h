#pragma once

#include "lab/insight/muting.h"
#include "widgets/document/document.h"
#include "widgets/document/simulation_thread.h"

#include <QObject>

namespace throng::studio {

// The run that follows a document, as the GUI's thread sees it. It starts paused.
class LiveSimulation : public QObject {
    Q_OBJECT

public:
    LiveSimulation(const Document& document, Execution execution);

    void setPlaying(bool playing);
    void setSpeed(double speed); // simulated seconds for each real one, or fullSpeed
    void step();                 // pauses first
    void restart();
    void act(Command command); // as the player: DrivePlayer or Shoot

    // What the frames' insight is to hold.
    void setWatch(const Watch& watch);
    const Watch& watch() const { return watch_; }
    // The run follows the document with these rules at 0. It lasts through restarts, until another is opened.
    void setMuting(Muting muting);
    const Muting& muting() const { return muting_; }

    bool isPlaying() const { return playback_.playing; }
    double speed() const { return playback_.speed; }

    const FramePtr& frame() const { return frame_; } // null until the first world is made
    const MetricHistory& history() const { return history_; }
    // Whether frame() shows the effect of every edit and call so far.
    bool isUpToDate() const { return requestsServed_ == requestsSent_; }
    // It may be ahead of frame().
    std::uint64_t latestTick() const { return thread_.latestTick(); }

signals:
    void playbackChanged();
    void mutingChanged();
    void restarted();
    void frameArrived();
    void historyChanged();
    void noticed(const QString& message);

private:
    void send(SimulationThread::Request request);
    void followEdit();
    ScenarioPtr scenarioToRun() const;
    void readReport();

    const Document& document_;
    SimulationThread::SetPlayback playback_;
    Watch watch_;
    Muting muting_;
    ScenarioPtr mutedIn_; // the scenario whose species muting_ names
    FramePtr frame_;
    MetricHistory history_;
    std::uint64_t requestsSent_ = 0;
    std::uint64_t requestsServed_ = 0;
    SimulationThread thread_;
};

} // namespace throng::studio
