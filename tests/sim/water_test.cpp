#include "lab/density.h"
#include "lab/density_unit.h"
#include "support/aquarium.h"
#include "support/checks.h"
#include "support/reference.h"
#include "support/reference_fish.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>

#include <algorithm>

using namespace throng;
using namespace throng::test;

namespace {

constexpr double touching = -2e-5; // the room of a fish that rests on a face, less rounding

glm::vec3 avoidanceAt(Scenario scenario, glm::vec3 position) {
    addAgents(scenario, {position});
    const Decision decision = *World(scenario).explain(0);
    return std::find_if(decision.rules.begin(), decision.rules.end(),
                        [](const RuleShare& share) { return share.rule == "obstacle_turn"; })
        ->direction;
}

// From the closest of the points on a fine mesh of the ground.
glm::dvec3 fromGround(const Arena& arena, glm::dvec3 position) {
    glm::dvec3 best(9);
    for (int row = -80; row <= 80; ++row) {
        for (int column = -80; column <= 80; ++column) {
            const glm::dvec2 point = glm::dvec2(position) + glm::dvec2(column, row) * 0.02;
            const glm::dvec3 away = position - glm::dvec3(point, referenceHeight(arena, point));
            best = glm::length(away) < glm::length(best) ? away : best;
        }
    }
    return best;
}

template <class Predicate>
double shareOf(const World& world, const Predicate& holds) {
    const std::vector<Agent> agents = world.agentsById();
    return static_cast<double>(std::count_if(agents.begin(), agents.end(), holds)) / agents.size();
}

} // namespace

class WaterTest : public QObject {
    Q_OBJECT

private slots:
    void noFishEntersASolidAtAnySpeedOrTickRate() {
        for (unsigned seed = 0; seed < 48; ++seed) {
            Dice dice(seed);
            Scenario scenario =
                withRandomFish(seed % 2 == 0 ? randomScenario(seed) : randomUnevenScenario(seed));
            scenario.settings.tickRate = dice.oneIn(3) ? dice.between(1, 5) : dice.between(10, 120);
            scenario.settings.updateBudget = dice.oneIn(2) ? 1 : 0;
            for (Species& species : scenario.species) {
                if (swims(species.behaviour.model)) {
                    species.behaviour.speed = dice.oneIn(4) ? 200 : dice.between(2, 20);
                    species.behaviour.obstacleTurn = species.behaviour.turnAround = 0;
                }
            }
            World world(scenario);
            for (int tick = 0; tick < 20; ++tick) {
                QVERIFY2(leastRoom(world) > touching,
                         qPrintable(QString("seed %1, tick %2").arg(seed).arg(tick)));
                world.step();
            }
        }
    }

    void aFastFishNeverCrossesAThinWallOrCliff() {
        for (const bool asCliff : {false, true}) {
            for (const float speed : {20.0F, 1000.0F}) {
                Scenario scenario = tank(20, 10, 5);
                scenario.settings.tickRate = 30;
                scenario.settings.updateBudget = 1;
                scenario.species[0].behaviour = straightSwimmer(speed);
                scenario.species[0].behaviour.radius = 0.01F;
                scenario.species[0].behaviour.targetTurn = 200;
                scenario.target = {18, 5, 2};
                (asCliff ? addPlatform : addPillar)(scenario, box(10, -1, 10.05F, 11), 5);
                addCrowd(scenario, 40, box(0, 0, 9, 10));
                World world(scenario);
                for (int tick = 0; tick < 60; ++tick) {
                    world.step();
                    QCOMPARE(shareOf(world, [](const Agent& fish) { return fish.position.x <= 9.99001F; }),
                             1.0);
                }
                THRONG_VERIFY_BELOW(0.9,
                                    shareOf(world, [](const Agent& fish) { return fish.position.x > 9.9F; }));
            }
        }
    }

    void aFishPassesOverAWallThatEndsBelowIt() {
        Scenario scenario = tank(20, 10, 6);
        scenario.species[0].behaviour = straightSwimmer(2);
        addPillar(scenario, box(8, -1, 10, 11), 3);
        addAgents(scenario, {{5, 3, 3.11F}, {5, 7, 2.9F}}, {{1, 0, 0}, {1, 0, 0}});
        World world(scenario);
        run(world, 300);
        const std::vector<Agent> fish = world.agentsById();
        THRONG_VERIFY_BELOW(glm::distance(fish[0].position, {15, 3, 3.11F}), 1e-4);
        THRONG_VERIFY_BELOW(glm::distance(fish[1].position, {7.9F, 7, 2.9F}), 1e-3);
        QVERIFY(!fish[0].stuck && fish[1].stuck);
        THRONG_VERIFY_BELOW(glm::length(fish[1].velocity), 0.01);
    }

    void aFishSlidesAlongWhatItMeets() {
        Scenario scenario = tank(30, 30, 10);
        scenario.species[0].behaviour = straightSwimmer(5);
        addPillar(scenario, box(10, 0, 12, 15), 3);
        addRamp(scenario, 10, 20, 26, 30, 8);
        // Along a wall, over its top, along the tank's top, and up the ramp.
        addAgents(scenario, {{9.8F, 2, 1}, {11, 2, 3.2F}, {2, 2, 9.8F}, {12, 25, 1.101F}},
                  {{3, 4, 0}, {0, 4, -3}, {0, 4, 3}, {1, 0, 0}});
        World world(scenario);
        run(world, 60);
        const std::vector<Agent> fish = world.agentsById();
        THRONG_VERIFY_BELOW(glm::distance(fish[0].position, {9.9F, 6, 1}), 1e-3);
        THRONG_VERIFY_BELOW(glm::distance(fish[1].position, {11, 6, 3.1F}), 1e-3);
        THRONG_VERIFY_BELOW(glm::distance(fish[2].position, {2, 6, 9.9F}), 1e-3);
        THRONG_VERIFY_BELOW(glm::distance(fish[3].position, {16, 25, 3.1F}), 2e-3);
        for (std::size_t i = 0; i < 3; ++i) {
            THRONG_VERIFY_BELOW(glm::distance(fish[i].velocity, {0, 4, 0}), 0.02);
        }
    }

    void aFishTurnsFromTheClosestPointOfUnevenGround() {
        Scenario scenario = tank(40, 40, 20);
        addRamp(scenario, 2, 2, 12, 12, 5);
        THRONG_VERIFY_BELOW(
            glm::distance(avoidanceAt(scenario, {7, 7, 4}), glm::normalize(glm::vec3(-1, 0, 2))), 1e-4);
        QCOMPARE(avoidanceAt(scenario, {7, 7, 4.2F}), glm::vec3(0));
        QCOMPARE(avoidanceAt(scenario, {13, 7, 3}), glm::vec3(1, 0, 0));
        THRONG_VERIFY_BELOW(glm::distance(avoidanceAt(scenario, {12.6F, 7, 5.8F}), {0.6F, 0, 0.8F}), 1e-3);

        addHill(scenario, {25, 25}, 6, 4);
        addHill(scenario, {33, 22}, 3, 9);
        Dice dice(1);
        int near = 0;
        for (int trial = 0; trial < 150; ++trial) {
            const glm::vec2 point{dice.between(22, 37), dice.between(19, 27)};
            const glm::vec3 position(point, referenceHeight(scenario.arena, point) + dice.between(0.5F, 3));
            const glm::dvec3 away = fromGround(scenario.arena, position);
            const glm::dvec3 found = avoidanceAt(scenario, position);
            if (glm::length(away) > 1.5) {
                QCOMPARE(found, glm::dvec3(0));
            } else if (glm::length(away) < 1.45) {
                // Going back that way must meet the ground about as soon as going the best way does.
                const glm::dvec3 reached = glm::dvec3(position) - found * (glm::length(away) * 1.1 + 0.02);
                QVERIFY2(reached.z < referenceHeight(scenario.arena, reached),
                         qPrintable(QString::number(trial)));
                ++near;
            }
        }
        THRONG_VERIFY_BELOW(50, near);
    }

    void aSchoolCrossesARidgeToItsTarget() {
        Scenario scenario = tank(60, 20, 14);
        scenario.target = {52, 10, 6};
        const std::vector<float> heights{0, 0, 8, 0, 0, 0, 1, 7, 1, 0};
        scenario.arena.terrain = {{0, 0}, {60, 20}, 5, std::make_shared<const std::vector<float>>(heights)};
        addHill(scenario, {20, 10}, 4, 8);
        addPlatform(scenario, box(12, 0, 15, 8), 4);
        addCrowd(scenario, 80, box(1, 1, 10, 19));
        World world(scenario);
        for (int tick = 0; tick < 3000; ++tick) {
            world.step();
            THRONG_VERIFY_BELOW(touching, leastRoom(world));
        }
        QCOMPARE(shareOf(world, [](const Agent& fish) { return fish.position.x > 44; }), 1.0);
    }

    void aHillHidesOnlyThoseBehindIt() {
        Scenario scenario = tank(20, 20, 10);
        scenario.species[0].behaviour.senseRadius = 9;
        addHill(scenario, {10, 10}, 3, 4);
        addAgents(scenario, {{7, 10, 2}, {13, 10, 2}, {12, 10, 8}});
        QCOMPARE(World(scenario).explain(0)->neighbours, std::vector<std::uint32_t>{2});
    }

    void shallowWaterPinsNobodyToTheTop() {
        Scenario scenario = tank(30, 30, 1.2F);
        addCrowd(scenario, 60);
        World world(scenario);
        run(world, 1200);
        QCOMPARE(measure(world).all.stuck, 0.0);
        THRONG_VERIFY_BELOW(1.5, measure(world).all.speedMean);
    }

    void wrappingAndOpenEdgesLetFishThrough() {
        for (const Edges edges : {Edges::Wrap, Edges::Open}) {
            Scenario scenario = tank(10, 10, 10);
            scenario.arena.bounds.edges = edges;
            scenario.species[0].behaviour = straightSwimmer(3);
            addAgents(scenario, {{5, 5, 5}, {5, 5, 5}}, {{2, -2, 1}, {2, 1, -2}});
            World world(scenario);
            run(world, 360);
            const std::vector<Agent> fish = world.agentsById();
            const bool wraps = edges == Edges::Wrap;
            THRONG_VERIFY_BELOW(
                glm::distance(fish[0].position, wraps ? glm::vec3(7, 3, 9.9F) : glm::vec3(17, -7, 11)), 1e-4);
            THRONG_VERIFY_BELOW(
                glm::distance(fish[1].position, wraps ? glm::vec3(7, 1, 0.1F) : glm::vec3(17, 11, 0.1F)),
                1e-4);
        }
    }

    void aZoneFillsTheFreeWaterEvenly() {
        Scenario scenario = tank(40, 20, 10);
        scenario.species[0].behaviour.radius = 0.01F;
        addPillar(scenario, box(0, 0, 10, 20), 5);
        addCrowd(scenario, 6000, box(0, 0, 20, 20));
        const World world(scenario);
        QCOMPARE(world.agentCount(), 6000U);
        THRONG_VERIFY_BELOW(touching, leastRoom(world));
        QCOMPARE(shareOf(world, [](const Agent& fish) { return fish.position.x <= 20; }), 1.0);
        THRONG_VERIFY_NEAR(shareOf(world, [](const Agent& fish) { return fish.position.x < 10; }), 1 / 3.0,
                           0.02);
        THRONG_VERIFY_NEAR(shareOf(world, [](const Agent& fish) { return fish.position.z < 5; }), 1 / 3.0,
                           0.02);
        // Equally high bands of a sphere have equal areas.
        THRONG_VERIFY_NEAR(shareOf(world, [](const Agent& fish) { return fish.heading.z > 0.5F; }), 0.25,
                           0.02);
        THRONG_VERIFY_NEAR(measure(world).all.speedMean, 2, 1e-5);
    }

    void aZoneFindsOneWellInAVastSolidOrSaysThatThereIsNone() {
        Scenario scenario = tank(2000, 2000, 3);
        addObstacle(scenario, box(-1, -1, 2001, 2001), {box(700, 900, 701, 901)});
        addCrowd(scenario, 20);
        addCrowd(scenario, 5, box(0, 0, 50, 50));
        World world(scenario);
        QCOMPARE(world.agentCount(), 20U);
        THRONG_VERIFY_BELOW(touching, leastRoom(world));
        THRONG_VERIFY_CONTAINS(QString::fromStdString(world.takeNotices().at(0)), "spawns[1]: placed 0 of 5");
    }

    void listedFishAreKeptWhereTheyHaveRoom() {
        Scenario scenario = tank(20, 20, 10);
        addPillar(scenario, box(5, 5, 15, 15), 4);
        addAgents(scenario, {{10, 10, 4.5F}, {10, 10, 3.5F}, {5.5F, 10, 1}, {2, 2, 30}},
                  {{0, 3, 4}, {1, 0, 0}, {1, 0, 0}, {0, 0, 0}});
        World world(scenario);
        const std::vector<Agent> fish = world.agentsById();
        QCOMPARE(fish[0].position, glm::vec3(10, 10, 4.5F));
        QCOMPARE(fish[0].velocity, glm::vec3(0, 3, 4));
        QCOMPARE(fish[0].heading, glm::vec3(0, 0.6F, 0.8F));
        THRONG_VERIFY_BELOW(glm::distance(fish[1].position, {10, 10, 4.1F}), 1e-3);
        THRONG_VERIFY_BELOW(glm::distance(fish[2].position, {4.9F, 10, 1}), 1e-3);
        THRONG_VERIFY_BELOW(glm::distance(fish[3].position, {2, 2, 9.9F}), 1e-3);
        THRONG_VERIFY_NEAR(glm::length(fish[3].heading), 1, 1e-6);
        THRONG_VERIFY_CONTAINS(QString::fromStdString(world.takeNotices().at(0)), "moved 3 of 4");
    }

    void editsMoveOnlyTheFishThatTheyBury() {
        Scenario scenario = tank(30, 30, 12);
        addCrowd(scenario, 400);
        World world(scenario);
        const std::vector<Agent> before = world.agentsById();
        world.apply({PutObstacle{{.polygon = box(5, 5, 20, 20), .height = 6}}});
        for (const Agent& fish : world.agentsById()) {
            const glm::vec3 was = before[fish.id].position;
            const float depth = std::min({was.x - 5, was.y - 5, 20 - was.x, 20 - was.y, 6 - was.z}) + 0.1F;
            THRONG_VERIFY_BELOW(glm::distance(fish.position, was), depth > 0 ? depth + 1e-3 : 1e-9);
        }
        for (const Command& edit : std::vector<Command>{
                 SetHills{{{.centre = {24, 24}, .radius = 6, .height = 40}}}, SetParameter{0, "radius", 0.8},
                 SetBounds{{{8, 0, 1}, {27, 27, 5}, Edges::Solid}}}) {
            THRONG_VERIFY_BELOW(touching, leastRoom(world));
            world.apply({edit});
            THRONG_VERIFY_BELOW(touching, leastRoom(world));
            run(world, 20);
        }
        QCOMPARE(world.agentCount(), 400U);
        world.apply({SetParameter{0, "radius", 3}});
        QCOMPARE(world.agentCount(), 0U);
        THRONG_VERIFY_CONTAINS(QString::fromStdString(world.takeNotices().at(0)), "removed 400 agents");
    }

    void aSpeciesCanBecomeFishWhileItRuns() {
        Scenario before = field(30, 30);
        before.species.push_back({"other", Behaviour()});
        addCrowd(before, 50);
        addAgents(before, {{5, 5, 4}}, {}, 1);
        World world(before);
        run(world, 5);
        Scenario after = before;
        after.species[0].behaviour = Behaviour(Model::Fish);
        after.spawns[0].count = 60;
        world.apply(changeBetween(before, after).commands);
        run(world, 120);
        QCOMPARE(world.agentCount(), 61U);
        QCOMPARE(
            shareOf(world, [](const Agent& agent) { return (agent.position.z > 0) == (agent.species == 0); }),
            1.0);
        QCOMPARE(World::restore(world.save()).hash(), world.hash());
    }

    void swimmersAreCountedInCubesAndWalkersInSquares() {
        Scenario scenario = tank(10, 10, 10);
        scenario.species.push_back({"zombie", Behaviour()});
        addAgents(scenario, {{1, 1, 1}, {1, 1, 5}, {1.5F, 1, 5}, {1, 1.5F, 4.5F}, {5, 1, 1}});
        addAgents(scenario, {{1, 1, 0}, {5, 1, 0}}, {}, 1);
        const World world(scenario);
        const Measurement measured = measure(world);
        QCOMPARE(measured.bySpecies[0].densityMax, 3 / 8.0);
        QCOMPARE(measured.bySpecies[0].densityMean, (1 + 3 * 3 + 1) / 8.0 / 5);
        QCOMPARE(measured.bySpecies[1].densityMean, 1 / 4.0);
        QCOMPARE(densityUnit(std::span(scenario.species).first(1)), "m³");
        QCOMPARE(densityUnit(std::span(scenario.species).last(1)), "m²");
        QCOMPARE(densityUnit(scenario.species), "m²|m³");
        const DensityMap map = measureDensity(world);
        QCOMPARE(map.cells.size(), 2U);
        for (const DensityMap::Cell& cell : map.cells) {
            QCOMPARE(cell.density, cell.column == 0 ? 3 / 8.0F : 1 / 4.0F);
        }
    }
};

THRONG_TEST_SUITE(WaterTest)
#include "water_test.moc"
