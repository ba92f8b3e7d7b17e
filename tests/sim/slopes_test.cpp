#include "support/checks.h"
#include "support/reference.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <set>

using namespace throng;
using namespace throng::test;

namespace {

Scenario coastingField() {
    Scenario scenario = field(60, 40);
    scenario.species[0].behaviour = coasting();
    return scenario;
}

// One agent, after `ticks`.
Agent after(Scenario scenario, glm::vec2 start, glm::vec2 velocity, int ticks) {
    addAgents(scenario, {{start, 0}}, {{velocity, 0}});
    World world(scenario);
    run(world, ticks);
    return world.agent(0);
}

glm::vec2 avoidanceAt(Scenario scenario, glm::vec2 place) {
    addAgents(scenario, {{place, 0}});
    for (const RuleShare& share : World(scenario).explain(0).value_or(Decision()).rules) {
        if (share.rule == "obstacle_avoidance") {
            return share.direction;
        }
    }
    return {9, 9};
}

} // namespace

class SlopesTest : public QObject {
    Q_OBJECT

private slots:
    void everyVelocityFollowsTheEquation() {
        Scenario scenario = field(60, 60);
        scenario.arena.bounds.edges = Edges::Open;
        addHill(scenario, {20, 30}, 14, 5);
        addHill(scenario, {34, 26}, 9, 2);
        Behaviour& behaviour = scenario.species[0].behaviour;
        behaviour.bodyContact = false;
        behaviour.wander = 2;
        behaviour.acceleration = 6;
        behaviour.uphill = 2.5F;
        behaviour.slopeSlowdown = 1.5F;
        addCrowd(scenario, 150, box(8, 18, 42, 42));
        World world(scenario);
        const double dt = 1.0 / 60;
        int slowed = 0;
        for (int tick = 0; tick < 85; ++tick) { // too soon for anyone to ease off
            const std::vector<Agent> before = world.agentsById();
            world.step();
            for (const Agent& agent : world.agentsById()) {
                const Agent& old = before[agent.id];
                const glm::dvec2 gradient = referenceGradient(scenario.arena, old.position);
                const glm::dvec2 push = double{behaviour.acceleration} * glm::dvec2(agent.wish) +
                                        double{behaviour.uphill} * gradient;
                glm::dvec2 velocity = (glm::dvec2(old.velocity) + push * dt) / (1 + behaviour.drag * dt);
                const double climb = std::max(0.0, glm::dot(gradient, glm::normalize(velocity)));
                const double limit = behaviour.maxSpeed / (1 + behaviour.slopeSlowdown * climb);
                slowed += glm::length(velocity) > limit && climb > 0.1 ? 1 : 0;
                velocity *= std::min(1.0, limit / glm::length(velocity));
                THRONG_VERIFY_BELOW(glm::distance(glm::dvec3(agent.velocity), {velocity, 0}), 1e-5);
                THRONG_VERIFY_BELOW(glm::distance(glm::dvec2(agent.position - old.position), velocity * dt),
                                    1e-5);
                THRONG_VERIFY_NEAR(agent.position.z, referenceHeight(scenario.arena, agent.position), 1e-5);
            }
        }
        QVERIFY(slowed > 1000);
    }

    void onlyAClimbSlowsAndNothingDrifts() {
        Scenario scenario = coastingField();
        addRamp(scenario, 10, 5, 30, 35, 10);
        scenario.species[0].behaviour.maxSpeed = 3;
        scenario.species[0].behaviour.slopeSlowdown = 2;
        THRONG_VERIFY_NEAR(after(scenario, {20, 20}, {3, 0}, 60).position.x, 20 + 3 / (1 + 2 * 0.5), 1e-4);
        THRONG_VERIFY_NEAR(after(scenario, {20, 20}, {-3, 0}, 60).position.x, 17, 1e-4);
        THRONG_VERIFY_BELOW(glm::distance(after(scenario, {20, 20}, {0, 3}, 60).position, {20, 23, 5}), 1e-4);
        QVERIFY(after(scenario, {20, 20}, {0, 0}, 600).position == glm::vec3(20, 20, 5));
    }

    void theUphillPushLeadsToTheSummitOrAway() {
        Scenario scenario = coastingField();
        addHill(scenario, {30, 20}, 10, 3);
        scenario.species[0].behaviour.drag = 1;
        scenario.species[0].behaviour.uphill = 4;
        THRONG_VERIFY_BELOW(glm::distance(after(scenario, {24, 17}, {0, 0}, 1800).position, {30, 20, 3}),
                            0.01);
        scenario.species[0].behaviour.uphill = -4;
        QCOMPARE(after(scenario, {24, 17}, {0, 0}, 1800).position.z, 0.0F);
    }

    void aStepIsTakenUpToItsLimit() {
        for (const float height : {0.35F, 0.36F}) {
            Scenario scenario = coastingField();
            addPlatform(scenario, box(20, 5, 50, 35), height);
            const Agent agent = after(scenario, {18, 20}, {2, 1}, 120);
            THRONG_VERIFY_NEAR(agent.position.x, height == 0.35F ? 22 : 20 - 0.25, 1e-3);
            THRONG_VERIFY_NEAR(agent.position.y, 22, 1e-3);
        }
    }

    void stairsAreClimbedButAStackOfStepsIsNot() {
        for (const float tread : {0.25F, 0.0F}) {
            Scenario scenario = coastingField();
            for (int step = 1; step <= 10; ++step) {
                addPlatform(scenario, box(20 + tread * step, 5, 50, 35), 0.2F * step);
            }
            QCOMPARE(after(scenario, {18, 20}, {3, 0}, 180).position.z, tread > 0 ? 2.0F : 0.0F);
        }
    }

    void steepGroundIsAWallFromBelowAndADropFromAbove() {
        Scenario scenario = coastingField();
        addRamp(scenario, 20, 5, 22, 35, 3);
        addPlatform(scenario, box(22, 5, 40, 35), 3);
        for (const float speed : {1.0F, 300.0F}) {
            const Agent below = after(scenario, {19, 10}, {speed, 2}, 120);
            QVERIFY(below.position.z == 0 && below.position.x > 19.8F && below.velocity.x == 0);
            THRONG_VERIFY_NEAR(below.position.y, 14, 1e-3);
        }
        const Agent above = after(scenario, {22.5F, 20}, {-0.5F, 0}, 200);
        QVERIFY(above.position.z == 0 && above.position.x < 20);
        scenario.species[0].behaviour.maxSlope = 57; // the ramp has 56.3°
        QCOMPARE(after(scenario, {19, 10}, {2, 0}, 120).position.z, 3.0F);
    }

    // As in a heightmap of 8 bits, where a gentle incline is a flight of steep, low risers.
    void aSteepRiseWithinAStepIsAStep() {
        for (const float height : {0.3F, 0.4F}) {
            Scenario scenario = coastingField();
            addRamp(scenario, 20, 5, 20.1F, 35, height);
            addPlatform(scenario, box(20.1F, 5, 50, 35), height);
            QCOMPARE(after(scenario, {18, 20}, {2, 0}, 180).position.z, height < 0.35F ? height : 0);
        }
    }

    void aRampOfJustTheSteepestAngleIsClimbedWhereverItLies() {
        for (const float offset : {0.0F, 300.0F, 9000.0F}) {
            for (const float angle : {0.3F, 1.1F, 2.0F, 4.4F}) {
                Scenario scenario = coastingField();
                scenario.arena.bounds.edges = Edges::Open;
                const glm::vec2 foot(offset);
                const glm::vec2 way(std::cos(angle), std::sin(angle));
                addPlatform(scenario, box(offset - 20, offset - 20, offset + 20, offset + 20), 0);
                scenario.arena.slopes[0].from = {foot, 0};
                scenario.arena.slopes[0].to = {foot + way * 4.0F, 4};
                QCOMPARE(after(scenario, foot - way, way * 3.0F, 180).position.z, 4.0F);
            }
        }
    }

    void nobodyIsTrappedBetweenSteepGroundAndAWall() {
        Scenario scenario = field(30, 30);
        addRamp(scenario, 10, 10, 12, 20, 4);
        addObstacle(scenario, box(8, 10, 10.5F, 20));
        addAgents(scenario, {{11.5F, 13, 0}, {11.5F, 15, 0}, {11.5F, 17, 0}});
        scenario.species[0].behaviour.wander = 2;
        World world(scenario);
        run(world, 3600);
        for (const Agent& agent : world.agentsById()) {
            QCOMPARE(agent.position.z, 0.0F);
        }
    }

    void aSlotBesideAWallIsWalkedOverUnlessTheBodyFits() {
        for (const float gap : {0.3F, 0.45F, 0.6F}) {
            Scenario scenario = coastingField();
            addPlatform(scenario, box(40, 5, 60 - gap, 35), 2);
            QCOMPARE(after(scenario, {58, 20}, {1, 1}, 240).position.z, gap < 0.5F ? 2.0F : 0.0F);
        }
    }

    void aDropFollowsGravity() {
        Scenario scenario = coastingField();
        addPlatform(scenario, box(10, 5, 20, 35), 5);
        const Agent falling = after(scenario, {19.99F, 20}, {3, 0}, 40);
        THRONG_VERIFY_NEAR(falling.position.z, 5 - 9.81 * (40 * 41 / 2.0) / 3600, 1e-4);
        THRONG_VERIFY_NEAR(falling.position.x, 21.99, 1e-3);
        const Agent landed = after(scenario, {19.99F, 20}, {3, 0}, 70);
        QVERIFY(landed.position.z == 0 && landed.velocity == glm::vec3(3, 0, 0));
        // However slowly it leaves, the body ends up clear of the cliff.
        QVERIFY(after(scenario, {19.999F, 20}, {0.01F, 0}, 70).position.x >= 20.25F);
    }

    void aGapNarrowerThanTheBodyIsWalkedOver() {
        for (const float gap : {0.001F, 0.04F, 0.4F, 0.6F}) {
            Scenario scenario = coastingField();
            addRamp(scenario, 10, 5, 20, 35, 2);
            addPlatform(scenario, box(20 + gap, 5, 40, 35), 2);
            QCOMPARE(after(scenario, {18, 20}, {1, 0}, 300).position.z, gap < 0.5F ? 2.0F : 0.0F);
        }
    }

    void nobodyPopsUpTheSideOrTheBackOfARamp() {
        Scenario scenario = coastingField();
        addRamp(scenario, 10, 10, 20, 20, 2);
        for (const float speed : {1.0F, 20.0F, 900.0F}) {
            THRONG_VERIFY_BELOW(
                glm::distance(after(scenario, {21, 15}, {-speed, 0}, 90).position, {20.25, 15, 0}), 1e-3);
            THRONG_VERIFY_BELOW(
                glm::distance(after(scenario, {15, 9}, {0, speed}, 90).position, {15, 9.75, 0}), 1e-3);
        }
        THRONG_VERIFY_NEAR(after(scenario, {11, 9}, {0, 2}, 90).position.z, 0.2, 1e-5); // low enough
    }

    void avoidanceFearsWhatCannotBeClimbed() {
        Scenario scenario = field(60, 40);
        scenario.species[0].behaviour.obstacleDistance = 1.5F;
        addRamp(scenario, 10, 10, 20, 20, 2);
        addPlatform(scenario, box(20, 10, 30, 20), 2);
        addRamp(scenario, 45, 10, 47, 20, 4);
        QVERIFY(avoidanceAt(scenario, {31, 15}) == glm::vec2(1, 0));
        QVERIFY(avoidanceAt(scenario, {25, 9}) == glm::vec2(0, -1));
        QVERIFY(avoidanceAt(scenario, {44, 15}) == glm::vec2(-1, 0));
        for (const glm::vec2 free : {glm::vec2(9.5F, 15), {19.5F, 15}, {15, 10.3F}, {29.5F, 15}, {32, 15}}) {
            QVERIFY(avoidanceAt(scenario, free) == glm::vec2(0, 0));
        }
    }

    // The only way on is up the ramp, and the only way round is over the platform's far edge.
    void aCrowdClimbsARampAndDropsOffThePlatformForGood() {
        Scenario scenario = field(44, 8);
        addRamp(scenario, 10, 0, 20, 8, 2);
        addPlatform(scenario, box(20, 0, 26, 8), 2);
        Behaviour& behaviour = scenario.species[0].behaviour;
        behaviour.uphill = 6;
        behaviour.obstacleAvoidance = 0.2F; // so that those below press on the edge
        behaviour.wander = 1;
        addCrowd(scenario, 150, box(0, 0, 10, 8));
        World world(scenario);
        std::set<std::uint32_t> onTop;
        std::set<std::uint32_t> fell;
        std::set<std::uint32_t> pressed;
        for (int tick = 0; tick < 7200; ++tick) {
            world.step();
            for (const Agent& agent : world.agentsById()) {
                const glm::vec3 feet = agent.position;
                QVERIFY(feet.x >= 26 || !fell.contains(agent.id));
                QVERIFY(feet.x <= 26 || onTop.contains(agent.id));
                if (feet.x > 20 && feet.x < 26 && feet.z == 2) {
                    onTop.insert(agent.id);
                } else if (agent.velocity.z < 0) {
                    fell.insert(agent.id);
                } else if (feet.z == 0 && feet.x > 26 && feet.x < 26.251F) {
                    pressed.insert(agent.id);
                }
            }
        }
        QVERIFY2(fell.size() > 135 && pressed.size() > 50,
                 qPrintable(QString("%1 fell, %2 pressed").arg(fell.size()).arg(pressed.size())));
    }

    void onAnyGroundNobodySinksEntersAWallOrClimbsTooMuch() {
        for (unsigned seed = 0; seed < 45; ++seed) {
            const Scenario scenario = randomUnevenScenario(seed);
            World world(scenario);
            for (int tick = 0; tick < 150; ++tick) {
                const std::vector<Agent> before = world.agentsById();
                world.step();
                const QByteArray place = QString("seed %1, tick %2").arg(seed).arg(tick).toUtf8();
                QVERIFY2(tick % 30 != 29 || leastClearance(world) >= 0, place);
                for (const Agent& agent : world.agentsById()) {
                    const Behaviour& own = scenario.species[agent.species].behaviour;
                    const glm::dvec3 moved =
                        offsetBetween(scenario.arena.bounds, before[agent.id].position, agent.position);
                    QVERIFY2(tick % 30 != 29 ||
                                 agent.position.z > referenceHeight(scenario.arena, agent.position) - 1e-4,
                             place);
                    // Within a tick, shoves can take it over a second ledge.
                    const double way = std::max<double>(glm::length(glm::dvec2(moved)), own.maxSpeed / 60);
                    QVERIFY2(moved.z <= 2 * own.maxStep + way * std::tan(glm::radians(own.maxSlope)) + 0.01,
                             place);
                }
            }
        }
    }

    void zonesFillOnlyGroundToStandOn() {
        Scenario scenario = field(30, 10);
        addRamp(scenario, 5, 0, 10, 10, 8);
        addPlatform(scenario, box(10, 0, 20, 10), 8);
        addCrowd(scenario, 300);
        World world(scenario);
        QCOMPARE(world.agentCount(), 300U);
        for (const Agent& agent : world.agentsById()) {
            const float x = agent.position.x;
            QVERIFY(x <= 5 || (x >= 10 && x <= 20) || x >= 20.25F);
            QCOMPARE(agent.position.z, x >= 10 && x <= 20 ? 8.0F : 0.0F);
        }
        scenario.spawns[0].polygon = box(6, 1, 9, 9);
        THRONG_VERIFY_CONTAINS(QString::fromStdString(World(scenario).takeNotices().at(0)), "too steep");
    }

    void agentsRiseWithNewGroundAndFallWhenItGoes() {
        Scenario flat = coastingField();
        addAgents(flat, {{20, 20, 0}, {40, 20, 0}});
        Scenario raised = flat;
        addPlatform(raised, box(15, 15, 25, 25), 3);
        addHill(raised, {40, 20}, 8, 2);
        raised.arena.terrain = {{0, 0}, {60, 40}, 2, std::make_shared<const std::vector<float>>(4, 0.5F)};
        World world(flat);
        world.apply(changeBetween(flat, raised).commands);
        QVERIFY(world.scenario() == raised);
        QVERIFY(world.agentsById()[0].position.z == 3 && world.agentsById()[1].position.z == 2.5F);
        world.apply(changeBetween(raised, flat).commands);
        run(world, 10);
        QVERIFY(world.agentsById()[0].position.z > 2.5F && world.agentsById()[0].velocity.z < 0);
        run(world, 60);
        QVERIFY(world.agentsById()[0].position == glm::vec3(20, 20, 0));
    }
};

THRONG_TEST_SUITE(SlopesTest)
#include "slopes_test.moc"
