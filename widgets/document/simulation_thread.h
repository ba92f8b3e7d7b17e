#pragma once

#include "lab/insight/watch.h"
#include "sim/world.h"
#include "widgets/document/frame.h"
#include "widgets/document/metric_history.h"
#include "widgets/document/tick_pacer.h"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <variant>
#include <vector>

namespace throng {
class Observer;
}

namespace throng::studio {

// Runs a world on a thread of its own. Requests go in, in order; reports come out. It never waits for its
// reader: one who is slow gets fewer frames of the same run.
class SimulationThread {
public:
    struct Restart {
        std::shared_ptr<const Scenario> scenario;
    };
    // Brings the running world to this scenario, by commands where that is possible.
    struct Follow {
        std::shared_ptr<const Scenario> scenario;
    };
    struct Step {};
    struct SetPlayback {
        bool playing = false;
        double speed = 1;
    };
    // What a person does as the player. It is ignored where there is none.
    struct Act {
        Command command;
    };
    using Request = std::variant<Restart, Follow, Step, SetPlayback, Act, Watch>;

    // All that has happened since the last report was taken.
    struct Report {
        FramePtr frame; // the newest, or null
        bool restarted = false;
        MetricHistory history;
        Warnings notices;
        std::uint64_t requestsServed = 0;
    };

    // `reportReady` is called on the simulation's thread, and not again until the report has been taken.
    SimulationThread(Execution execution, std::function<void()> reportReady);
    ~SimulationThread();

    // Returns the value that Report::requestsServed has once this request is served.
    std::uint64_t send(Request request);
    Report takeReport();
    std::uint64_t latestTick() const { return latestTick_; }

private:
    using Clock = TickPacer::Clock;

    void run();
    std::vector<Request> waitForWork();
    void attempt(const std::function<void()>& work);
    void serve(const Restart& request);
    void serve(const Follow& request);
    void serve(Step request);
    void serve(SetPlayback request);
    void serve(const Act& request);
    void serve(const Watch& request);
    void startPacer();
    void tick();
    void sampleIfDue();
    void sample();
    void post(const Warnings& notices);
    bool readerWantsFrame();
    FramePtr captureFrame();
    void publish();

    const Execution execution_;
    const std::function<void()> reportReady_;

    // The simulation's thread alone uses these.
    std::optional<World> world_;
    std::shared_ptr<const Scenario> scenario_;
    SetPlayback playback_;
    Watch watch_;
    std::unique_ptr<Observer> observer_; // made with the world
    TickPacer pacer_;
    Clock::time_point lastPublished_;
    Clock::duration frameCost_{};
    std::uint64_t requestsTaken_ = 0;

    std::mutex mutex_; // guards the members below
    std::condition_variable wake_;
    std::vector<Request> requests_;
    std::uint64_t requestsSent_ = 0;
    Report report_;
    bool reportAnnounced_ = false;

    std::atomic<bool> stopping_ = false;
    std::atomic<std::uint64_t> latestTick_ = 0;
    std::thread thread_; // last, so that it starts once the rest exists
};

} // namespace throng::studio
