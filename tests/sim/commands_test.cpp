#include "model/parameter.h"
#include "model/population.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

namespace {

Scenario yard() {
    Scenario scenario = field(30, 20);
    addObstacle(scenario, box(12, 5, 14, 15));
    addCrowd(scenario, 400);
    return scenario;
}

// With ground and company among which every parameter matters.
Scenario hillyYard() {
    Scenario scenario = yard();
    addHill(scenario, {22, 10}, 5, 2.5F);
    addPlatform(scenario, box(2, 2, 8, 8), 0.3F);
    addPlatform(scenario, box(2, 14, 10, 14.5F), 1.2F);
    scenario.species[0].behaviour.acceleration = 10;
    scenario.species.insert(scenario.species.end(),
                            {{"brute", Behaviour(Model::Leader)}, {"prey", Behaviour()}});
    scenario.relations = {{0, Attitude::Flees, 1}, {0, Attitude::Hunts, 2}};
    addCrowd(scenario, 1, {}, 1);
    addCrowd(scenario, 1, {}, 2);
    addPlayer(scenario, {16, 2}, {{16, 18}});
    return scenario;
}

std::vector<std::uint32_t> idsOf(const World& world, std::uint32_t species) {
    std::vector<std::uint32_t> ids;
    for (const Agent& agent : world.agentsById()) {
        if (agent.species == species) {
            ids.push_back(agent.id);
        }
    }
    return ids;
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void everyParameterActsOnTheNextTick() {
        World start(hillyYard());
        run(start, 200);
        const std::string state = start.save();
        start.step();
        for (const Parameter& parameter : parametersOf(Model::Horde)) {
            World world = World::restore(state);
            const bool canBeHalved = parameter.type() == ParameterType::Number && parameter.initial != 0;
            const double value = canBeHalved ? parameter.initial / 2 : 1 - parameter.initial;
            world.apply({SetParameter{0, std::string(parameter.key), value}});
            THRONG_VERIFY_NEAR(valueOf(world.scenario().species[0].behaviour, parameter), value, 1e-6);
            world.step();
            QVERIFY2(world.hash() != start.hash(), parameter.key.data());
        }
        World world = World::restore(state);
        world.apply({SetSetting{"update_budget", 33}});
        world.step();
        QCOMPARE(measure(world).all.steered, 33.0);
    }

    void anyValueAtItsLimitKeepsTheRunFinite() {
        for (const Parameter& parameter : parametersOf(Model::Horde)) {
            for (const double value : {parameter.allowed.min, parameter.allowed.max}) {
                for (const Scenario& scenario : {yard(), hillyYard()}) {
                    World world(scenario);
                    world.apply({SetParameter{0, std::string(parameter.key), value}});
                    run(world, 10);
                    QVERIFY2(leastClearance(world) >= 0, parameter.key.data());
                }
            }
        }
    }

    void theHighestIdsLeaveAndNoIdIsReused() {
        Scenario scenario = field(30, 20);
        scenario.species.push_back({"other", Behaviour()});
        addCrowd(scenario, 4, box(0, 0, 5, 5));
        addCrowd(scenario, 2, {}, 1);
        World world(scenario);
        world.apply({SetPopulation{0, 2}});
        QCOMPARE(idsOf(world, 0), (std::vector<std::uint32_t>{0, 1}));
        world.apply({SetPopulation{0, 4}});
        QCOMPARE(idsOf(world, 0), (std::vector<std::uint32_t>{0, 1, 6, 7}));
        QCOMPARE(idsOf(world, 1), (std::vector<std::uint32_t>{4, 5}));
        QVERIFY(world.agentsById().back().position.x < 5 && world.agentsById().back().position.y < 5);
        world.apply({SetPopulation{0, 0}, SetPopulation{1, 0}});
        world.step();
        QCOMPARE(world.agentCount(), 0U);
    }

    void thePopulationCommandLeavesRoomForWaves() {
        Scenario scenario = yard();
        addCrowd(scenario, 50);
        scenario.spawns.back().time = 0.05F;
        World world(scenario);
        run(world, 10);
        world.apply({SetPopulation{0, 420}});
        QCOMPARE(world.agentCount(), 470U);
    }

    void obstaclesComeMoveAndGoWhileTheWorldRuns() {
        World world(yard());
        for (int x = 0; x < 24; ++x) {
            world.apply({PutObstacle{{.id = 7, .polygon = box(x, 0, x + 6, 9)}}});
            QVERIFY(leastClearance(world) >= 0);
            run(world, 3);
            QVERIFY(leastClearance(world) >= 0);
        }
        QCOMPARE(world.scenario().arena.obstacles.size(), 2U);
        const Arena withBoth = world.scenario().arena;
        world.apply({RemoveObstacle{7}, RemoveObstacle{0}});
        run(world, 600);
        const std::vector<Agent> agents = world.agentsById();
        QCOMPARE(agents.size(), 400U);
        QVERIFY(std::any_of(agents.begin(), agents.end(), [&](const Agent& agent) {
            return distanceToWalls(withBoth, agent.position) < 0;
        }));
    }

    void aBatchOfObstacleEditsEqualsThemOneByOne() {
        Dice dice(1);
        const Scenario start = yard();
        std::vector<Obstacle> expected = start.arena.obstacles;
        std::vector<Command> batch;
        for (int edit = 0; edit < 200; ++edit) {
            const Obstacle obstacle{.id = static_cast<std::uint32_t>(dice.below(12)),
                                    .polygon = box(0, 0, 1, static_cast<float>(1 + edit))};
            const auto old = std::ranges::find(expected, obstacle.id, &Obstacle::id);
            if (old != expected.end() && dice.below(2) == 0) {
                expected.erase(old);
                batch.emplace_back(RemoveObstacle{obstacle.id});
            } else {
                (old == expected.end() ? expected.emplace_back() : *old) = obstacle;
                batch.emplace_back(PutObstacle{obstacle});
            }
            QVERIFY(withCommands(start, batch).arena.obstacles == expected);
        }
        THRONG_VERIFY_CONTAINS(errorOf([&] {
                                   withCommands(start, {RemoveObstacle{0}, RemoveObstacle{0}});
                               }),
                               "no obstacle with the id 0");
    }

    void aLargerBodyOrASmallerArenaBuriesNobody() {
        World world(yard());
        world.apply({SetParameter{0, "radius", 0.9}});
        QVERIFY(leastClearance(world) >= 0);
        world.apply({SetBounds{{{5, 3, 1}, {20, 12, 10}}}});
        QVERIFY(leastClearance(world) >= 0);
        QCOMPARE(world.agentCount(), 400U);
        QCOMPARE(world.agent(0).position.z, 1.0F);
    }

    void agentsWithNoRoomAtAllAreRemovedWithAMessage() {
        World world(yard());
        world.apply({PutObstacle{{.id = 1, .polygon = box(-1, -1, 31, 21)}}});
        QCOMPARE(world.agentCount(), 0U);
        THRONG_VERIFY_CONTAINS(world.takeNotices().at(0).c_str(), "removed 400 agents");
    }

    void anInvalidCommandChangesNothing() {
        World world(yard());
        const std::string before = world.save();
        const std::vector<std::pair<Command, const char*>> cases{
            {SetParameter{0, "cohesian", 1}, "did you mean \"cohesion\""},
            {SetParameter{0, "cohesion", std::nan("")}, "cohesion must be from 0 to 100"},
            {SetParameter{3, "cohesion", 1}, "no species number 3"},
            {SetSetting{"tick_rate", 30}, "tick_rate cannot change"},
            {SetPopulation{0, 1'000'000'000}, "at most 4,000,000"},
            {RemoveObstacle{9}, "no obstacle with the id 9"},
            {PutObstacle{{.id = 1, .polygon = {{0, 0}, {1, std::nanf("")}, {1, 0}}}},
             "obstacles[1].polygon[1]"},
            {SetBounds{{{0, 0, 0}, {-1, 5, 5}}}, "arena.max"},
        };
        for (const auto& bad : cases) {
            THRONG_VERIFY_CONTAINS(errorOf([&] {
                                       world.apply({SetParameter{0, "wander", 2}, bad.first});
                                   }),
                                   bad.second);
            QVERIFY(world.save() == before);
        }
    }

    void theDifferenceOfTwoScenariosLeadsFromOneToTheOther() {
        const Scenario before = yard();
        QVERIFY(changeBetween(before, before).commands.empty());
        Scenario after = before;
        after.species[0].behaviour.cohesion = 2;
        after.species[0].behaviour.bodyContact = false;
        after.settings.updateBudget = 40;
        after.arena.bounds.edges = Edges::Wrap;
        after.arena.obstacles = {{.id = 4, .polygon = box(1, 1, 3, 3)}};
        setPopulation(after, 0, 450);

        World world(before);
        world.apply(changeBetween(before, after).commands);
        QVERIFY(world.scenario() == after);
        QCOMPARE(world.agentCount(), 450U);
        world.apply(changeBetween(after, before).commands);
        QVERIFY(world.scenario() == before);
        QCOMPARE(world.agentCount(), 400U);

        after.seed = 9;
        QVERIFY(changeBetween(before, after).needsRestart);
        after.seed = before.seed;
        after.settings.tickRate = 30;
        QVERIFY(changeBetween(before, after).needsRestart);
    }

    void speciesAreAddedRenamedAndRemovedWhileTheWorldRuns() {
        const Scenario one = yard();
        Scenario two = one;
        two.species[0].name = "walker";
        two.species.push_back({"runner", Behaviour()});
        addCrowd(two, 3, box(1, 1, 5, 5), 1);
        World world(one);
        run(world, 5);
        const Agent first = world.agentsById()[0];
        world.apply(changeBetween(one, two).commands);
        QVERIFY(world.scenario() == two && world.agentsById()[0] == first);
        QCOMPARE(idsOf(world, 1), (std::vector<std::uint32_t>{400, 401, 402}));

        Scenario last = two;
        last.species.erase(last.species.begin());
        last.spawns.erase(last.spawns.begin());
        last.spawns[0].species = 0;
        world.apply(changeBetween(two, last).commands);
        world.step();
        QVERIFY(world.scenario() == last && world.agentCount() == 3);
        QCOMPARE(idsOf(world, 0), (std::vector<std::uint32_t>{400, 401, 402}));
    }

    void aNewZoneFillsAtOnce() {
        const Scenario before = yard();
        Scenario after = before;
        addCrowd(after, 10, box(22, 12, 29, 19));
        World world(before);
        world.apply(changeBetween(before, after).commands);
        QCOMPARE(world.agentCount(), 410U);
        for (const Agent& agent : world.agentsById()) {
            QVERIFY(agent.id < 400 || (agent.position.x >= 22 && agent.position.y >= 12));
        }
    }
};

THRONG_TEST_SUITE(CommandsTest)
#include "commands_test.moc"
