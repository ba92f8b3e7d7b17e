#include "growth.h"

#include "child_cost.h"
#include "growth_inputs.h"

#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <sstream>

namespace throng::bench {
namespace {

namespace fs = std::filesystem;

constexpr int tenfold = 10;
constexpr double aboutTenfold = 13; // sorting and the caches each add a little
constexpr int repeats = 2;
// Less than this, beyond the program's start, is lost in the noise and counts as this much.
constexpr Cost leastCost{.seconds = 0.005, .peakBytes = 1 << 20};

struct Job {
    const char* name;
    const char* arguments; // {} is the number of ticks
};

struct Axis {
    const char* name;
    void (*writeInputs)(int times);
    int usualTicks;
    bool ticksGrow;
    std::vector<Job> jobs; // in an order in which each finds its input
};

std::vector<Axis> allAxes() {
    const Job load{"loading", "run scene.json --ticks 0 --threads 1"};
    const Job check{"checking", "check scene.json"};
    const Job run{"running", "run scene.json --ticks {} --threads 1"};
    const Job record{"recording", "run scene.json --ticks {} --threads 1 --record a.throng"};
    const Job open{"opening", "replay a.throng --stored"};
    const Job verify{"verifying", "replay a.throng --verify --threads 1"};
    const Job tables{"exporting tables", "replay a.throng --stored --every {} --trajectories t.csv"};
    const Job game{"exporting to a game", "export scene.json --target json --ticks 1 -o game"};
    return {{"agents", writeCrowd, 30, false, {load, check, run, record, open, verify, tables, game}},
            {"walls",
             writeWalls,
             300,
             false,
             {{"importing a map", "import level.map --agents 0 -o out.json"},
              {"importing WKT", "import level.wkt --agents 0 -o out.json"},
              {"importing from Tiled", "import level.tmx --agents 0 -o out.json"},
              load,
              check,
              run,
              record,
              open,
              verify,
              game}},
            {"length",
             writePlay,
             1'800,
             true,
             {run,
              record,
              {"opening", "replay played.throng --stored"},
              {"checking", "check played.throng"},
              {"verifying", "replay played.throng --verify --threads 1"},
              {"exporting tables", "replay played.throng --stored --trajectories t.csv --metrics m.csv"},
              {"branching", "replay played.throng --from 1 --set walker.drag=1 --threads 1"}}}};
}

class ScratchFolder {
public:
    ScratchFolder(const Axis& axis, int times)
        : path_(fs::temp_directory_path() / fmt::format("throng-bench-{}-{}", getpid(), times)) {
        fs::create_directory(path_);
        costInChild([&] {
            fs::current_path(path_);
            axis.writeInputs(times);
            return true;
        });
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    // Lowers `least` to what the command line takes there.
    void measure(const std::string& arguments, Cost& least) const {
        std::vector<std::string> words{THRONG_PROGRAM};
        std::istringstream line(arguments);
        words.insert(words.end(), std::istream_iterator<std::string>(line), {});
        std::vector<char*> pointers(words.size() + 1);
        std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
        const Cost cost = costInChild([&] {
            fs::current_path(path_);
            return std::freopen("said", "w", stdout) != nullptr &&
                   std::freopen("said", "a", stderr) != nullptr && execv(pointers[0], pointers.data()) == 0;
        });
        least = {std::min(least.seconds, cost.seconds), std::min(least.peakBytes, cost.peakBytes)};
    }

private:
    fs::path path_;
};

void addTargets(const Axis& axis, std::vector<Target>& targets) {
    const ScratchFolder usualFolder(axis, 1);
    const ScratchFolder largeFolder(axis, tenfold);
    for (const Job& job : axis.jobs) {
        const auto argumentsAt = [&](int times) {
            return fmt::format(fmt::runtime(job.arguments), axis.usualTicks * (axis.ticksGrow ? times : 1));
        };
        Cost start{HUGE_VAL, HUGE_VAL};
        Cost usual = start;
        Cost large = start;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            usualFolder.measure("--version", start);
            usualFolder.measure(argumentsAt(1), usual);
            largeFolder.measure(argumentsAt(tenfold), large);
        }
        for (const auto& [name, part] : {std::pair{"time", &Cost::seconds}, {"memory", &Cost::peakBytes}}) {
            const double over = std::max(large.*part - start.*part, leastCost.*part);
            const double under = std::max(usual.*part - start.*part, leastCost.*part);
            targets.push_back({fmt::format("Growth at ten times the {}: {}, {}", axis.name, job.name, name),
                               over / under, Target::Sense::AtMost, aboutTenfold});
        }
    }
}

} // namespace

std::vector<Target> growthTargets() {
    std::vector<Target> targets;
    for (const Axis& axis : allAxes()) {
        addTargets(axis, targets);
    }
    return targets;
}

} // namespace throng::bench
