#include "geometry/import/cell_outlines.h"
#include "sim/walls/solid_map.h"
#include "support/checks.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

glm::vec2 avoidanceOf(const World& world, std::uint32_t id) {
    for (const RuleShare& share : world.explain(id).value_or(Decision()).rules) {
        if (share.rule == "obstacle_avoidance") {
            return share.direction;
        }
    }
    return glm::vec2(std::nanf(""));
}

// Thin, sharp, overlapping and self-crossing obstacles.
void addJunk(Scenario& scenario, Dice& dice) {
    const Bounds& bounds = scenario.arena.bounds;
    for (int left = 8; left > 0; --left) {
        const glm::vec2 centre{dice.between(bounds.min.x, bounds.max.x),
                               dice.between(bounds.min.y, bounds.max.y)};
        Ring ring(3 + dice.below(3));
        for (glm::vec2& point : ring) {
            point = centre + glm::vec2{dice.between(-4, 4), dice.between(-4, 4)};
        }
        addObstacle(scenario, ring);
    }
}

} // namespace

class WallsTest : public QObject {
    Q_OBJECT

private slots:
    void aJaggedOutlineHoldsWhatItsEdgesSay() {
        Dice dice(1);
        Ring star;
        for (int corner = 0; corner < 2100; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / 2100;
            star.emplace_back(50.0 + Point(std::cos(angle), std::sin(angle)) *
                                         (10.0 + static_cast<double>(dice.below(30))));
        }
        Scenario scenario = field(100, 100);
        addObstacle(scenario, star);
        scenario.arena.obstacles.back().holes = {box(43, 43, 57, 57)};
        addObstacle(scenario, box(2, 2, 30, 30));
        const SolidMap solids(scenario.arena.obstacles);
        int inside = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            // Every other one is level with a corner.
            const double y = trial % 2 == 0 ? star[dice.below(star.size())].y
                                            : 1.003 + static_cast<double>(dice.below(9800)) / 100;
            const Point point(1.003 + static_cast<double>(dice.below(9800)) / 100, y);
            QCOMPARE(solids.contains(point), distanceToWalls(scenario.arena, point) < 0);
            inside += solids.contains(point) ? 1 : 0;
        }
        QVERIFY(inside > 100 && inside < 900);
    }

    void fastAgentNeverCrossesThinWall() {
        Scenario scenario = field(40, 20);
        scenario.settings.tickRate = 30;
        scenario.settings.updateBudget = 1;
        Behaviour& behaviour = scenario.species[0].behaviour;
        behaviour.maxSpeed = 20;
        behaviour.acceleration = 400;
        behaviour.obstacleAvoidance = 0;
        behaviour.radius = 0.05F;
        addObstacle(scenario, box(20, 0, 20.05F, 20));
        addAgents(scenario, std::vector<glm::vec3>(1, {10, 10, 0}), {{20, 0, 0}});
        addCrowd(scenario, 60, box(0, 0, 20, 20));
        World world(scenario);
        float farthest = 0;
        for (int tick = 0; tick < 900; ++tick) {
            world.step();
            for (const Agent& agent : world.agentsById()) {
                farthest = std::max(farthest, agent.position.x);
            }
        }
        QVERIFY(farthest <= 19.95F);
        QVERIFY(farthest > 19.94F);
    }

    void nobodyEverOverlapsAWall() {
        for (unsigned seed = 0; seed < 36; ++seed) {
            Dice dice(seed);
            Scenario scenario = field(24, 20);
            const glm::vec3 origin = seed % 4 == 3 ? glm::vec3(-29'000, 25'000, 0) : glm::vec3(0);
            scenario.arena.bounds = {origin, origin + scenario.arena.bounds.max,
                                     static_cast<Edges>(seed % 3)};
            scenario.settings.tickRate = dice.between(5, 60);
            Behaviour& behaviour = scenario.species[0].behaviour;
            behaviour.obstacleAvoidance = 0;
            behaviour.maxSpeed = dice.between(1, 60);
            behaviour.acceleration = dice.between(3, 300);
            behaviour.radius = dice.between(0.02F, 0.5F);
            addJunk(scenario, dice);
            addCrowd(scenario, 60);
            World world(scenario);
            for (int tick = 0; tick < 100; ++tick) {
                world.step();
                QVERIFY2(leastClearance(world) >= 0,
                         qPrintable(QString("seed %1, tick %2").arg(seed).arg(tick)));
            }
        }
    }

    void aWallTakesOnlyTheVelocityThatWentIntoIt() {
        Scenario scenario = field(60, 60);
        scenario.species[0].behaviour = coasting();
        addObstacle(scenario, {{0, 0}, {60, 0}, {60, 45}}); // its face runs along (0.8, 0.6)
        addAgents(scenario, {{4, 5, 0}}, {{5, 0, 0}});
        World world(scenario);
        run(world, 600);
        const Agent agent = world.agent(0);
        THRONG_VERIFY_NEAR(agent.velocity.x, 3.2, 1e-3);
        THRONG_VERIFY_NEAR(agent.velocity.y, 2.4, 1e-3);
        THRONG_VERIFY_NEAR(glm::dot(glm::vec2(agent.position), {0.8F, 0.6F}), 4 * 0.8 + 5 * 0.6 + 4 * 10,
                           0.01);
        THRONG_VERIFY_NEAR(leastClearance(world), 0, 1e-3);
    }

    void aBodySlidesOverJointsWithoutABump() {
        Scenario scenario = field(40, 10);
        scenario.species[0].behaviour = coasting();
        for (int i = 0; i < 40; ++i) {
            addObstacle(scenario, box(i, 0, i + 1, 2));
        }
        addAgents(scenario, {{1, 3, 0}}, {{3, -1, 0}});
        World world(scenario);
        run(world, 600);
        QCOMPARE(world.agent(0).velocity.x, 3.0F);
        QCOMPARE(world.agent(0).velocity.y, 0.0F);
    }

    void aBodyComesToRestInASharpCorner() {
        Scenario scenario = field(30, 20);
        scenario.species[0].behaviour = coasting();
        addObstacle(scenario, {{5, 2}, {28, 2}, {28, 18}, {5, 18}, {5, 13}, {20, 10}, {5, 7}});
        addAgents(scenario, {{2, 9, 0}}, {{9, 0, 0}});
        World world(scenario);
        run(world, 300);
        QCOMPARE(glm::length(world.agent(0).velocity), 0.0F);
        THRONG_VERIFY_NEAR(world.agent(0).position.x, 20 - 0.25 / std::sin(std::atan(0.2)), 0.01);
    }

    void aCorridorGivesTwoPointsAndAConvexCornerOne() {
        Scenario scenario = field(20, 20);
        scenario.species[0].behaviour.obstacleDistance = 2;
        addObstacle(scenario, {{5, 5}, {15, 5}, {15, 6}, {6, 6}, {6, 15}, {5, 15}});
        addAgents(scenario, {{6.5, 7, 0}, {15.6F, 6.8F, 0}, {10, 4.5, 0}});
        const World world(scenario);
        THRONG_VERIFY_BELOW(glm::distance(avoidanceOf(world, 0), glm::normalize(glm::vec2(1 / 0.5, 1 / 1.0))),
                            1e-5);
        THRONG_VERIFY_BELOW(glm::distance(avoidanceOf(world, 1), {0.6F, 0.8F}), 1e-5);
        QVERIFY(avoidanceOf(world, 2) == glm::vec2(0, -1)); // the wall's far face does not count
    }

    void howSolidsAreCutUpDoesNotChangeAvoidance() {
        Dice dice(3);
        CellMap cells{24, 24};
        Scenario boxes = field(24, 24);
        boxes.species[0].behaviour.obstacleDistance = 1.8F;
        boxes.species[0].behaviour.bodyContact = false;
        addCrowd(boxes, 1500);
        Scenario merged = boxes;
        Scenario overlapping = boxes;
        for (int i = 0; i < 24 * 24; ++i) {
            cells.solid.push_back(dice.oneIn(3));
        }
        for (int y = 0; y < 24; ++y) {
            for (int x = 0; x < 24; ++x) {
                if (cells.isSolid({x, y})) {
                    addObstacle(boxes, box(x, y, x + 1, y + 1));
                    addObstacle(overlapping, box(x, y, x + (cells.isSolid({x + 1, y}) ? 1.7F : 1), y + 1));
                }
            }
        }
        merged.arena.obstacles = outlinesOf(cells, 1, 3);
        const World expected(merged);
        for (const Scenario& scenario : {boxes, overlapping}) {
            const World actual(scenario);
            QVERIFY(actual.agentsById() == expected.agentsById());
            for (std::uint32_t id = 0; id < 1500; ++id) {
                THRONG_VERIFY_BELOW(glm::distance(avoidanceOf(actual, id), avoidanceOf(expected, id)), 1e-5);
                QCOMPARE(actual.explain(id)->neighbours, expected.explain(id)->neighbours);
            }
        }
    }

    void splittingASlantedEdgeDoesNotChangeAvoidance() {
        Scenario whole = field(20, 20);
        whole.species[0].behaviour.obstacleDistance = 3;
        addCrowd(whole, 300);
        Scenario split = whole;
        const Ring triangle{{3.1F, 4.2F}, {17.3F, 7.7F}, {8.9F, 16.3F}};
        addObstacle(whole, triangle);
        Ring pieces;
        for (int i = 0; i < 3 * 17; ++i) {
            pieces.push_back(glm::mix(triangle[i / 17], triangle[(i / 17 + 1) % 3], (i % 17) / 17.0F));
        }
        addObstacle(split, pieces);
        const World expected(whole);
        const World actual(split);
        for (std::uint32_t id = 0; id < 300; ++id) {
            THRONG_VERIFY_BELOW(glm::distance(avoidanceOf(actual, id), avoidanceOf(expected, id)), 1e-3);
        }
    }

    void aHoleKeepsItsAgentsInAndOthersOut() {
        Scenario scenario = field(20, 20);
        addObstacle(scenario, box(5, 5, 15, 15), {box(6, 6, 14, 14)});
        addCrowd(scenario, 40, box(6, 6, 14, 14));
        addCrowd(scenario, 40, box(0, 0, 20, 5));
        World world(scenario);
        run(world, 1200);
        for (const Agent& agent : world.agentsById()) {
            QCOMPARE(std::max(std::abs(agent.position.x - 10), std::abs(agent.position.y - 10)) < 4,
                     agent.id < 40);
        }
    }

    void aJamAtADoorPushesNobodyIntoAWall() {
        Scenario scenario = field(30, 12);
        Behaviour& behaviour = scenario.species[0].behaviour;
        behaviour = coasting();
        behaviour.bodyContact = true;
        behaviour.maxSpeed = 6;
        behaviour.acceleration = 30;
        behaviour.alignment = 3;
        behaviour.obstacleAvoidance = 0;
        addObstacle(scenario, box(15, 0, 15.2F, 5.5F));
        addObstacle(scenario, box(15, 6.5F, 15.2F, 12));
        std::vector<glm::vec3> positions;
        for (int row = 0; row < 20; ++row) {
            for (int column = 0; column < 10; ++column) {
                positions.emplace_back(8 + column * 0.6F, 0.3F + row * 0.6F, 0);
            }
        }
        addAgents(scenario, positions, std::vector<glm::vec3>(200, {6, 0, 0}));
        World world(scenario);
        for (int tick = 0; tick < 600; ++tick) {
            world.step();
            QVERIFY(leastClearance(world) >= 0);
        }
        const std::vector<Agent> agents = world.agentsById();
        QVERIFY(std::any_of(agents.begin(), agents.end(),
                            [](const Agent& agent) { return agent.position.x > 16; }));
    }

    // Against a search of a 4 cm lattice, which can only do worse than the true nearest place.
    void theBuriedMoveToTheNearestFreePlace() {
        std::size_t buried = 0;
        for (unsigned seed = 0; seed < 6; ++seed) {
            Dice dice(seed);
            Scenario before = field(14, 12);
            addCrowd(before, 60);
            Scenario after = before;
            addJunk(after, dice);
            addObstacle(after, box(4, 0, 9, 5));
            std::vector<glm::vec2> lattice;
            for (int row = 0; row < 300; ++row) {
                for (int column = 0; column < 350; ++column) {
                    if (const glm::vec2 point = glm::vec2(column, row) * 0.04F;
                        distanceToWalls(after.arena, point) >= 0.251) {
                        lattice.push_back(point);
                    }
                }
            }
            World world(before);
            const std::vector<Agent> old = world.agentsById();
            world.apply(changeBetween(before, after).commands);
            QCOMPARE(world.agentCount(), old.size());
            QVERIFY(leastClearance(world) >= 0);
            for (const Agent& agent : world.agentsById()) {
                const glm::vec2 from = old[agent.id].position;
                const bool wasFree = distanceToWalls(after.arena, from) >= 0.25;
                float nearest = wasFree ? 0 : 1e9F;
                for (const glm::vec2 point : lattice) {
                    nearest = std::min(nearest, glm::distance(from, point));
                }
                QVERIFY(glm::distance(from, glm::vec2(agent.position)) <= nearest);
                buried += wasFree ? 0 : 1;
            }
        }
        QVERIFY(buried > 100);
    }

    void aFinelyDividedCurveDoesNotSlowABody() {
        Scenario scenario = field(10, 10);
        scenario.settings.tickRate = 30;
        scenario.species[0].behaviour = coasting();
        Ring room;
        for (int i = 0; i < 256; ++i) {
            room.push_back(glm::vec2(5) + 2.0F * glm::vec2(std::cos(i * std::numbers::pi / 128),
                                                           std::sin(i * std::numbers::pi / 128)));
        }
        addObstacle(scenario, box(1, 1, 9, 9), {room});
        addAgents(scenario, {{6.749F, 5, 0}}, {{0, 10, 0}});
        World world(scenario);
        run(world, 10);
        const Agent before = world.agent(0);
        world.step();
        THRONG_VERIFY_NEAR(glm::distance(world.agent(0).position, before.position) * 30,
                           glm::length(before.velocity), 0.1);
    }

    void aStepLongerThanAWrappingArenaIsSweptWhole() {
        for (const float obstacleDistance : {0.6F, 50.0F}) { // which changes what is known of the walls
            Scenario scenario = field(1000, 2);
            scenario.arena.bounds.edges = Edges::Wrap;
            scenario.settings.tickRate = 10;
            scenario.species[0].behaviour = coasting();
            scenario.species[0].behaviour.obstacleDistance = obstacleDistance;
            addObstacle(scenario, box(100, -1, 100.1F, 3));
            addAgents(scenario, {{990, 1, 0}}, {{70, 32.5F, 0}});
            World world(scenario);
            run(world, 10);
            THRONG_VERIFY_BELOW(glm::distance(world.agent(0).position, {60, 1.5F, 0}), 0.002);
            run(world, 10);
            THRONG_VERIFY_NEAR(world.agent(0).position.x, 99.75, 0.01);
        }
    }

    // Without a bound on the search this takes hours, and the suite's time limit ends it.
    void hugeBodiesAmongFineWallsAreSoonPlacedOrRemoved() {
        Scenario scenario = field(120, 120);
        for (int y = 0; y < 80; y += 2) {
            for (int x = 0; x < 120; x += 2) {
                addObstacle(scenario, box(x, y, x + 0.5F, y + 0.5F));
            }
        }
        addCrowd(scenario, 1000);
        World world(scenario);
        world.apply({SetParameter{0, "radius", 15}});
        QCOMPARE(world.agentCount(), 1000U);
        QVERIFY(leastClearance(world) >= 0);
        world.apply({SetParameter{0, "radius", 40}});
        QCOMPARE(world.agentCount(), 0U);
    }
};

THRONG_TEST_SUITE(WallsTest)
#include "walls_test.moc"
