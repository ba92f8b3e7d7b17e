#include "lab/execution.h"
#include "leader_scenes.h"
#include "model/parameter.h"
#include "sim/bytes.h"
#include "support/allocations.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/uneven.h"

using namespace throng;
using namespace throng::test;

namespace {

// Blocks of houses, a terrace and a hill, with a player who runs round and two kinds of leaders among
// zombies.
Scenario town(std::size_t leaders, std::size_t zombies, Edges edges = Edges::Solid) {
    Scenario scenario = field(80, 60);
    scenario.arena.bounds.edges = edges;
    scenario.species.push_back({"brute", Behaviour(Model::Leader)});
    scenario.species.push_back({"giant", Behaviour(Model::Leader)});
    scenario.species[2].behaviour.radius = 0.6F;
    scenario.species[2].behaviour.maxStep = 1;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            const glm::vec2 corner(6 + 12 * column + row % 2, 6 + 12 * row);
            addObstacle(scenario, box(corner.x, corner.y, corner.x + 8 + row, corner.y + 9));
        }
    }
    addObstacle(scenario, box(10, 56, 70, 56.05F));
    addRamp(scenario, 60, 10, 66, 14, 0.9F);
    addPlatform(scenario, box(66, 8, 74, 24), 0.9F);
    addHill(scenario, {67, 42}, 6, 6);
    addCrowd(scenario, zombies);
    addCrowd(scenario, leaders, {}, 1);
    addCrowd(scenario, leaders / 4, box(0, 0, 80, 5), 2);
    addPlayer(scenario, {3, 3}, {{77, 3}, {77, 57}, {3, 57}, {3, 3}}).loop = true;
    return scenario;
}

std::vector<Command> editAt(std::uint64_t tick) {
    switch (tick) {
    case 60:
        return {PutObstacle{{.id = 99, .polygon = box(20, 15, 40, 18)}}};
    case 100:
        return {SetParameter{1, "radius", 0.3}, SetPopulation{1, 30}};
    case 130:
        return {SetPopulation{2, 3}, SetSetting{"planning_budget", 700}};
    default:
        return {};
    }
}

void runWithEdits(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.apply(editAt(world.tick()));
        world.step();
    }
}

// As the manual gives it, in doubles and with angles. Empty where rounding could decide.
std::optional<glm::dvec2> referenceFollowPath(const World& world, const std::vector<Agent>& agents,
                                              const Agent& self, glm::dvec3 point) {
    const Scenario& scenario = world.scenario();
    const Behaviour& behaviour = scenario.species[self.species].behaviour;
    const glm::dvec2 offset(offsetBetween(scenario.arena.bounds, self.position, point));
    const double bearing = std::atan2(offset.y, offset.x);
    const auto inOwnFrame = [&](glm::dvec3 vector) {
        const double angle = std::atan2(vector.y, vector.x) - bearing;
        return glm::dvec2(std::cos(angle), std::sin(angle)) * std::hypot(vector.x, vector.y);
    };
    const ReferenceDecision senses = referenceDecision(scenario, agents, self);
    bool borderline = senses.borderline || glm::length(offset) < 0.05;
    const auto below = [&](double a, double b) {
        borderline = borderline || std::abs(a - b) < 2e-4;
        return a < b;
    };
    double nearest = std::min(glm::length(offset), 2.0 * behaviour.radius + 1.5);
    double sidestep = 0;
    for (const std::uint32_t id : senses.neighbours) {
        const Agent& other = agents.at(id);
        const glm::dvec2 place =
            inOwnFrame(offsetBetween(scenario.arena.bounds, self.position, other.position));
        if (below(std::abs(place.y), behaviour.radius + scenario.species[other.species].behaviour.radius) &&
            below(0, place.x) && below(place.x, nearest) &&
            below(inOwnFrame(other.velocity).x, behaviour.maxSpeed / 2)) {
            nearest = place.x;
            sidestep = below(place.y, -0.001) ? 0.7 : -0.7;
        }
    }
    const double angle = bearing + std::atan(sidestep - inOwnFrame(self.velocity).y / behaviour.maxSpeed);
    return borderline ? std::nullopt : std::optional(glm::dvec2(std::cos(angle), std::sin(angle)));
}

std::size_t countWithin(const World& world, double distance) {
    return std::ranges::count_if(
        world.agentsById(), [&](const Agent& agent) { return distanceToPlayer(world, agent) < distance; });
}

// The player is behind a wall with a door at its north end.
Scenario twoRooms() {
    Scenario scenario = leaderField(60, 30, {5, 5}, {50, 5});
    addObstacle(scenario, box(30, 0, 31, 24));
    addObstacle(scenario, box(30, 26, 31, 30));
    return scenario;
}

} // namespace

class LeadersTest : public QObject {
    Q_OBJECT

private slots:
    void followPathEqualsAPlainVersionAndIsWhatSteers() {
        int compared = 0;
        int sidesteps = 0;
        for (unsigned seed = 0; seed < 45; ++seed) {
            Scenario scenario = randomScenario(seed);
            Behaviour& behaviour = scenario.species[0].behaviour;
            const Behaviour drawn = std::exchange(behaviour, Behaviour(Model::Leader));
            for (const auto field : {&Behaviour::senseRadius, &Behaviour::fieldOfView, &Behaviour::maxSpeed,
                                     &Behaviour::radius, &Behaviour::separationDistance}) {
                behaviour.*field = drawn.*field;
            }
            addPlayer(scenario, glm::vec2(scenario.arena.bounds.min) + 0.3F);
            World world(scenario);
            run(world, 45); // too soon for anyone to queue
            const std::vector<Agent> agents = world.agentsById();
            std::map<std::uint32_t, glm::vec2> wishes;
            for (const LeaderPath& path : world.leaderPaths()) {
                const Agent& self = agents.at(path.leader);
                const Decision decision = *world.explain(self.id);
                wishes[self.id] = decision.wish;
                QCOMPARE(decision.rules.size(), 3U);
                QCOMPARE(decision.rules[0].rule, "follow_path");
                QVERIFY(decision.rules[0].weight == behaviour.followPath || path.points.size() == 1);
                if (const auto expected = referenceFollowPath(world, agents, self, path.points[0])) {
                    THRONG_VERIFY_BELOW(glm::distance(glm::dvec2(decision.rules[0].direction), *expected),
                                        1e-3);
                    ++compared;
                    sidesteps +=
                        *expected != referenceFollowPath(world, {self}, self, path.points[0]) ? 1 : 0;
                }
            }
            world.step();
            for (const Agent& agent : world.agentsById()) {
                QVERIFY(!wishes.contains(agent.id) || agent.wish == wishes[agent.id]);
            }
        }
        QVERIFY2(compared > 1000 && sidesteps > 100,
                 qPrintable(QString("%1, %2").arg(compared).arg(sidesteps)));
    }

    void aLeaderComesToRestBesideThePlayer() {
        for (const float tickRate : {20.0F, 60.0F, 240.0F}) {
            for (const float speed : {0.8F, 1.6F, 4.0F}) {
                for (const glm::vec2 player : {glm::vec2(50, 5), glm::vec2(59.7F, 0.3F)}) {
                    Scenario scenario = twoRooms();
                    scenario.settings.tickRate = tickRate;
                    scenario.species[0].behaviour.maxSpeed = speed;
                    addPlayer(scenario, player);
                    World world(scenario);
                    QVERIFY(walkToPlayer(world, 100).arrived);
                    run(world, static_cast<int>(6 * tickRate));
                    const Agent resting = world.agent(0);
                    run(world, static_cast<int>(6 * tickRate));
                    THRONG_VERIFY_NEAR(distanceToPlayer(world, resting), 0.65, 0.2);
                    THRONG_VERIFY_BELOW(glm::distance(world.agent(0).position, resting.position), 0.005F);
                    QVERIFY(!world.agent(0).stuck && world.agent(0).heading == resting.heading);
                }
            }
        }
    }

    void withNoPlayerLeadersIdle() {
        Scenario scenario = twoRooms();
        const Player player = *std::exchange(scenario.player, std::nullopt);
        World world(scenario);
        run(world, 300);
        QCOMPARE(world.agent(0).position, glm::vec3(5, 5, 0));
        world.apply({SetPlayer{player}});
        run(world, 120);
        QCOMPARE(world.leaderPaths().size(), 1U);
        world.apply({SetPlayer{}});
        run(world, 600);
        QVERIFY(world.leaderPaths().empty() && !world.agent(0).stuck);
        QVERIFY(world.agent(0).position.x > 7 && glm::length(world.agent(0).velocity) < 1e-3F);
    }

    // Only the small one fits the door in the west, and the large one must go round by the east.
    void twoLeadersWhoMeetExactlyHeadOnPass() {
        Scenario scenario = leaderField(40, 14, {20, 7}, {6, 7});
        scenario.species.push_back({"giant", Behaviour(Model::Leader)});
        scenario.species[1].behaviour.radius = 0.45F;
        addAgents(scenario, {{13, 7, 0}}, {}, 1);
        for (const float side : {-1.0F, 1.0F}) {
            addObstacle(scenario, box(8, 7 + side * 0.35F, 9, 7 + side * 4));
            addObstacle(scenario, box(9, 7 + side * 3, 24, 7 + side * 4));
            addObstacle(scenario, box(24, 7 + side * 0.5F, 28, 7 + side * 4));
        }
        World world(scenario);
        const auto leader = [&](std::size_t id) { return world.agentsById()[id]; };
        run(world, 60);
        QVERIFY(leader(0).velocity.x < -1 && leader(1).velocity.x > 1);
        THRONG_VERIFY_NEAR(leader(0).position.y, leader(1).position.y, 1e-4);
        run(world, 240);
        QVERIFY(leader(0).position.x < 14 && leader(1).position.x > 19);
        run(world, 2400);
        QVERIFY(leader(0).reachedPlayer && leader(1).reachedPlayer);
    }

    void aLeaderStepsRoundABodyDeadAhead() {
        Scenario scenario = leaderField(30, 10, {5, 5}, {20, 5});
        scenario.species.push_back({"statue", coasting()});
        scenario.species[1].behaviour.bodyContact = true;
        scenario.species[1].behaviour.maxSpeed = 0;
        addAgents(scenario, {{12, 5, 0}}, {}, 1);
        World world(scenario);
        run(world, 720);
        QVERIFY(world.agentsById()[0].reachedPlayer);
        THRONG_VERIFY_BELOW(glm::distance(world.agentsById()[1].position, {12, 5, 0}), 0.05F);
    }

    void hundredsOfLeadersGetThroughADoorAndSettle_data() {
        QTest::addColumn<int>("budget");
        QTest::newRow("all steered") << 0;
        QTest::newRow("a tenth steered") << 30;
    }

    void hundredsOfLeadersGetThroughADoorAndSettle() {
        QFETCH(int, budget);
        Scenario scenario = twoRooms();
        scenario.settings.updateBudget = budget;
        addPlayer(scenario, {50, 12});
        addCrowd(scenario, 299, box(1, 1, 28, 29));
        World world(scenario);
        run(world, 60 * 120);
        QCOMPARE(countWithin(world, 8), 300U);
        const Metrics metrics = measure(world).all;
        QCOMPARE(metrics.stuck, 0.0);
        THRONG_VERIFY_BELOW(metrics.speedMean, 0.05);
    }

    void aLeaderGetsThroughAHordeThatMobsIt() {
        for (unsigned seed = 0; seed < 3; ++seed) {
            Scenario scenario = twoRooms();
            scenario.seed = seed;
            scenario.species.push_back({"zombie", Behaviour()});
            scenario.species[1].behaviour.chase = 0;
            addCrowd(scenario, 1200, box(8, 0, 45, 30), 1);
            World world(scenario);
            while (world.time() < 120 && !world.agentsById()[0].reachedPlayer) {
                run(world, 60);
            }
            QVERIFY(world.agentsById()[0].reachedPlayer);
        }
    }

    void aLeaderThatIsFlungBehindAWallFindsItsWayAgain() {
        Scenario scenario = twoRooms();
        addObstacle(scenario, box(9, 3, 25, 3.2F));
        addObstacle(scenario, box(25, 0, 25.2F, 3.2F));
        scenario.species[0].behaviour.maxSpeed = 30;
        scenario.species[0].behaviour.acceleration = 1;
        scenario.spawns[0].velocities = {{22, -18, 0}};
        World world(scenario);
        run(world, 90);
        QVERIFY(world.agent(0).position.x > 14 && world.agent(0).position.y < 3);
        QVERIFY(walkToPlayer(world, 90).arrived);
    }

    void aLeaderCatchesASlowerPlayer() {
        Scenario scenario = twoRooms();
        addPlayer(scenario, {25, 20}, {{29, 25}, {33, 25}, {33, 2}, {58, 2}, {58, 28}}).speed = 1;
        World world(scenario);
        QVERIFY(walkToPlayer(world, 45).arrived);
        QVERIFY(world.player()->position.x > 31 && glm::length(world.player()->velocity) > 0.9F);
    }

    void aLeaderTurnsWhenThePlayerOrTheLevelMoves() {
        World world(twoRooms());
        const auto headsNorth = [&] { return world.agent(0).velocity.y > 0.5F; };
        run(world, 300);
        QVERIFY(headsNorth());
        world.apply({PutObstacle{{.id = 0, .polygon = box(30, 0.8F, 31, 24)}}});
        run(world, 60);
        QVERIFY(!headsNorth());
        world.apply({SetParameter{0, "radius", 0.5}});
        run(world, 60);
        QVERIFY(headsNorth());

        Player player = *world.scenario().player;
        player.route = {{50, 25}, {20, 25}, {2, 28}};
        player.speed = 20;
        world.apply({SetPlayer{player}});
        run(world, 240);
        QVERIFY(walkToPlayer(world, 25).arrived);
    }

    void aSmallerPlanningBudgetDelaysThePathAndNotTheLeader() {
        std::vector<std::uint64_t> ticks;
        for (const int budget : {2000, 200, 20}) {
            Scenario scenario = twoRooms();
            scenario.settings.planningBudget = budget;
            World world(scenario);
            while (world.leaderPaths().empty() || world.leaderPaths()[0].points.size() < 2) {
                world.step();
                QVERIFY(world.time() < 30 && (world.time() < 2 || world.agent(0).velocity.x > 1));
            }
            ticks.push_back(world.tick());
            QVERIFY(walkToPlayer(world, 60).arrived);
        }
        QVERIFY(ticks[1] > 4 * ticks[0] && ticks[2] > 4 * ticks[1]);
    }

    void aLeaderWalksOnWhileAnObstacleIsDragged() {
        Scenario scenario = twoRooms();
        scenario.settings.planningBudget = 300;
        World world(scenario);
        run(world, 120);
        for (int tick = 0; tick < 600; ++tick) {
            const float west = 40 + tick / 100.0F;
            world.apply({PutObstacle{{.id = 7, .polygon = box(west, 27, west + 1, 28)}}});
            world.step();
            QVERIFY(world.agent(0).velocity.x > 0.8F && world.agent(0).velocity.y > 0.5F);
        }
    }

    void everyParameterHasAnEffect() {
        Scenario usual = town(100, 0);
        // Across a thin wall and a thin ridge, sight decides who keeps apart.
        addPlatform(usual, box(76, 30, 76.1F, 50), 1);
        addAgents(usual, {{40, 55.7F, 0}, {40, 56.4F, 0}, {75.7F, 40, 0}, {76.4F, 39.8F, 0}}, {}, 1);
        const auto placesAfter = [](const Scenario& scenario) {
            World world(scenario);
            run(world, 360);
            std::vector<glm::vec3> places;
            for (const Agent& agent : world.agentsById()) {
                places.push_back(agent.position);
            }
            return places;
        };
        const std::vector<glm::vec3> usualPlaces = placesAfter(usual);
        for (const Parameter& parameter : parametersOf(Model::Leader)) {
            Scenario changed = usual;
            const bool isSwitch = std::holds_alternative<bool Behaviour::*>(parameter.field);
            setValue(changed.species[1].behaviour, parameter,
                     isSwitch                 ? 1 - parameter.initial
                     : parameter.initial == 0 ? 1
                                              : parameter.initial / 20);
            QVERIFY2(placesAfter(changed) != usualPlaces, parameter.key.data());
        }
    }

    // A change that moves these hashes must raise modelRevision, and pin new ones under it.
    void everyThreadCountAndInstructionSetGivesThePinnedHash() {
        const QString pinned =
            readFile(QString(THRONG_GOLDEN_DIR "/hashes-revision-%1.txt").arg(modelRevision));
        for (const auto& [name, edges, budget] :
             {std::tuple("leaders", Edges::Solid, 0), std::tuple("leaders-wrap", Edges::Wrap, 900)}) {
            Scenario scenario = town(60, 2200, edges);
            scenario.settings.updateBudget = budget;
            for (const InstructionSet set : allInstructionSets) {
                const int threads = 1 + 2 * static_cast<int>(set);
                World world(scenario,
                            {makeExecution(edges == Edges::Wrap ? 8 - threads : threads).tasks, set});
                runWithEdits(world, 160);
                const QString line = QString("%1 %2\n").arg(name).arg(world.hash(), 16, 16, QChar('0'));
                QVERIFY2(pinned.contains(line), qPrintable(line));
            }
        }
    }

    void aWorldRestoredInMidSearchHasTheSameFuture() {
        for (const Edges edges : {Edges::Solid, Edges::Wrap, Edges::Open}) {
            Scenario scenario = town(20, 30, edges);
            addObstacle(scenario, box(56, 26, 62, 32), {box(57, 27, 61, 31)}); // one leader has no path
            addAgents(scenario, {{59, 29, 0}}, {}, 1);
            World original(scenario);
            World relay(scenario);
            runWithEdits(original, 3);
            runWithEdits(relay, 3);
            QVERIFY(original.leaderPaths().size() < 20);
            for (int leg = 0; leg < 40; ++leg) {
                relay = World::restore(relay.save(), {nullptr, allInstructionSets[leg % 4]});
                QVERIFY(!original.leaderPaths().empty() || leg == 0);
                runWithEdits(original, 11);
                runWithEdits(relay, 11);
                QCOMPARE(relay.hash(), original.hash());
            }
            QVERIFY(relay.save() == original.save());
        }
    }

    void theHashCoversTheSearch() {
        std::vector<World> worlds;
        for (const int budget : {10, 100}) {
            Scenario scenario = twoRooms();
            scenario.settings.planningBudget = budget;
            run(worlds.emplace_back(scenario), 5);
        }
        QVERIFY(worlds[0].agentsById() == worlds[1].agentsById());
        QVERIFY(worlds[0].hash() != worlds[1].hash());
    }

    void plansThatPointOutOfBoundsAreRefused() {
        World world(twoRooms());
        world.step();
        const std::string state = world.save();
        Dice dice(1);
        int refused = 0;
        for (int trial = 0; trial < 400; ++trial) {
            constexpr std::size_t tail = 200; // the agent and the checksum
            std::string bytes = state.substr(0, state.size() - 8);
            bytes[state.size() / 2 + dice.below(state.size() / 2 - tail)] ^= 0x40;
            append(bytes, checksumOf(bytes), 8);
            const QString error = errorOf([&] {
                World restored = World::restore(bytes);
                run(restored, 10);
            });
            QVERIFY2(error == "no error" || error.contains("saved state"), qPrintable(error));
            refused += error == "no error" ? 0 : 1;
        }
        QVERIFY(refused > 20);
    }

    void aSteadyTickAllocatesNothing() {
        World world(town(40, 0));
        run(world, 8000);
        const std::size_t before = bytesAllocated();
        run(world, 600);
        QCOMPARE(bytesAllocated(), before);
    }
};

THRONG_TEST_SUITE(LeadersTest)
#include "leaders_test.moc"
