#include "timings.h"

#include "workloads.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <stdexcept>

namespace throng::bench {
namespace {

class SilentReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context&) override { return true; }
    void ReportRuns(const std::vector<Run>&) override {}
};

} // namespace

std::map<std::string, double> timeRows(const std::vector<Row>& rows, std::vector<char*> arguments) {
    std::map<std::string, double> best;
    for (const Row& row : rows) {
        const auto repeat = [&](benchmark::State& state) {
            const Step step = row.prepare();
            const auto start = std::chrono::steady_clock::now();
            while (state.KeepRunning()) {
                step();
            }
            const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
            const double cost = taken.count() / timedTicks / static_cast<double>(row.agents);
            double& least = best.try_emplace(row.name, cost).first->second;
            least = std::min(least, cost);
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
        throw std::runtime_error("try --benchmark_filter=REGEX");
    }
    SilentReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    return best;
}

} // namespace throng::bench
