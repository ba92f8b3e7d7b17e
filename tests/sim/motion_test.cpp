#include "support/checks.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

namespace {

// One tick of motion and contact on open ground, given each agent's wish.
std::vector<Agent> referenceStep(const Scenario& scenario, std::vector<Agent> agents) {
    const float dt = 1 / scenario.settings.tickRate;
    const auto behaviourOf = [&](const Agent& agent) { return scenario.species[agent.species].behaviour; };
    const auto limited = [](glm::vec3 vector, float most) {
        return vector * std::min(1.0F, most / glm::length(vector));
    };
    float largestBody = 0;
    for (Agent& agent : agents) {
        const Behaviour own = behaviourOf(agent);
        agent.velocity =
            limited((agent.velocity + glm::vec3(agent.wish, 0) * own.acceleration * dt) / (1 + own.drag * dt),
                    own.maxSpeed);
        agent.position += agent.velocity * dt;
        largestBody = std::max(largestBody, own.bodyContact ? own.radius : 0);
    }
    for (int pass = 0; pass < 2; ++pass) {
        const std::vector<Agent> frozen = agents;
        for (Agent& agent : agents) {
            const Behaviour own = behaviourOf(agent);
            glm::vec3 push(0);
            for (const Agent& other : frozen) {
                const glm::vec3 away = offsetBetween(scenario.arena.bounds, other.position, agent.position);
                const float overlap = own.radius + behaviourOf(other).radius - glm::length(away);
                if (other.id != agent.id && own.bodyContact && behaviourOf(other).bodyContact &&
                    overlap > 0) {
                    push += glm::normalize(away) * overlap / 2.0F;
                }
            }
            if (push != glm::vec3(0)) {
                push = limited(push, largestBody);
                agent.position += push;
                agent.velocity = limited(agent.velocity + push / dt, own.maxSpeed);
            }
        }
    }
    return agents;
}

struct Calm {
    double fastest = 0;     // m/s, of anyone at any tick
    double farthest = 0;    // from where it began
    double largestTurn = 0; // the distance between two headings
};

Calm watch(World& world, int ticks) {
    const std::vector<Agent> start = world.agentsById();
    Calm calm;
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        for (const Agent& agent : world.agentsById()) {
            calm.fastest = std::max<double>(calm.fastest, glm::length(agent.velocity));
            calm.farthest =
                std::max<double>(calm.farthest, glm::distance(agent.position, start[agent.id].position));
            calm.largestTurn =
                std::max<double>(calm.largestTurn, glm::distance(agent.heading, start[agent.id].heading));
        }
    }
    return calm;
}

double closestPair(const World& world) {
    const std::vector<Agent> agents = world.agentsById();
    double least = 1e30;
    for (const Agent& a : agents) {
        for (const Agent& b : agents) {
            least = a.id == b.id ? least : std::min<double>(least, glm::distance(a.position, b.position));
        }
    }
    return least;
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT

private slots:
    void motionAndContactEqualTheEquations() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            Scenario scenario = randomScenario(seed);
            scenario.arena.obstacles.clear();
            scenario.arena.bounds.edges = seed % 2 == 0 ? Edges::Wrap : Edges::Open;
            scenario.settings.updateBudget = seed % 5 == 0 ? 7 : 0;
            for (Spawn& spawn : scenario.spawns) {
                for (glm::vec3& position : spawn.positions) {
                    position.z = scenario.arena.bounds.min.z;
                }
            }
            World world(scenario);
            for (int tick = 0; tick < 8; ++tick) {
                std::vector<Agent> before = world.agentsById();
                world.step();
                const std::vector<Agent> actual = world.agentsById();
                for (Agent& agent : before) {
                    agent.wish = actual[agent.id].wish;
                }
                for (const Agent& expected : referenceStep(scenario, before)) {
                    const Agent& agent = actual[expected.id];
                    THRONG_VERIFY_BELOW(
                        glm::length(offsetBetween(scenario.arena.bounds, agent.position, expected.position)),
                        2e-4);
                    THRONG_VERIFY_BELOW(glm::distance(agent.velocity, expected.velocity), 1e-2);
                }
            }
        }
    }

    void aSteadyPushSettlesAtAccelerationOverDrag() {
        Scenario scenario = field(10, 10);
        scenario.arena.bounds.edges = Edges::Open;
        Behaviour& behaviour = scenario.species[0].behaviour;
        behaviour.wanderDrift = 0;
        addAgents(scenario, {{5, 5, 0}});
        World world(scenario);
        run(world, 1200);
        THRONG_VERIFY_NEAR(glm::length(world.agent(0).velocity),
                           behaviour.acceleration * behaviour.wander / behaviour.drag, 1e-4);
        THRONG_VERIFY_BELOW(glm::distance(world.agent(0).heading, glm::normalize(world.agent(0).velocity)),
                            1e-6);
        QVERIFY(glm::distance(world.agent(0).position, {5, 5, 0}) > 15); // open edges let it out
    }

    void aWrappingEdgeBringsAgentsBackOnTheOtherSide() {
        Scenario scenario = field(10, 8);
        scenario.arena.bounds.edges = Edges::Wrap;
        scenario.species[0].behaviour = coasting();
        addAgents(scenario, {{9, 1, 0}, {5, 5, 0}}, {{3, -2, 0}, {-903, 0, 0}});
        World world(scenario);
        run(world, 60);
        THRONG_VERIFY_BELOW(glm::distance(world.agentsById()[0].position, {2, 7, 0}), 1e-3);
        THRONG_VERIFY_BELOW(glm::distance(world.agentsById()[1].position, {2, 5, 0}), 1e-3);
    }

    void anAgentInTheAirFallsToTheGround() {
        Scenario scenario = field(10, 10);
        addAgents(scenario, {{5, 5, 8}});
        World world(scenario);
        run(world, 60);
        THRONG_VERIFY_NEAR(world.agent(0).position.z, 8 - 9.81 / 2, 0.1);
        run(world, 60);
        QCOMPARE(world.agent(0).position.z, 0.0F);
        QCOMPARE(world.agent(0).velocity.z, 0.0F);
    }

    void agentsOnOnePointCountEachOtherAndPart() {
        for (const std::size_t count : {2, 100}) {
            for (const bool contact : {true, false}) {
                Scenario scenario = field(40, 40);
                scenario.species[0].behaviour.wander = 0;
                scenario.species[0].behaviour.bodyContact = contact;
                addAgents(scenario, std::vector<glm::vec3>(count, {20, 20, 0}));
                World world(scenario);
                QCOMPARE(world.explain(0)->neighbours.size(), count - 1);
                QCOMPARE(measure(world).all.neighboursMean, count - 1.0);
                run(world, 600);
                QVERIFY(leastClearance(world) >= 0); // and so, finite
                THRONG_VERIFY_BELOW(contact ? 0.48 : 0.2, closestPair(world));
            }
        }
    }

    void idleAgentsComeToRestAndKeepFacingOneWay_data() {
        QTest::addColumn<QList<float>>("offsets"); // of each agent, from the middle
        QTest::addColumn<bool>("inCorridor");
        QTest::newRow("alone") << QList<float>{0} << false;
        QTest::newRow("side by side") << QList<float>{-0.3F, 0.3F} << false;
        QTest::newRow("within sight") << QList<float>{-1, 1} << false;
        QTest::newRow("in a 1 m corridor") << QList<float>{0.2F} << true;
    }

    void idleAgentsComeToRestAndKeepFacingOneWay() {
        QFETCH(QList<float>, offsets);
        QFETCH(bool, inCorridor);
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            Scenario scenario = field(40, 40);
            scenario.seed = seed;
            scenario.species[0].behaviour.wander = 0;
            scenario.species[0].behaviour.fieldOfView = seed % 2 == 0 ? 360 : 270;
            if (inCorridor) {
                addObstacle(scenario, box(0, 0, 19.5F, 40));
                addObstacle(scenario, box(20.5F, 0, 40, 40));
            }
            for (const float offset : offsets) {
                addAgents(scenario, {{20 + offset, 20, 0}}, {{0, offsets.size() == 1 ? 1 : 0, 0}});
            }
            World world(scenario);
            run(world, 2400); // two that see each other take 20 s to meet
            const Calm calm = watch(world, 600);
            THRONG_VERIFY_BELOW(calm.fastest, 0.005);
            THRONG_VERIFY_BELOW(calm.farthest, 0.001);
            QCOMPARE(calm.largestTurn, 0.0);
        }
    }

    void agentsAtRestAnswerAChangeAtOnce() {
        Scenario scenario = field(40, 40);
        scenario.species[0].behaviour.wander = 0;
        scenario.species[0].behaviour.fieldOfView = 360;
        addAgents(scenario, {{19.6F, 20, 0}, {20.4F, 20, 0}});
        World world(scenario);
        run(world, 1200);
        THRONG_VERIFY_NEAR(closestPair(world), 0.9, 0.001);
        world.apply({SetParameter{0, "separation_distance", 2}, SetParameter{0, "alignment", 0}});
        run(world, 60);
        THRONG_VERIFY_BELOW(1.3, closestPair(world));
    }

    void twoThousandUnderStrongCohesionStayApartAndSettle() {
        Scenario scenario = field(60, 60);
        scenario.species[0].behaviour.cohesion = 3;
        scenario.species[0].behaviour.wander = 0;
        addCrowd(scenario, 2000);
        World world(scenario);
        run(world, 3600);
        const Metrics metrics = measure(world).all;
        qInfo("closest pair %.3f m, mean nearest %.3f m, mean speed %.4f m/s", closestPair(world),
              metrics.nearestMean, metrics.speedMean);
        THRONG_VERIFY_BELOW(0.48, closestPair(world));
        THRONG_VERIFY_BELOW(metrics.nearestMean, 0.6); // cohesion did pack them
        THRONG_VERIFY_BELOW(metrics.speedMean, 0.001);
    }

    void farFromTheOriginSmallStepsStillAddUp() {
        for (const float tickRate : {60.0F, 1000.0F}) {
            Scenario scenario = field(20'000, 20'000);
            scenario.settings.tickRate = tickRate;
            scenario.species[0].behaviour = coasting();
            addObstacle(scenario, box(18'000, 17'990, 18'100, 18'000));
            addAgents(scenario, {{19'000, 17'000, 0}, {17'000, 19'000, 0}, {18'010, 18'000.25F, 0}},
                      {{0.05F, 0, 0}, {1, 0.17F, 0}, {0.05F, -1, 0}});
            World world(scenario);
            run(world, static_cast<int>(10 * tickRate));
            const std::vector<Agent> agents = world.agentsById();
            THRONG_VERIFY_BELOW(glm::distance(agents[0].position, {19'000.5F, 17'000, 0}), 0.003);
            THRONG_VERIFY_BELOW(glm::distance(agents[1].position, {17'010, 19'001.7F, 0}), 0.003);
            THRONG_VERIFY_NEAR(agents[2].position.x, 18'010.5, 0.003); // sliding along the wall
        }
    }
};

THRONG_TEST_SUITE(MotionTest)
#include "motion_test.moc"
