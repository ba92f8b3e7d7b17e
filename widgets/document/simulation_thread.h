#pragma once

#include "widgets/document/load_limits.h"
#include "widgets/document/mailbox.h"
#include "widgets/document/tick_pacer.h"

#include <thread>

namespace throng::studio {

class Runs;

// Serves a mailbox's requests on a thread of its own, and decides when the playhead moves. It never waits for
// its reader: one who is slow gets fewer frames of the same run.
class SimulationThread {
public:
    // `reportReady` is called on the simulation's thread.
    SimulationThread(Execution execution, std::function<void()> reportReady);
    ~SimulationThread(); // ends a file that is being recorded

    Mailbox& mailbox() { return mailbox_; }
    std::uint64_t latestTick() const { return latestTick_; }

private:
    using Clock = TickPacer::Clock;

    void run();
    std::optional<Clock::time_point> nextDeadline();
    void attempt(const std::function<void()>& work);
    void noteRestart();
    void work(bool wasAsked);

    void serve(const request::Restart& request);
    void serve(const request::Open& request);
    void serve(const request::Follow& request);
    void serve(const request::Act& request);
    void serve(const request::SetPlayback& request);
    void serve(request::Step request);
    void serve(request::Seek request);
    void serve(request::Fork request);
    void serve(const request::Record& request);
    void serve(const request::SetBookmarks& request);
    void serve(const Watch& request);

    bool isMoving() const;
    bool settle();
    bool settleUnlessAsked(Clock::time_point deadline = Clock::time_point::max());
    void startPacer();
    bool playTick();
    bool isAtEndOfLoop();
    bool advance();
    bool readerWantsFrame() const;
    void publish();
    void post(bool withMoment);

    Mailbox mailbox_;
    std::atomic<std::uint64_t> latestTick_ = 0;

    // The simulation's thread alone uses these.
    std::unique_ptr<Runs> runs_;
    request::SetPlayback playback_;
    std::optional<std::uint64_t> hurryTo_;
    bool storedWillDo_ = false;
    bool restarted_ = false; // since the last moment
    Watch watch_;
    TickPacer pacer_;
    Clock::time_point lastPublished_;
    Duration frameCost_{};
    Warnings notices_;
    std::uint64_t requestsTaken_ = 0;
    std::uint64_t requestsServed_ = 0;

    std::thread thread_; // last, so that it starts once the rest exists
};

} // namespace throng::studio
