#include "rows.h"

#include "city.h"
#include "workloads.h"

#include "lab/execution.h"
#include "lab/metrics.h"

#include <fmt/core.h>

#include <thread>

namespace throng::bench {
namespace {

// Each repeat starts from the same saved state.
Row throngRow(std::string name, int repeats, const std::function<const World&()>& start,
              const Execution& execution = makeExecution(1)) {
    return {std::move(name), repeats,
            [=]() -> Workload {
                const World& world = start();
                return {world.agentCount(), measure(world).all.neighboursMean,
                        [state = world.save(), execution]() -> Step {
                            return [copy = std::make_shared<World>(World::restore(state, execution))] {
                                copy->step();
                            };
                        }};
            },
            start};
}

Row peerRow(std::string name, int repeats, std::size_t agents,
            const std::function<Step(const Scenario&)>& make) {
    return {std::move(name), repeats, [=]() -> Workload {
                const Scenario field = openField(agents);
                return {agents, measure(World(field)).all.neighboursMean, [=] { return make(field); }};
            }};
}

// What a drag in the editor costs the simulation: the obstacle with the most corners moves on by 0.25 m, into
// the crowd.
void dragObstacle(World& world) {
    Scenario edited = world.scenario();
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
    world.apply(changeBetween(world.scenario(), edited).commands);
}

Workload draggingInTheCity() {
    const Scenario scenario = city(10'000);
    const World start(scenario);
    return {start.agentCount(), measure(start).all.neighboursMean, [scenario]() -> Step {
                return [world = std::make_shared<World>(scenario)] { dragObstacle(*world); };
            }};
}

Scenario withTenthSteered(Scenario scenario) {
    scenario.settings.updateBudget = static_cast<int>(scenario.spawns[0].count / 10);
    return scenario;
}

} // namespace

std::vector<Row> allRows() {
    // A scene is made only if a row that needs it is run, and then once.
    const auto scene = [](std::function<Scenario()> make, int warmUp = 0) {
        return [make = std::move(make), warmUp,
                world = std::make_shared<std::optional<World>>()]() -> const World& {
            return *world ? **world : world->emplace(warmedUp(make(), warmUp));
        };
    };
    const auto field = [&](std::size_t agents, int warmUp = 0) {
        return scene([=] { return openField(agents); }, warmUp);
    };
    const auto budgetedField = [&](std::size_t agents, int warmUp = 0) {
        return scene([=] { return withTenthSteered(openField(agents)); }, warmUp);
    };
    const auto smallCity = scene([] { return city(10'000); }, cityWarmUp);
    const auto largeCity = scene([] { return city(100'000, 3); }, cityWarmUp);
    const auto largeField = field(100'000);

    std::vector<Row> rows{
        peerRow("DetourCrowd, avoidance and separation, 10,000", 2, 10'000,
                [](const Scenario& open) { return detourCrowd(open, true); }),
        peerRow(row::detour, 4, 10'000, [](const Scenario& open) { return detourCrowd(open, false); }),
        peerRow(row::grid, 20, 10'000, scalarGrid),
        peerRow(row::largeGrid, 6, 100'000, scalarGrid),
        throngRow("Open field, 1,000", 20, field(1'000)),
        throngRow(row::tenThousand, 20, field(10'000)),
        throngRow(row::hundredThousand, 12, largeField),
        throngRow(row::twoThreads, 12, largeField, makeExecution(2)),
        throngRow(row::budgeted, 12, budgetedField(100'000)),
        throngRow("Open field, 100,000, after 30 s", 3, field(100'000, 1800)),
        throngRow("Open field, 100,000, after 30 s, 10% budget", 3, budgetedField(100'000, 1800)),
        throngRow(row::million, 3, field(1'000'000)),
        throngRow("Open field, 1,000,000, 10% budget, two threads", 3, budgetedField(1'000'000),
                  makeExecution(2)),
        throngRow(row::city, 20, smallCity),
        throngRow(row::cityOnTwo, 10, smallCity, makeExecution(2)),
        throngRow(row::largeCity, 6, largeCity),
        throngRow("Large city, 100,000, two threads", 6, largeCity, makeExecution(2)),
        {"City, 10,000, moving an obstacle, no tick", 3, draggingInTheCity},
        throngRow(row::crush, 10, scene([] { return crush(20'000); }, crushWarmUp)),
        throngRow(row::fish, 6, scene([] { return school(100'000); })),
        throngRow("Vicsek, 100,000", 6, scene([] { return particles(Model::Vicsek, 100'000); })),
        throngRow("Couzin, 100,000", 6, scene([] { return particles(Model::Couzin, 100'000); })),
        throngRow(row::hills, 10, scene([] { return hillyField(10'000); })),
        throngRow("20 km across, 100", 20, scene([] { return wilderness(100); })),
    };
    for (const InstructionSet set : allInstructionSets) {
        if (set < std::min(makeExecution(1).widest, widestInstructionSet())) {
            rows.push_back(throngRow(fmt::format("{}, {} only", row::tenThousand, nameOf(set)), 5,
                                     field(10'000), {nullptr, set}));
        }
    }
    if (const unsigned cores = std::thread::hardware_concurrency(); cores > 2) {
        rows.push_back(throngRow(fmt::format("{}, {} threads", row::hundredThousand, cores), 12, largeField,
                                 makeExecution()));
        rows.push_back(
            throngRow(fmt::format("{}, {} threads", row::largeCity, cores), 6, largeCity, makeExecution()));
    }
    return rows;
}

} // namespace throng::bench
