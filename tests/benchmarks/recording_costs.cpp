#include "recording_costs.h"

#include "lab/execution.h"
#include "lab/recording/recorder.h"
#include "lab/recording/replay.h"

#include <fmt/core.h>

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <numeric>
#include <utility>

namespace throng::bench {
namespace {

namespace fs = std::filesystem;
using enum Target::Sense;

constexpr std::uint64_t ticksPerMinute = 3600;
constexpr std::uint64_t ticksPerSnapshot = RecordingOptions().ticksPerSnapshot;

struct ScratchFile {
    ScratchFile() = default;
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() { std::remove(path.c_str()); }

    const fs::path path = fs::temp_directory_path() / fmt::format("throng-bench-{}.throng", getpid());
};

class Stopwatch {
public:
    explicit Stopwatch(clockid_t clock) : clock_(clock) { lap(); }

    // Seconds since the last.
    double lap() {
        timespec now{};
        clock_gettime(clock_, &now);
        const double seconds = static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
        return seconds - std::exchange(last_, seconds);
    }

private:
    clockid_t clock_;
    double last_ = 0;
};

// As `throng run` does.
void runWithMetrics(World& world, std::uint64_t ticks, Recorder* recorder) {
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        world.step();
        if (recorder != nullptr) {
            recorder->stepped(world);
        }
        if (isDueForPlots(world)) {
            MetricSample sample{world.tick(), measure(world), true};
            if (recorder != nullptr) {
                recorder->sampled(std::move(sample));
            }
        }
    }
}

void finish(Recorder& recorder) {
    recorder.finish();
    if (const auto failure = recorder.failure()) {
        throw InputError(*failure);
    }
}

// Starting and closing the file count too.
double percentAdded(const std::string& state, int threads, clockid_t clock) {
    constexpr int repeats = 6;
    const ScratchFile file;
    const Execution execution = makeExecution(threads);
    std::array<double, 2> least{HUGE_VAL, HUGE_VAL};
    for (int turn = 0; turn < 2 * repeats; ++turn) {
        World world = World::restore(state, execution);
        Stopwatch watch(clock);
        if (turn % 2 == 0) {
            runWithMetrics(world, 2 * ticksPerSnapshot, nullptr);
        } else {
            Recorder recorder(world, file.path);
            runWithMetrics(world, 2 * ticksPerSnapshot, &recorder);
            finish(recorder);
        }
        least[turn % 2] = std::min(least[turn % 2], watch.lap());
    }
    return 100 * (least[1] / least[0] - 1);
}

double heapInUse() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

// Gives the memory that the world and the recorder hold in the last minute, over that in the first.
double recordFor(const std::string& state, int minutes, const fs::path& path) {
    const double others = heapInUse();
    World world = World::restore(state, makeExecution(2));
    Recorder recorder(world, path);
    std::vector<double> medians;
    for (int minute = 0; minute < minutes; ++minute) {
        std::array<double, 60> held{};
        for (double& bytes : held) {
            runWithMetrics(world, ticksPerMinute / held.size(), &recorder);
            bytes = heapInUse() - others;
        }
        std::sort(held.begin(), held.end());
        medians.push_back(held[held.size() / 2]);
    }
    finish(recorder);
    return medians.back() / medians.front();
}

// work(lap) does the same each time, and calls lap() between its parts. Gives the sum of their least times.
template <class Work>
double leastSeconds(const Work& work) {
    std::vector<double> least;
    for (int repeat = 0; repeat < 4; ++repeat) {
        Stopwatch watch(CLOCK_THREAD_CPUTIME_ID);
        std::size_t part = 0;
        work([&] {
            least.resize(std::max(least.size(), part + 1), HUGE_VAL);
            least[part] = std::min(least[part], watch.lap());
            ++part;
        });
    }
    return std::accumulate(least.begin(), least.end(), 0.0);
}

struct SeekCosts {
    double frame = 0;
    double exact = 0;
};

// In ticks of that same stretch, for the tick that is farthest from a snapshot and from a key frame. Each
// opens the file anew.
SeekCosts seekCostsAfter(const fs::path& path, std::uint64_t snapshot) {
    const std::uint64_t target = snapshot + ticksPerSnapshot - 1;
    const Execution execution = makeExecution(1);
    std::vector<double> ticks(ticksPerSnapshot - 1, HUGE_VAL);
    const double exact = leastSeconds([&](const auto& lap) {
        Replay replay(Recording(path), execution);
        replay.seek(target, [&](double) {
            lap();
            return true;
        });
        lap();

        // In turns with the seeks, so that both meet the same noise.
        replay.seek(snapshot);
        World world = replay.takeWorld();
        Stopwatch watch(CLOCK_THREAD_CPUTIME_ID);
        for (double& least : ticks) {
            world.step();
            least = std::min(least, watch.lap());
        }
    });
    const double frame = leastSeconds([&](const auto& lap) {
        Recording(path).frameAt(target);
        lap();
    });
    const double tick = std::accumulate(ticks.begin(), ticks.end(), 0.0) / static_cast<double>(ticks.size());
    return {frame / tick, exact / tick};
}

} // namespace

std::vector<Target> recordingTargets(const World& start, int minutes) {
    const std::string state = start.save();
    const ScratchFile file;
    const double onTwoCores = percentAdded(state, 2, CLOCK_MONOTONIC);
    const double inCpuTime = percentAdded(state, 1, CLOCK_PROCESS_CPUTIME_ID);
    const double growth = recordFor(state, minutes, file.path);

    const TickRange range = Recording(file.path).range();
    const std::uint64_t stretches = (range.last - range.first) / ticksPerSnapshot;
    constexpr std::uint64_t places = 5;
    SeekCosts worst;
    for (std::uint64_t place = 0; place < places; ++place) {
        const SeekCosts costs = seekCostsAfter(file.path, range.first + place * (stretches - 1) /
                                                                            (places - 1) * ticksPerSnapshot);
        worst = {std::max(worst.frame, costs.frame), std::max(worst.exact, costs.exact)};
    }
    return {
        {"Recording the city: MB a minute", static_cast<double>(fs::file_size(file.path)) / 1e6 / minutes,
         AtMost, 40},
        {"Per cent added to a run with metrics, on two threads", onTwoCores, AtMost, 15},
        {"The same on one thread, in CPU time", inCpuTime, AtMost, 15},
        {fmt::format("A stored frame anywhere in {} minutes, in ticks", minutes), worst.frame, AtMost, 30},
        {fmt::format("An exact state anywhere in {} minutes, in ticks", minutes), worst.exact, AtMost, 330},
        {fmt::format("Memory in minute {} of recording over that in the first", minutes), growth, AtMost,
         1.1}};
}

} // namespace throng::bench
