#include "peak_memory.h"
#include "timings.h"
#include "workloads.h"

#include "lab/execution.h"
#include "lab/metrics.h"

#include <fmt/core.h>

#include <cmath>
#include <thread>

namespace {

using namespace throng;
using namespace throng::bench;

constexpr const char* detour = "DetourCrowd, separation only, 10,000";
constexpr const char* grid = "Scalar grid, 10,000";
constexpr const char* tenThousand = "Throng, 10,000";
constexpr const char* hundredThousand = "Throng, 100,000";
constexpr const char* million = "Throng, 1,000,000";
constexpr const char* twoThreads = "Throng, 100,000, two threads";
constexpr const char* cityTick = "Throng, 5,000, city map with contact";
constexpr const char* cityEdit = "Throng, 5,000, city map, moving an obstacle";
constexpr const char* budgeted = "Throng, 100,000, 10% budget";

// Starts each repeat from the same saved state, `warmUp` ticks into the scenario.
Row throngRow(std::string name, Scenario scenario, int repeats, const Execution& execution, int warmUp = 0) {
    World world(std::move(scenario), makeExecution());
    for (int tick = 0; tick < warmUp; ++tick) {
        world.step();
    }
    world.apply({SetSpawns{}}); // the listed positions would only make each restore slow
    const auto prepare = [state = world.save(), execution]() -> Step {
        return [copy = std::make_shared<World>(World::restore(state, execution))] { copy->step(); };
    };
    return {std::move(name), world.agentCount(), repeats, prepare, measure(world).all.neighboursMean};
}

// Each step is what a drag in the editor costs the simulation, and no tick: the obstacle with the most
// corners moves on by 0.25 m, into the crowd.
Row editRow(std::string name, const Scenario& scenario) {
    const auto prepare = [scenario]() -> Step {
        return [world = std::make_shared<World>(scenario)] {
            Scenario edited = world->scenario();
            Obstacle& obstacle = *std::max_element(
                edited.arena.obstacles.begin(), edited.arena.obstacles.end(),
                [](const Obstacle& a, const Obstacle& b) { return a.polygon.size() < b.polygon.size(); });
            const auto shift = [](Ring& ring) {
                for (glm::vec2& corner : ring) {
                    corner.x += 0.25F;
                }
            };
            shift(obstacle.polygon);
            std::for_each(obstacle.holes.begin(), obstacle.holes.end(), shift);
            world->apply(changeBetween(world->scenario(), edited).commands);
        };
    };
    const World start(scenario);
    return {std::move(name), start.agentCount(), 10, prepare, measure(start).all.neighboursMean};
}

Row peerRow(std::string name, std::size_t agents, int repeats,
            const std::function<Step(const Scenario&)>& make) {
    const Scenario field = openField(agents);
    return {std::move(name), agents, repeats, [=] { return make(field); },
            measure(World(field)).all.neighboursMean};
}

std::vector<Row> allRows() {
    const Execution one = makeExecution(1);
    const auto withBudget = [](Scenario scenario) {
        scenario.settings.updateBudget = static_cast<int>(scenario.spawns[0].count / 10);
        return scenario;
    };
    std::vector<Row> rows{
        peerRow("DetourCrowd, avoidance and separation, 10,000", 10'000, 2,
                [](const Scenario& field) { return detourCrowd(field, true); }),
        peerRow(detour, 10'000, 5, [](const Scenario& field) { return detourCrowd(field, false); }),
        peerRow(grid, 10'000, 20, scalarGrid),
        peerRow("Scalar grid, 100,000", 100'000, 5, scalarGrid),
        throngRow("Throng, 1,000", openField(1'000), 20, one),
        throngRow(tenThousand, openField(10'000), 20, one),
    };
    for (const InstructionSet set : allInstructionSets) {
        if (set < std::min(one.widest, widestInstructionSet())) {
            rows.push_back(throngRow(fmt::format("{}, {} only", tenThousand, nameOf(set)), openField(10'000),
                                     10, {nullptr, set}));
        }
    }
    rows.push_back(throngRow(hundredThousand, openField(100'000), 10, one));
    rows.push_back(throngRow(twoThreads, openField(100'000), 10, makeExecution(2)));
    if (const unsigned cores = std::thread::hardware_concurrency(); cores > 2) {
        rows.push_back(throngRow(fmt::format("{}, {} threads", hundredThousand, cores), openField(100'000),
                                 10, makeExecution()));
    }
    rows.push_back(throngRow(budgeted, withBudget(openField(100'000)), 10, one));
    rows.push_back(throngRow("Throng, 100,000, after 30 s", openField(100'000), 3, one, 1800));
    rows.push_back(
        throngRow("Throng, 100,000, after 30 s, 10% budget", withBudget(openField(100'000)), 3, one, 1800));
    rows.push_back(throngRow(million, openField(1'000'000), 3, one));
    rows.push_back(throngRow("Throng, 10,000, hills", hillyField(10'000), 10, one));
    const std::optional<Scenario> city = cityMap(10'000);
    const std::optional<Scenario> editedCity = cityMap(5'000);
    if (city && editedCity) {
        rows.push_back(throngRow("Throng, 10,000, city map with contact", *city, 10, one, 600));
        rows.push_back(throngRow(cityTick, *editedCity, 10, one, 600));
        rows.push_back(editRow(cityEdit, *editedCity));
    } else {
        fmt::print("Skipping the city map: it is not in {}.\n", THRONG_DATA_DIR);
    }
    return rows;
}

struct Target {
    const char* name;
    double figure; // NaN if a filter left out one of its rows
    bool atLeast;
    double bound;
};

bool printTargets(const std::map<std::string, double>& costs, double bytesPerAgent) {
    const auto ratio = [&](const char* over, const char* under) {
        return costs.contains(over) && costs.contains(under) ? costs.at(over) / costs.at(under)
                                                             : std::nan("");
    };
    const Target targets[] = {
        {"Times faster than separation-only DetourCrowd", ratio(detour, tenThousand), true, 40},
        {"Times faster than the scalar grid", ratio(grid, tenThousand), true, 2},
        {"Cost per agent at 1,000,000 over that at 10,000", ratio(million, tenThousand), false, 2},
        {"Two threads over one, at 100,000", ratio(hundredThousand, twoThreads), true, 1.2},
        {"A tick with a 10% budget over a full one", ratio(budgeted, hundredThousand), false, 0.7},
        {"Peak bytes per agent at 1,000,000", bytesPerAgent, false, 400},
    };
    bool allHold = true;
    fmt::print("\n{:<50}{:>10}{:>10}\n", "Ratios within this run", "figure", "target");
    for (const auto& [name, figure, atLeast, bound] : targets) {
        if (!std::isnan(figure)) {
            const bool holds = atLeast ? figure >= bound : figure <= bound;
            fmt::print("{:<50}{:>10.2f}{:>10}  {}\n", name, figure,
                       fmt::format("{} {}", atLeast ? ">=" : "<=", bound), holds ? "holds" : "MISSED");
            allHold = allHold && holds;
        }
    }
    if (const double edit = ratio(cityEdit, cityTick); !std::isnan(edit)) {
        fmt::print("{:<50}{:>10.2f}\n", "Moving an obstacle of the city over a tick", edit);
    }
    return allHold;
}

} // namespace

int main(int argc, char** argv) try {
    const double bytesPerAgent = peakBytesPerAgent(1'000'000);
    fmt::print("Timing {} ticks of each row, interleaved, best of several; Throng uses {}. This takes about "
               "two minutes.\n",
               timedTicks, nameOf(std::min(makeExecution(1).widest, widestInstructionSet())));
    std::fflush(stdout);
    const std::vector<Row> rows = allRows();
    const std::map<std::string, double> costs = timeRows(rows, {argv, argv + argc});

    fmt::print("\n{:<50}{:>14}{:>12}\n", "Open field and one thread, unless stated", "ns/agent/tick",
               "neighbours");
    for (const Row& row : rows) {
        if (costs.contains(row.name)) {
            fmt::print("{:<50}{:>14.1f}{:>12.1f}\n", row.name, costs.at(row.name), row.neighbours);
        }
    }
    const bool allHold = printTargets(costs, bytesPerAgent);
    fmt::print("\nDetourCrowd does other work than Throng: it keeps agents on a navmesh, and looks at no "
               "more than 6\n"
               "neighbours. The scalar grid is the like-for-like baseline, though it runs three rules to "
               "Throng's five.\n");
    return allHold ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
