#include "support/checks.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

class SpawningTest : public QObject {
    Q_OBJECT

private slots:
    void listedAgentsAreKeptExactlyAndNumberedInOrder() {
        Scenario scenario = field(20, 20);
        addAgents(scenario, {{15.123456F, 19.75F, 0}, {0.25F, 3.3F, 0}}, {{0.1F, -7, 0}, {0, 0, 0}});
        const std::vector<Agent> agents = World(scenario).agentsById();
        for (std::uint32_t id = 0; id < 2; ++id) {
            QCOMPARE(agents[id].id, id);
            QVERIFY(agents[id].position == scenario.spawns[0].positions[id]);
            QVERIFY(agents[id].velocity == scenario.spawns[0].velocities[id]);
            THRONG_VERIFY_NEAR(glm::length(agents[id].heading), 1, 1e-6);
        }
    }

    void aListedPositionInASolidMovesOut() {
        Scenario scenario = field(20, 20);
        addObstacle(scenario, box(5, 5, 10, 10));
        addAgents(scenario, {{9, 7, 0}, {-300, 4, -2}});
        const std::vector<Agent> agents = World(scenario).agentsById();
        THRONG_VERIFY_BELOW(glm::distance(agents[0].position, {10.25, 7, 0}), 1e-3);
        THRONG_VERIFY_BELOW(glm::distance(agents[1].position, {0.25, 4, 0}), 1e-3);
        THRONG_VERIFY_CONTAINS(World(scenario).takeNotices().at(0).c_str(), "spawns[0]: moved 2 of 2");
    }

    void aZoneIsFilledEvenlyWithBodiesThatDoNotOverlap() {
        Scenario scenario = field(50, 50);
        addObstacle(scenario, box(8, 8, 12, 12));
        addCrowd(scenario, 1500, {{0, 0}, {40, 0}, {0, 40}});
        World world(scenario);
        QVERIFY(world.takeNotices().empty());
        QVERIFY(leastClearance(world) >= 0);
        const std::vector<Agent> agents = world.agentsById();
        int beyondHalfway = 0;
        for (const Agent& agent : agents) {
            QVERIFY(agent.position.x + agent.position.y <= 40);
            beyondHalfway += agent.position.x > 20 ? 1 : 0;
            for (std::uint32_t other = 0; other < agent.id; ++other) {
                QVERIFY(glm::distance(agent.position, agents[other].position) > 0.4999);
            }
        }
        THRONG_VERIFY_NEAR(beyondHalfway / 1500.0, 0.25, 0.03);
    }

    void aZoneThatIsTooSmallSaysHowManyWerePlaced() {
        Scenario scenario = field(20, 20);
        addObstacle(scenario, box(10, 10, 18, 18));
        addCrowd(scenario, 1000, box(4, 4, 6, 6));
        addCrowd(scenario, 30, box(12, 12, 16, 16));
        World world(scenario);
        QVERIFY(world.agentCount() >= 10 && world.agentCount() <= 28);
        const Warnings notices = world.takeNotices();
        QCOMPARE(notices.size(), 2U);
        THRONG_VERIFY_CONTAINS(notices[0].c_str(),
                               QString("spawns[0]: placed %1 of 1,000").arg(world.agentCount()));
        THRONG_VERIFY_CONTAINS(notices[1].c_str(), "spawns[1]: placed 0 of 30");
        THRONG_VERIFY_CONTAINS(notices[1].c_str(), "within obstacles");
        for (const Agent& agent : world.agentsById()) {
            QVERIFY(std::abs(agent.position.x - 5) <= 1 && std::abs(agent.position.y - 5) <= 1);
        }
    }

    void aWaveComesOnceAtItsTime() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 5);
        scenario.spawns[0].time = 0.1F;
        addCrowd(scenario, 3);
        World world(scenario);
        run(world, 6);
        QCOMPARE(world.agentCount(), 3U);
        world.step(); // the step that starts at 0.1 s
        QCOMPARE(world.agentCount(), 8U);
        run(world, 60);
        QCOMPARE(world.agentsById().back().id, 7U);
    }

    void theSeedChoosesThePlaces() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 10);
        const std::vector<Agent> first = World(scenario).agentsById();
        QVERIFY(World(scenario).agentsById() == first);
        scenario.seed = 2;
        QVERIFY(World(scenario).agentsById()[0].position != first[0].position);
    }

    void aSmallRoomInAVastSolidIsFoundAndFilledEvenly() {
        Scenario scenario = field(20'000, 20'000);
        addObstacle(scenario, box(0, 0, 20'000, 20'000),
                    {box(7000, 9000, 7050, 9050), box(300, 400, 325, 425)});
        addCrowd(scenario, 1500);
        const std::vector<Agent> agents = World(scenario).agentsById();
        QCOMPARE(agents.size(), 1500U);
        const auto inSmaller = std::count_if(agents.begin(), agents.end(),
                                             [](const Agent& agent) { return agent.position.x < 1000; });
        THRONG_VERIFY_NEAR(inSmaller / 1500.0, 0.2, 0.04);
    }

    void aZoneFarLargerThanTheArenaFillsTheArena() {
        Scenario scenario = field(20, 20);
        addCrowd(scenario, 200, box(-10'000, -10'000, 10'000, 10'000));
        QCOMPARE(World(scenario).agentCount(), 200U);
    }

    void bodiesOfVeryDifferentSizesDoNotOverlap() {
        Scenario scenario = field(60, 60);
        scenario.arena.bounds.edges = Edges::Wrap;
        scenario.species.push_back({"giant", Behaviour()});
        scenario.species[1].behaviour.radius = 3;
        addCrowd(scenario, 5, {}, 1);
        addCrowd(scenario, 100);
        addCrowd(scenario, 5, {}, 1);
        addCrowd(scenario, 1000);
        const std::vector<Agent> agents = World(scenario).agentsById();
        QCOMPARE(agents.size(), 1110U);
        for (const Agent& a : agents) {
            for (const Agent& b : agents) {
                const float touching = scenario.species[a.species].behaviour.radius +
                                       scenario.species[b.species].behaviour.radius;
                QVERIFY(a.id == b.id || glm::length(offsetBetween(scenario.arena.bounds, a.position,
                                                                  b.position)) >= touching);
            }
        }
    }
};

THRONG_TEST_SUITE(SpawningTest)
#include "spawning_test.moc"
