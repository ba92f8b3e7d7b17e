#include "profiles.h"

#include "workloads.h"

#include "lab/execution.h"
#include "lab/insight/observer.h"
#include "lab/metrics.h"

#include <algorithm>
#include <chrono>
#include <ctime>

namespace throng::bench {
namespace {

constexpr int repeats = 3;

double cpuSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// run(world, seconds) fills in the time of each part.
template <class Run>
std::vector<double> leastTimes(const World& start, const Execution& execution, std::size_t parts,
                               const Run& run) {
    const std::string state = start.save();
    std::vector<double> least(parts, std::numeric_limits<double>::infinity());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        World world = World::restore(state, execution);
        std::vector<double> seconds(parts);
        run(world, seconds);
        std::transform(least.begin(), least.end(), seconds.begin(), least.begin(),
                       [](double a, double b) { return std::min(a, b); });
    }
    return least;
}

} // namespace

std::array<double, stageCount> splitByStage(const World& start) {
    using Clock = std::chrono::steady_clock;
    std::vector<double>* totals = nullptr;
    Clock::time_point last;
    Execution execution = makeExecution(1);
    execution.afterStage = [&](TickStage stage) {
        const Clock::time_point now = Clock::now();
        (*totals)[static_cast<std::size_t>(stage)] += std::chrono::duration<double>(now - last).count();
        last = now;
    };
    const std::vector<double> least =
        leastTimes(start, execution, stageCount, [&](World& world, std::vector<double>& seconds) {
            totals = &seconds;
            last = Clock::now();
            for (int tick = 0; tick < timedTicks; ++tick) {
                world.step();
            }
        });
    std::array<double, stageCount> split{};
    for (std::size_t stage = 0; stage < stageCount; ++stage) {
        split[stage] = 1e9 * least[stage] / timedTicks / static_cast<double>(start.agentCount());
    }
    return split;
}

double slowTickOverMedian(const World& start) {
    std::vector<double> ticks =
        leastTimes(start, makeExecution(1), 1200, [](World& world, std::vector<double>& seconds) {
            for (double& taken : seconds) {
                const double before = cpuSeconds();
                world.step();
                taken = cpuSeconds() - before;
            }
        });
    std::sort(ticks.begin(), ticks.end());
    return ticks[ticks.size() * 99 / 100] / ticks[ticks.size() / 2];
}

double shareOfPlots(const World& start) {
    const std::vector<double> least =
        leastTimes(start, makeExecution(1), 2, [](World& world, std::vector<double>& seconds) {
            Observer observer;
            for (int tick = 0; tick < 240; ++tick) {
                const double before = cpuSeconds();
                world.step();
                const double between = cpuSeconds();
                observer.afterTick(world, {});
                if (isDueForPlots(world)) {
                    measureForPlots(world);
                }
                seconds[0] += between - before;
                seconds[1] += cpuSeconds() - between;
            }
        });
    return least[1] / least[0];
}

} // namespace throng::bench
