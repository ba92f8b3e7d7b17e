#include "lab/execution.h"
#include "sim/command_json.h"
#include "support/aquarium.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <limits>

using namespace throng;
using namespace throng::test;

namespace {

Agent agentOf(const World& world, std::uint32_t id) {
    return world.agent(world.indexOf(id).value());
}

std::vector<std::uint32_t> idsOf(const World& world) {
    std::vector<std::uint32_t> ids;
    for (const Agent& agent : world.agentsById()) {
        ids.push_back(agent.id);
    }
    return ids;
}

// Every model, on level and uneven ground, with and without a budget.
Scenario anyScene(unsigned seed) {
    Scenario scenario = seed % 2 == 0 ? randomScenario(seed) : randomUnevenScenario(seed);
    if (seed % 4 < 2) {
        scenario = withRandomHunt(scenario, seed);
    } else {
        scenario = withRandomFish(scenario);
        addPlayer(scenario, scenario.arena.bounds.min + 1.0F);
        const Model model = seed % 8 < 4 ? Model::Vicsek : Model::Couzin;
        scenario.species.push_back({"particle", Behaviour(model)});
        addCrowd(scenario, 20, {}, scenario.species.size() - 1);
    }
    scenario.settings.updateBudget = seed % 5 == 0 ? 17 : 0;
    return scenario;
}

std::vector<Command> anyActions(const World& world, Dice& dice) {
    const Bounds& bounds = world.scenario().arena.bounds;
    const auto place = [&] { // at times outside the arena, or within a solid
        return bounds.min + bounds.size() * glm::vec3{dice.between(-0.1F, 1.1F), dice.between(-0.1F, 1.1F),
                                                      dice.between(-0.3F, 0.5F)};
    };
    const auto way = [&] { return glm::vec3{dice.between(-9, 9), dice.between(-9, 9), dice.between(-1, 1)}; };
    const auto id = [&] { return world.agent(dice.below(world.agentCount())).id; };
    const std::size_t species = dice.below(world.scenario().species.size());
    const std::vector<Command> all{MovePlayer{place()},
                                   DrivePlayer{glm::vec2(way())},
                                   SpawnAgents{{.species = species, .count = 2}},
                                   SpawnAgents{{.species = species, .count = 1, .positions = {place()}}},
                                   RemoveAgents{{id()}},
                                   MoveAgent{id(), place(), way()},
                                   MoveAgent{.id = id(), .velocity = way()},
                                   FreezeAgent{id()},
                                   FreezeAgent{id(), false},
                                   Shoot{way()}};
    std::vector<Command> chosen;
    for (std::size_t left = dice.below(4); left > 0; --left) {
        chosen.push_back(all[dice.below(all.size())]);
    }
    return chosen;
}

} // namespace

class GameCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void spawnedAgentsTakeTheNextIdsAndLeaveTheScenarioAlone() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 3);
        World world(scenario);
        world.apply({RemoveAgents{{2}},
                     SpawnAgents{{.count = 1, .positions = {{4, 5, 0}}, .velocities = {{1, 0, 0}}}},
                     SpawnAgents{{.count = 2, .polygon = box(10, 10, 13, 13)}}});
        QCOMPARE(idsOf(world), (std::vector<std::uint32_t>{0, 1, 3, 4, 5}));
        QVERIFY(agentOf(world, 3).position == glm::vec3(4, 5, 0));
        QVERIFY(agentOf(world, 3).velocity == glm::vec3(1, 0, 0));
        for (const std::uint32_t id : {4, 5}) {
            THRONG_VERIFY_NEAR(agentOf(world, id).position.x, 11.5, 1.5);
            THRONG_VERIFY_NEAR(agentOf(world, id).position.y, 11.5, 1.5);
        }
        QVERIFY(world.scenario() == scenario);
    }

    void aChangeOfPopulationKeepsWhatAGameBroughtAndTook() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 10);
        World world(scenario);
        world.apply({SpawnAgents{{.count = 5}}, RemoveAgents{{0, 1, 1}}});
        QCOMPARE(world.agentCount(), 13U);
        world.apply({SetPopulation{0, 11}});
        QCOMPARE(world.agentCount(), 14U);
    }

    void removingAWaveClearsIt() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 2);
        scenario.spawns.back().time = 0.01F;
        addCrowd(scenario, 3);
        scenario.spawns.back().start = SpawnStart::Cleared;
        World world(scenario);
        run(world, 10);
        QCOMPARE(world.agentCount(), 2U);
        world.apply({RemoveAgents{{0, 1}}});
        run(world, 2);
        QCOMPARE(idsOf(world), (std::vector<std::uint32_t>{2, 3, 4}));
    }

    void aBadActionSpoilsItsWholeBatch() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 4);
        World world(scenario);
        world.apply({RemoveAgents{{1}}});
        const std::string before = world.save();
        constexpr float nan = std::numeric_limits<float>::quiet_NaN();
        const std::pair<Command, const char*> cases[] = {
            {RemoveAgents{{0, 1}}, "no agent with the id 1 any more"},
            {FreezeAgent{4}, "no agent with the id 4"},
            {MoveAgent{0, glm::vec3(nan, 0, 0)}, "an agent's position"},
            {MoveAgent{.id = 0, .velocity = glm::vec3(0, 1e9F, 0)}, "an agent's velocity"},
            {SpawnAgents{{.species = 1, .count = 1}}, "spawn.species"},
            {SpawnAgents{{.count = 2, .positions = {{1, 1, 0}}}}, "spawn.count is 2"},
            {MovePlayer{}, "has no player"}};
        for (const auto& [command, complaint] : cases) {
            for (const Command& first : {Command(RemoveAgents{{2}}), Command(SetParameter{0, "wander", 2})}) {
                const std::vector<Command> batch{SetTarget{glm::vec3(1)}, first, command};
                THRONG_VERIFY_CONTAINS(errorOf([&] { world.apply(batch); }), complaint);
                QVERIFY(world.save() == before);
            }
        }
    }

    void anActionOnSomeoneWhomItsBatchRemovedDoesNothing() {
        Scenario scenario = field(20, 20);
        addAgents(scenario, {{1, 1, 0}, {5, 5, 0}, {9, 9, 0}});
        World world(scenario);
        world.apply({RemoveAgents{{0}}, MoveAgent{0, glm::vec3(15, 15, 0)}, FreezeAgent{0}});
        QCOMPARE(idsOf(world), (std::vector<std::uint32_t>{1, 2}));
        QVERIFY(agentOf(world, 1).position == glm::vec3(5, 5, 0) && !agentOf(world, 1).frozen);
        QVERIFY(agentOf(world, 2).position == glm::vec3(9, 9, 0) && !agentOf(world, 2).frozen);
    }

    void aMovedAgentIsFoundAndNoticedInItsNewPlace() {
        Scenario scenario = field(100, 100);
        scenario.species[0].behaviour.fieldOfView = 360;
        addAgents(scenario, {{5, 5, 0}, {90, 90, 0}});
        World world(scenario);
        world.apply({MoveAgent{0, glm::vec3(89, 90, 0)}});
        QCOMPARE(world.explain(1)->neighbours, std::vector<std::uint32_t>{0});
    }

    void aMovedWalkerLeavesSolidsAndEndsOnTheGround() {
        Scenario scenario = field(30, 20);
        scenario.species[0].behaviour = coasting();
        addObstacle(scenario, box(2, 2, 8, 18));
        addPlatform(scenario, box(20, 0, 30, 20), 2);
        addAgents(scenario, {{15, 1, 0}, {15, 2, 0}, {15, 3, 0}});
        World world(scenario);
        world.apply({MoveAgent{0, glm::vec3(7, 10, 0)}, MoveAgent{1, glm::vec3(25, 10, -5)},
                     MoveAgent{2, glm::vec3(15, 10, 4)}});
        THRONG_VERIFY_NEAR(agentOf(world, 0).position.x, 8.25, 0.02);
        QCOMPARE(agentOf(world, 1).position.z, 2.0F);
        QCOMPARE(agentOf(world, 2).position.z, 4.0F);
        run(world, 90);
        QCOMPARE(agentOf(world, 2).position.z, 0.0F);
    }

    void aWalkerThatIsLiftedOverLevelGroundFalls() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 5);
        World world(scenario);
        run(world, 5);
        world.apply({MoveAgent{3, glm::vec3(10, 10, 3)}});
        run(world, 30);
        THRONG_VERIFY_NEAR(agentOf(world, 3).position.z, 3 - 9.81 / 8, 0.1);
    }

    void aWalkerTakesTheLevelVelocityAndASwimmerTheDirection() {
        Scenario scenario = field(40, 40);
        scenario.species = {{"ball", coasting()}, {"fish", straightSwimmer(2)}};
        addAgents(scenario, {{10, 10, 0}});
        addAgents(scenario, {{20, 20, 3}}, {}, 1);
        World world(scenario);
        world.apply({MoveAgent{.id = 0, .velocity = glm::vec3(3, 0, 9)},
                     MoveAgent{.id = 1, .velocity = glm::vec3(0, 40, 30)}});
        run(world, 60);
        THRONG_VERIFY_BELOW(glm::distance(agentOf(world, 0).position, {13, 10, 0}), 1e-3F);
        THRONG_VERIFY_BELOW(glm::distance(agentOf(world, 1).position, {20, 21.6F, 4.2F}), 1e-3F);
    }

    void aFrozenAgentStaysPutAndThenGoesOn() {
        for (unsigned seed = 0; seed < 16; ++seed) {
            World world(anyScene(seed));
            run(world, 60); // until those in the air have landed
            std::vector<Agent> frozen;
            for (const Agent& agent : world.agentsById()) {
                if (agent.id % 3 == 0) {
                    world.apply({FreezeAgent{agent.id}, MoveAgent{.id = agent.id, .velocity = glm::vec3(1)}});
                    frozen.push_back(agent);
                }
            }
            run(world, 30);
            for (const Agent& was : frozen) {
                const Agent is = agentOf(world, was.id);
                QVERIFY(is.frozen && !is.stuck && !is.lunging);
                QVERIFY(glm::vec2(is.position) == glm::vec2(was.position) && is.heading == was.heading);
                QVERIFY(is.velocity == glm::vec3(0));
                world.apply({FreezeAgent{was.id, false}});
            }
            run(world, 30);
            const auto hasMoved = [&](const Agent& was) {
                return agentOf(world, was.id).position != was.position;
            };
            QVERIFY(2 * std::ranges::count_if(frozen, hasMoved) > std::ssize(frozen));
        }
    }

    void othersNoticeAFrozenAgentAndCannotWalkThroughIt() {
        Scenario scenario = field(20, 0.6F);
        scenario.species[0].behaviour.fieldOfView = 360;
        scenario.species[0].behaviour.chase = 20;
        scenario.species[0].behaviour.chaseRadius = 20;
        addAgents(scenario, {{10, 0.3F, 0}, {7, 0.3F, 0}});
        addPlayer(scenario, {15, 0.3F});
        World world(scenario);
        world.apply({FreezeAgent{0}});
        run(world, 300);
        QVERIFY(agentOf(world, 0).position == glm::vec3(10, 0.3F, 0));
        THRONG_VERIFY_NEAR(agentOf(world, 1).position.x, 9.3, 0.3);
        QCOMPARE(world.explain(1)->neighbours, std::vector<std::uint32_t>{0});
    }

    void aMovedPlayerLeavesTheScentOfAWalkButNotOfALeap() {
        Scenario scenario = field(100, 20);
        addObstacle(scenario, box(80, 5, 90, 15));
        addPlayer(scenario, {5, 10}, {{5, 18}});
        World world(scenario);
        const std::size_t before = world.scents().size();
        for (int frame = 1; frame <= 42; ++frame) {
            world.apply({MovePlayer{{5 + frame / 4.0F, 10, 0}}});
            world.step();
        }
        QVERIFY(world.player()->position == glm::vec3(15.5F, 10, 0));
        QCOMPARE(world.scents().size() - before, 10U);
        for (const Scent& scent : world.scents().subspan(before)) {
            THRONG_VERIFY_NEAR(scent.position.x, std::round(scent.position.x), 1e-4);
            QVERIFY(scent.direction == glm::vec2(1, 0));
        }
        world.apply({MovePlayer{{81, 10, 0}}});
        QCOMPARE(world.scents().size() - before, 10U);
        THRONG_VERIFY_NEAR(world.player()->position.x, 79.75, 0.02);
    }

    // The twin differs in all that must not count, and is made anew from its saved state at every tick.
    void actionsGiveOneFutureWhateverTheExecutionAndThroughSavingAndJson() {
        Execution scalar = makeExecution(2);
        scalar.widest = InstructionSet::Scalar;
        for (unsigned seed = 0; seed < 24; ++seed) {
            World world(anyScene(seed));
            World twin(anyScene(seed), scalar);
            Dice dice(seed);
            for (int tick = 0; tick < 30 && world.agentCount() > 0; ++tick) {
                const std::vector<Command> actions = anyActions(world, dice);
                world.apply(actions);
                twin.apply(commandsFromJson(toJson(actions)));
                twin = World::restore(twin.save(), scalar);
                world.step();
                twin.step();
                QVERIFY2(
                    twin.hash() == world.hash(),
                    qPrintable(QString("seed %1, tick %2: ").arg(seed).arg(tick) + toJson(actions).c_str()));
            }
        }
    }
};

THRONG_TEST_SUITE(GameCommandsTest)
#include "game_commands_test.moc"
