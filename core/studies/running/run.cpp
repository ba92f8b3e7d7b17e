#include "studies/running/run.h"

#include "lab/metrics.h"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace throng {
namespace {

// Unlike the clock on the wall, it stands still while other programs have the core.
double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

void addSample(const World& world, bool bySpecies, std::vector<double>& sums) {
    const Measurement measurement = measure(world);
    const std::size_t groups = 1 + (bySpecies ? measurement.bySpecies.size() : 0);
    sums.resize(groups * metricColumns().size());
    auto sum = sums.begin();
    for (std::size_t group = 0; group < groups; ++group) {
        for (const MetricColumn& column : metricColumns()) {
            *sum++ += (group == 0 ? measurement.all : measurement.bySpecies[group - 1]).*column.value;
        }
    }
}

std::optional<RunResult> measureRun(const Study& study, World& world,
                                    const std::function<bool(std::uint64_t)>& goOn) {
    const auto advanceTo = [&](std::uint64_t tick) {
        while (world.tick() < tick && goOn(world.tick())) {
            world.step();
        }
        return world.tick() == tick;
    };
    if (!advanceTo(study.warmup)) {
        return std::nullopt;
    }
    RunResult result;
    const std::uint64_t interval = sampleInterval(study);
    const std::uint64_t samples = (study.ticks - study.warmup - 1) / interval + 1;
    for (std::uint64_t left = samples; left > 0; --left) {
        const double start = threadSeconds();
        if (!advanceTo(study.ticks - (left - 1) * interval)) {
            return std::nullopt;
        }
        result.tickSeconds += threadSeconds() - start;
        addSample(world, measuresSpecies(study), result.means);
    }
    result.tickSeconds /= static_cast<double>(study.ticks - study.warmup);
    for (double& mean : result.means) {
        mean /= static_cast<double>(samples);
        if (!std::isfinite(mean)) {
            throw InputError("a metric is not a finite number");
        }
    }
    const Warnings notices = world.takeNotices();
    result.notice = notices.empty() ? "" : notices.front();
    result.hash = world.hash();
    return result;
}

} // namespace

std::optional<RunResult> simulate(const Study& study, const RunRequest& request, InstructionSet widest,
                                  const std::function<bool(std::uint64_t)>& goOn) {
    std::optional<RunResult> result;
    try {
        Scenario scenario = scenarioAt(study, request.point);
        scenario.seed = request.seed;
        World world(std::move(scenario), {.widest = widest});
        result = measureRun(study, world, goOn);
    } catch (const std::bad_alloc&) {
        result = RunResult{.failure = "there is not enough memory for it"};
    } catch (const std::exception& error) {
        result = RunResult{.failure = error.what()};
    }
    if (result) {
        result->run = request.run;
    }
    return result;
}

std::string describe(const Study& study, const RunRequest& request) {
    std::string text;
    for (const std::string& assignment : assignmentsAt(study, request.point)) {
        text += assignment + ", ";
    }
    return text + "seed " + std::to_string(request.seed);
}

void RunWarnings::note(const RunRequest& request, const RunResult& result) {
    constexpr std::size_t mostFailures = 20;
    constexpr std::size_t mostNotices = 3;
    if (!warn_) {
        return;
    }
    if (result.failed() && ++failures_ <= mostFailures) {
        warn_("the run with " + describe(study_, request) + " failed: " + result.failure +
              (failures_ == mostFailures ? " (further failures are only counted)" : ""));
    }
    if (!result.notice.empty() && notices_.size() < mostNotices &&
        std::count(notices_.begin(), notices_.end(), result.notice) == 0) {
        notices_.push_back(result.notice);
        warn_("in the run with " + describe(study_, request) + ": " + result.notice);
    }
}

} // namespace throng
