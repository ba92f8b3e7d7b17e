#include "studies/running/threads.h"

#include "lab/execution.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace throng {
namespace {

struct alignas(64) TicksDone { // a cache line to itself, as it is written at every tick
    std::atomic<std::uint64_t> count = 0;
};

} // namespace

void runOnThreads(const Study& study, const RunQueue& queue, int jobs, const RunListener& listener) {
    const Execution machine = makeExecution();
    const std::size_t cores = machine.tasks ? machine.tasks->workerCount() : 1;
    std::vector<TicksDone> ticks(std::min<std::size_t>(jobs > 0 ? jobs : cores, queue.size));
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::condition_variable someEnded;
    std::vector<RunResult> ended;

    const auto work = [&](const std::stop_token& stop, TicksDone* done) {
        const auto goOn = [&](std::uint64_t tick) {
            done->count.store(tick, std::memory_order_relaxed);
            return !stop.stop_requested();
        };
        for (std::size_t place = next++; place < queue.size && !stop.stop_requested(); place = next++) {
            if (auto result = simulate(study, queue.at(place), machine.widest, goOn)) {
                const std::scoped_lock lock(mutex);
                done->count = 0;
                ended.push_back(std::move(*result));
                someEnded.notify_one();
            }
        }
    };
    std::size_t left = queue.size;
    const auto handOver = [&](std::chrono::milliseconds patience) {
        std::unique_lock lock(mutex);
        someEnded.wait_for(lock, patience, [&] { return !ended.empty(); });
        std::vector<RunResult> results = std::exchange(ended, {});
        double underWay = 0;
        for (const TicksDone& done : ticks) {
            underWay += static_cast<double>(done.count) / static_cast<double>(study.ticks);
        }
        lock.unlock();
        left -= results.size();
        for (RunResult& result : results) {
            listener.ended(std::move(result));
        }
        return underWay;
    };

    std::vector<std::jthread> threads; // last, so that an exception stops them before their data goes
    threads.reserve(ticks.size());
    for (TicksDone& done : ticks) {
        threads.emplace_back(work, &done);
    }
    while (left > 0 && listener.goOn(handOver(std::chrono::milliseconds(25)))) {
    }
    for (std::jthread& thread : threads) {
        thread.request_stop();
    }
    threads.clear();
    handOver({});
}

} // namespace throng
