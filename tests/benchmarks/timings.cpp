#include "timings.h"

#include "workloads.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <limits>
#include <stdexcept>

namespace throng::bench {
namespace {

class SilentReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context&) override { return true; }
    void ReportRuns(const std::vector<Run>&) override {}
};

} // namespace

std::vector<Timing> timeRows(const std::vector<Row>& rows, std::vector<char*> arguments) {
    std::vector<Workload> workloads(rows.size());
    std::vector<Timing> timings(rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row& row = rows[index];
        const auto repeat = [&row, &workload = workloads[index],
                             &best = timings[index]](benchmark::State& state) {
            if (!workload.prepare) {
                workload = row.make();
                best = {row.name, workload.agents, workload.neighbours,
                        std::numeric_limits<double>::infinity()};
            }
            const Step step = workload.prepare();
            const auto start = std::chrono::steady_clock::now();
            while (state.KeepRunning()) {
                step();
            }
            const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
            best.nanoseconds =
                std::min(best.nanoseconds, taken.count() / timedTicks / static_cast<double>(best.agents));
        };
        benchmark::RegisterBenchmark(row.name.c_str(), repeat)
            ->Iterations(timedTicks)
            ->Repetitions(row.repeats);
    }

    std::string interleave = "--benchmark_enable_random_interleaving=true";
    arguments.insert(arguments.begin() + 1, interleave.data());
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
        throw std::runtime_error("try --json=FILE or --benchmark_filter=REGEX");
    }
    SilentReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    std::erase_if(timings, [](const Timing& timing) { return timing.name.empty(); });
    return timings;
}

} // namespace throng::bench
