#include "widgets/document/simulation_thread.h"

#include "lab/insight/observer.h"
#include "widgets/document/load_limits.h"

#include <utility>

namespace throng::studio {
namespace {

constexpr std::size_t mostUnreadNotices = 100;

} // namespace

SimulationThread::SimulationThread(Execution execution, std::function<void()> reportReady)
    : execution_(std::move(execution)), reportReady_(std::move(reportReady)), thread_([this] { run(); }) {}

SimulationThread::~SimulationThread() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

std::uint64_t SimulationThread::send(Request request) {
    const std::scoped_lock lock(mutex_);
    // Of several like requests in a row only the last matters, so a drag cannot build up a backlog.
    if (!requests_.empty() && requests_.back().index() == request.index() &&
        !std::holds_alternative<Step>(request) && !std::holds_alternative<Act>(request)) {
        requests_.pop_back();
    }
    requests_.push_back(std::move(request));
    wake_.notify_one();
    return ++requestsSent_;
}

SimulationThread::Report SimulationThread::takeReport() {
    const std::scoped_lock lock(mutex_);
    reportAnnounced_ = false;
    return std::exchange(report_, {});
}

void SimulationThread::run() {
    while (!stopping_) {
        const std::vector<Request> requests = waitForWork();
        for (const Request& request : requests) {
            attempt([&] { std::visit([this](const auto& kind) { serve(kind); }, request); });
        }
        attempt([&] {
            const bool ticking = world_ && playback_.playing && pacer_.takeTick(Clock::now());
            if (ticking) {
                tick();
            }
            if (!requests.empty() || (ticking && readerWantsFrame())) {
                publish();
            }
            // Last, so that the answer to an edit does not wait for the plots.
            if (ticking) {
                sampleIfDue();
            }
        });
    }
}

// A failure, such as running out of memory, costs the world but not the document. The next edit or restart
// makes a new world.
void SimulationThread::attempt(const std::function<void()>& work) {
    try {
        if (!stopping_) {
            work();
        }
    } catch (const std::exception& error) {
        world_.reset();
        post({std::string("The run has stopped: ") + error.what()});
        publish();
    }
}

std::vector<SimulationThread::Request> SimulationThread::waitForWork() {
    std::unique_lock lock(mutex_);
    const auto called = [this] { return stopping_ || !requests_.empty(); };
    if (world_ && playback_.playing) {
        wake_.wait_until(lock, pacer_.nextDue(), called);
    } else {
        wake_.wait(lock, called);
    }
    requestsTaken_ = requestsSent_;
    return std::exchange(requests_, {});
}

void SimulationThread::serve(const Restart& request) {
    world_ = World(*request.scenario, execution_);
    observer_ = std::make_unique<Observer>();
    scenario_ = request.scenario;
    latestTick_ = 0;
    pacer_ = {};
    {
        const std::scoped_lock lock(mutex_);
        report_ = {.restarted = true};
    }
    sample();
    startPacer();
}

void SimulationThread::serve(const Follow& request) {
    const ScenarioChange change =
        world_ ? changeBetween(*scenario_, *request.scenario) : ScenarioChange{.needsRestart = true};
    if (change.needsRestart) {
        serve(Restart{request.scenario});
        return;
    }
    world_->apply(change.commands);
    scenario_ = request.scenario;
}

void SimulationThread::serve(Step /*request*/) {
    if (world_) {
        tick();
        sampleIfDue();
    }
}

void SimulationThread::serve(SetPlayback request) {
    playback_ = request;
    startPacer();
}

void SimulationThread::serve(const Act& request) {
    if (world_ && world_->player()) {
        world_->apply({request.command});
    }
}

void SimulationThread::serve(const Watch& request) {
    watch_ = request;
}

void SimulationThread::startPacer() {
    if (world_) {
        pacer_.start(Clock::now(), scenario_->settings.tickRate, playback_.speed);
    }
}

void SimulationThread::tick() {
    const Clock::time_point start = Clock::now();
    world_->step();
    pacer_.recordCost(Clock::now() - start);
    latestTick_ = world_->tick();
    observer_->afterTick(*world_, watch_);
}

void SimulationThread::sampleIfDue() {
    if (isDueForPlots(*world_)) {
        sample();
    }
}

void SimulationThread::sample() {
    Sample taken{.tick = world_->tick(), .time = world_->time(), .measurement = measureForPlots(*world_)};
    const std::scoped_lock lock(mutex_);
    report_.history.add(std::move(taken));
}

void SimulationThread::post(const Warnings& notices) {
    const std::scoped_lock lock(mutex_);
    for (const std::string& notice : notices) {
        if (report_.notices.size() < mostUnreadNotices) {
            report_.notices.push_back(notice);
        }
    }
}

bool SimulationThread::readerWantsFrame() {
    const Clock::time_point now = Clock::now();
    const std::scoped_lock lock(mutex_);
    return !reportAnnounced_ && now - lastPublished_ >= gapAfterFrame(frameCost_, pacer_.nextDue() <= now);
}

FramePtr SimulationThread::captureFrame() {
    Frame frame{.scenario = scenario_,
                .tick = world_->tick(),
                .time = world_->time(),
                .density = measureDensity(*world_),
                .pace = pacer_.pace(),
                .player = world_->player(),
                .waves = world_->waves(),
                .firedWaves = world_->firedWaves()};
    const std::size_t count = world_->agentCount();
    frame.agents.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        const Agent& agent = frame.agents.emplace_back(world_->agent(index));
        frame.steered += agent.everSteered && agent.ticksSinceSteered == 0 ? 1 : 0;
    }
    frame.insight = std::make_shared<const Insight>(observer_->look(
        *world_, watch_, playback_.playing ? Observer::Freshness::Lately : Observer::Freshness::Exact));
    if (!playback_.playing) {
        frame.hash = world_->hash();
    }
    return std::make_shared<const Frame>(std::move(frame));
}

void SimulationThread::publish() {
    FramePtr frame;
    if (world_) {
        // At rest the plots describe the very state on show, also between two regular samples.
        if (!playback_.playing) {
            sample();
        }
        post(world_->takeNotices());
        const Clock::time_point start = Clock::now();
        frame = captureFrame();
        frameCost_ = Clock::now() - start;
    }
    lastPublished_ = Clock::now();

    std::unique_lock lock(mutex_);
    report_.frame.swap(frame);
    report_.requestsServed = requestsTaken_;
    const bool announced = std::exchange(reportAnnounced_, true);
    lock.unlock();
    if (!announced) {
        reportReady_();
    }
}

} // namespace throng::studio
