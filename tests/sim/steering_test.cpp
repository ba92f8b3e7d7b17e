#include "model/parameter.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

using Ids = std::vector<std::uint32_t>;

} // namespace

class SteeringTest : public QObject {
    Q_OBJECT

private slots:
    void neighboursAndRulesEqualBruteForce() {
        std::size_t compared = 0;
        std::size_t skipped = 0;
        std::size_t blocked = 0;
        for (unsigned seed = 0; seed < 120; ++seed) {
            World world(randomScenario(seed));
            run(world, static_cast<int>(seed % 4) * 7);
            const std::vector<Agent> agents = world.agentsById();
            for (const Agent& agent : agents) {
                const ReferenceDecision expected = referenceDecision(world.scenario(), agents, agent);
                if (expected.borderline) {
                    ++skipped;
                    continue;
                }
                const Decision actual = *world.explain(agent.id);
                const QByteArray where = QString("seed %1, agent %2 ").arg(seed).arg(agent.id).toUtf8();
                QVERIFY2(actual.neighbours == expected.neighbours, where);
                QVERIFY2(actual.blocked == expected.blocked, where);
                for (const auto& [rule, direction] : expected.directions) {
                    QVERIFY2(glm::distance(directionOf(actual, rule), direction) < 1e-3,
                             where + std::string(rule).c_str());
                }
                ++compared;
                blocked += expected.blocked ? 1 : 0;
            }
        }
        qInfo("%zu decisions compared, %zu of them blocked; %zu borderline", compared, blocked, skipped);
        QVERIFY(compared > 10'000 && blocked > 300 && skipped < compared / 50);
    }

    // explain() steers one agent alone, and a tick steers it in a full batch.
    void aTickMakesTheDecisionThatWasExplained() {
        for (unsigned seed = 200; seed < 260; ++seed) {
            World world(randomScenario(seed));
            run(world, 3);
            std::vector<Decision> explained;
            for (const Agent& agent : world.agentsById()) {
                explained.push_back(*world.explain(agent.id));
            }
            world.step();
            for (const Agent& agent : world.agentsById()) {
                const Decision& decision = explained[agent.id];
                QVERIFY(glm::vec3(agent.wish, 0) == decision.wish);
                glm::vec3 sum(0);
                for (const RuleShare& share : decision.rules) {
                    const double weight = valueOf(world.scenario().species[agent.species].behaviour,
                                                  requireParameter(parametersOf(Model::Horde), share.rule));
                    const bool yields = share.rule == "alignment" || share.rule == "separation";
                    const bool attracts = share.rule == "cohesion" || share.rule == "chase" ||
                                          share.rule == "hunt" || share.rule.starts_with("follow_");
                    const bool dropped =
                        attracts ||
                        (yields && weight < world.scenario().species[agent.species].behaviour.cohesion);
                    QCOMPARE(share.weight, decision.blocked && dropped ? 0 : weight);
                    sum += share.share();
                }
                QVERIFY(sum == decision.wish);
            }
        }
    }

    void anUnknownIdHasNoDecision() { QVERIFY(!World(field(10, 10)).explain(0)); }

    void aRadiusAboveTheCellOrTheWorldFindsEachAgentOnce() {
        for (const Edges edges : {Edges::Solid, Edges::Wrap, Edges::Open}) {
            for (const float radius : {3.0F, 7.0F, 500.0F}) {
                Scenario scenario = field(12, 9);
                scenario.arena.bounds.edges = edges;
                scenario.species[0].behaviour.senseRadius = 0.3F; // the commoner species sets the cells
                scenario.species.push_back({"hawk", Behaviour()});
                scenario.species[1].behaviour.senseRadius = radius;
                scenario.species[1].behaviour.fieldOfView = 360;
                addCrowd(scenario, 10, {}, 1);
                addCrowd(scenario, 90);
                const World world(scenario);
                const std::vector<Agent> agents = world.agentsById();
                for (std::uint32_t id = 0; id < 10; ++id) {
                    QCOMPARE(world.explain(id)->neighbours,
                             referenceDecision(scenario, agents, agents[id]).neighbours);
                    QVERIFY(radius < 500 || world.explain(id)->neighbours.size() == 99);
                }
            }
        }
    }

    // Here the grid is folded many times over, and its cells hold agents from far apart.
    void clumpsInAHugeArenaSeeOnlyTheirOwn() {
        for (const Edges edges : {Edges::Solid, Edges::Wrap, Edges::Open}) {
            Scenario scenario = field(20'000, 20'000);
            scenario.arena.bounds.edges = edges;
            scenario.species[0].behaviour.fieldOfView = 360;
            Dice dice(5);
            for (int clump = 0; clump < 60; ++clump) {
                const float x = clump < 4 ? (clump % 2 == 0 ? 0 : 19'995) : dice.between(0, 19'995);
                const float y = clump < 4 ? (clump < 2 ? 0 : 19'995) : dice.between(0, 19'995);
                addCrowd(scenario, 15, box(x, y, x + 5, y + 5));
                addObstacle(scenario, box(x + 2, y + 1, x + 2.5F, y + 3));
            }
            World world(scenario);
            run(world, 30);
            const std::vector<Agent> agents = world.agentsById();
            for (std::size_t id = 0; id < agents.size(); id += id < 60 ? 1 : 7) {
                QCOMPARE(world.explain(id)->neighbours,
                         referenceDecision(scenario, agents, agents[id]).neighbours);
            }
        }
    }

    void tiesForTheLastPlaceGoToTheLowerId() {
        Scenario scenario = field(20, 20);
        scenario.species[0].behaviour.fieldOfView = 360;
        addAgents(scenario, {{10, 10, 0}, {10, 12, 0}, {12, 10, 0}, {8, 10, 0}, {10, 8, 0}, {11, 10, 0}});
        World world(scenario);
        const std::vector<Ids> expected{{5},          {1, 5},          {1, 2, 5},
                                        {1, 2, 3, 5}, {1, 2, 3, 4, 5}, {1, 2, 3, 4, 5}};
        for (std::size_t cap = 1; cap <= expected.size(); ++cap) {
            world.apply({SetParameter{0, "max_neighbours", static_cast<double>(cap)}});
            QCOMPARE(world.explain(0)->neighbours, expected[cap - 1]);
        }
    }

    void sightDoesNotLeakThroughAJoint() {
        Scenario scenario = field(20, 20);
        scenario.species[0].behaviour.fieldOfView = 360;
        addObstacle(scenario, box(9, 9, 10, 10));
        addObstacle(scenario, box(10, 10, 11, 11));
        addAgents(scenario, {{9.5, 10.5, 0}, {10.5, 9.5, 0}});
        QCOMPARE(World(scenario).explain(0)->neighbours, Ids{});
        scenario.species[0].behaviour.wallsBlockSight = false;
        QCOMPARE(World(scenario).explain(0)->neighbours, Ids{1});
    }

    void crowdsEitherSideOfAThinWallHaveNoEffectOnEachOther() {
        const auto westCrowd = [](bool withEastCrowd, bool wallsBlockSight) {
            Scenario scenario = field(12, 10);
            scenario.species[0].behaviour.wallsBlockSight = wallsBlockSight;
            scenario.species[0].behaviour.obstacleAvoidance = 0;
            addObstacle(scenario, box(5.99F, 0, 6.01F, 10));
            addCrowd(scenario, 80, box(0, 0, 6, 10));
            addCrowd(scenario, withEastCrowd ? 80 : 0, box(6, 0, 12, 10));
            World world(scenario);
            run(world, 600);
            std::vector<Agent> agents = world.agentsById();
            agents.resize(80);
            return agents;
        };
        QVERIFY(westCrowd(true, true) == westCrowd(false, true));
        QVERIFY(westCrowd(true, false) != westCrowd(false, false));
    }

    void wanderDriftsByTheStatedAngle_data() {
        QTest::addColumn<int>("budget");
        QTest::addColumn<float>("tickRate");
        QTest::newRow("all steered") << 0 << 60.0F;
        QTest::newRow("10% budget") << 200 << 60.0F;
        QTest::newRow("slow ticks") << 0 << 20.0F;
    }

    void wanderDriftsByTheStatedAngle() {
        QFETCH(int, budget);
        QFETCH(float, tickRate);
        Scenario scenario = field(500, 500);
        scenario.settings.updateBudget = budget;
        scenario.settings.tickRate = tickRate;
        Behaviour& behaviour = scenario.species[0].behaviour;
        behaviour.alignment = behaviour.cohesion = behaviour.separation = behaviour.obstacleAvoidance = 0;
        behaviour.wander = 1;
        behaviour.wanderDrift = 20;
        addCrowd(scenario, 2000);
        World world(scenario);
        run(world, 20);
        const std::vector<Agent> before = world.agentsById();
        run(world, static_cast<int>(4 * tickRate));

        double sum = 0;
        double squares = 0;
        glm::dvec2 headings(0);
        for (const Agent& agent : world.agentsById()) {
            THRONG_VERIFY_NEAR(glm::length(agent.wish), 1, 1e-6);
            const glm::vec2 old = before[agent.id].wish;
            const double degrees =
                std::atan2(old.x * agent.wish.y - old.y * agent.wish.x, glm::dot(old, agent.wish)) * 180 /
                std::numbers::pi;
            sum += degrees;
            squares += degrees * degrees;
            headings += agent.wish;
        }
        // Each bound is about four standard errors.
        THRONG_VERIFY_NEAR(std::sqrt(squares / 2000), 20 * std::sqrt(4), 2.5);
        THRONG_VERIFY_NEAR(sum / 2000, 0, 3.6);
        THRONG_VERIFY_BELOW(glm::length(headings) / 2000, 0.07);
    }
};

THRONG_TEST_SUITE(SteeringTest)
#include "steering_test.moc"
