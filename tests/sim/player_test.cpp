#include "support/checks.h"
#include "support/hunts.h"
#include "support/reference.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

namespace {

// After so many metres along the points.
glm::dvec2 along(const std::vector<glm::dvec2>& points, double distance) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double leg = glm::distance(points[i - 1], points[i]);
        if (distance <= leg) {
            return points[i - 1] + (points[i] - points[i - 1]) * (distance / leg);
        }
        distance -= leg;
    }
    return points.back();
}

glm::dvec2 placeIn(const World& world) {
    return world.player()->position;
}

// By feeling along the ray a millimetre at a time, over level ground. Empty if a wall comes first.
std::optional<RayHit> firstByMarching(const World& world, glm::dvec3 origin, glm::dvec3 direction) {
    const std::vector<Agent> agents = world.agentsById();
    const Obstacle& wall = world.scenario().arena.obstacles[0];
    for (int step = 0; step < 30'000; ++step) {
        const glm::dvec3 point = origin + glm::normalize(direction) * (step * 1e-3);
        if (point.x > wall.polygon[0].x && point.x < wall.polygon[2].x && point.y > wall.polygon[0].y &&
            point.y < wall.polygon[2].y && point.z < wall.height) {
            break;
        }
        for (const Agent& agent : agents) {
            const glm::dvec3 offset = point - glm::dvec3(agent.position);
            const Behaviour& body = world.scenario().species[agent.species].behaviour;
            if (swims(body.model) ? glm::length(offset) <= body.radius
                                  : glm::length(glm::dvec2(offset)) <= body.radius && offset.z >= 0 &&
                                        offset.z <= body.eyeHeight + body.radius) {
                return RayHit{agent.id, static_cast<float>(step * 1e-3)};
            }
        }
    }
    return std::nullopt;
}

} // namespace

class PlayerTest : public QObject {
    Q_OBJECT

private slots:
    void aRouteIsWalkedAtItsSpeedWhateverTheTickRate() {
        for (const float tickRate : {7.0F, 60.0F, 240.0F}) {
            for (const bool loop : {false, true}) {
                Scenario scenario = field(30, 30);
                scenario.settings.tickRate = tickRate;
                addPlayer(scenario, {2, 2}, {{10, 8}, {10, 8}, {10, 20}, {5, 20}}).loop = loop;
                std::vector<glm::dvec2> way{{2, 2}, {10, 8}, {10, 20}, {5, 20}};
                if (loop) {
                    way.insert(way.end(), {{10, 8}, {10, 20}, {5, 20}});
                }
                World world(scenario);
                while (world.time() < 13) {
                    world.step();
                    THRONG_VERIFY_BELOW(glm::distance(placeIn(world), along(way, 4 * world.time())), 1e-3);
                }
                THRONG_VERIFY_NEAR(glm::length(world.player()->velocity), loop ? 4 : 0, 1e-3);
                QCOMPARE(world.agentCount(), 0U);
            }
        }
    }

    void scentsAreEvenlySpacedPointOnwardAndExpire() {
        for (const float tickRate : {2.0F, 60.0F}) {
            Scenario scenario = field(30, 30);
            scenario.settings.tickRate = tickRate;
            Player& player = addPlayer(scenario, {2, 2}, {{12, 2}, {12, 12}});
            player.scentSpacing = 0.7F;
            player.scentLifetime = 6;
            World world(scenario);
            run(world, static_cast<int>(5.5F * tickRate));
            const std::vector<Scent> scents(world.scents().begin(), world.scents().end());
            QCOMPARE(scents.size(), 28U);
            for (std::size_t i = 0; i < scents.size(); ++i) {
                const double walked = 0.7 * static_cast<double>(i + 1);
                THRONG_VERIFY_BELOW(
                    glm::distance(glm::dvec2(scents[i].position), along({{2, 2}, {12, 2}, {12, 12}}, walked)),
                    1e-3);
                THRONG_VERIFY_BELOW(
                    glm::distance(scents[i].direction, walked < 10 ? glm::vec2(1, 0) : glm::vec2(0, 1)),
                    1e-3);
                THRONG_VERIFY_NEAR(scents[i].tick / double{tickRate}, walked / 4 + 0.5 / tickRate,
                                   0.501 / tickRate);
            }
            while (world.time() < 12) {
                world.step();
                const auto young = std::count_if(scents.begin(), scents.end(), [&](const Scent& scent) {
                    return static_cast<float>(world.tick() - scent.tick) < 6 * tickRate;
                });
                QCOMPARE(std::ssize(world.scents()), young);
            }
            QVERIFY(world.scents().empty());
        }
    }

    void anObstacleBuriesTheScentsUnderIt() {
        Scenario scenario = field(30, 10);
        addPlayer(scenario, {2, 5}, {{22.5F, 5}});
        World world(scenario);
        run(world, 360);
        QCOMPARE(world.scents().size(), 20U);
        world.apply({PutObstacle{{.polygon = box(10.5F, 4, 15.5F, 6)}}});
        QCOMPARE(world.scents().size(), 15U);
    }

    void aFullTrailLosesItsOldestScent() {
        Scenario scenario = field(500, 10);
        Player& player = addPlayer(scenario, {1, 5}, {{401, 5}});
        player.speed = 100;
        player.scentSpacing = 0.05F;
        World world(scenario);
        run(world, 300);
        QCOMPARE(world.scents().size(), 4096U);
        THRONG_VERIFY_NEAR(world.scents().front().position.x, 401 - 4095 * 0.05, 0.06);
    }

    void aDrivenPlayerLeavesItsRouteAndReturnsToIt() {
        Scenario scenario = field(30, 30);
        addPlayer(scenario, {5, 5}, {{25, 5}});
        World world(scenario);
        world.apply({DrivePlayer{glm::vec2(0, 7)}});
        run(world, 60);
        world.apply({DrivePlayer{glm::vec2(0.5F, 0)}});
        run(world, 60);
        world.apply({DrivePlayer{glm::vec2(0)}});
        run(world, 60);
        THRONG_VERIFY_BELOW(glm::distance(placeIn(world), {7, 9}), 1e-3);
        QVERIFY(world.player()->driven && world.scenario() == scenario);
        world.apply({DrivePlayer{}});
        run(world, 300);
        THRONG_VERIFY_BELOW(glm::distance(placeIn(world), {25, 5}), 1e-3);
    }

    void aBadActionChangesNothing() {
        Scenario scenario = field(10, 10);
        THRONG_VERIFY_CONTAINS(errorOf([&] { World(scenario).apply({Shoot{{1, 0, 0}}}); }), "no player");
        addPlayer(scenario, {5, 5});
        World world(scenario);
        const std::string before = world.save();
        THRONG_VERIFY_CONTAINS(errorOf([&] {
                                   world.apply({DrivePlayer{glm::vec2(1)}, Shoot{{NAN, 0, 0}}});
                               }),
                               "finite");
        THRONG_VERIFY_CONTAINS(errorOf([&] {
                                   world.apply({SetTarget{glm::vec3(1)}, DrivePlayer{glm::vec2(INFINITY)}});
                               }),
                               "finite");
        QVERIFY(world.save() == before);
    }

    void thePlayerNeverOverlapsAWall() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            Scenario scenario = withRandomHunt(randomScenario(seed), seed);
            scenario.spawns.clear();
            scenario.settings.tickRate = seed % 2 == 0 ? 10 : 60;
            World world(scenario);
            Dice dice(seed);
            for (int tick = 0; tick < 300; ++tick) {
                if (tick > 150 && dice.oneIn(15)) {
                    world.apply({DrivePlayer{glm::vec2{dice.between(-2, 2), dice.between(-2, 2)}}});
                }
                world.step();
                QVERIFY(distanceToWalls(scenario.arena, placeIn(world)) >= scenario.player->radius);
            }
        }
    }

    void aPointOfTheRouteThatIsWalledOffIsGivenUp() {
        Scenario scenario = field(30, 30);
        addObstacle(scenario, box(10, 0, 10.05F, 30));
        addPlayer(scenario, {5, 5}, {{15, 8}, {5, 20}});
        World world(scenario);
        run(world, 900);
        THRONG_VERIFY_BELOW(glm::distance(placeIn(world), {5, 20}), 1e-3);
    }

    void thePlayerClimbsARampSlowlyDropsOffAndCannotClimbBack() {
        Scenario scenario = field(40, 10);
        addRamp(scenario, 10, 0, 20, 10, 5);
        addPlayer(scenario, {12, 5});
        World world(scenario);
        world.apply({DrivePlayer{glm::vec2(1, 0)}});
        run(world, 60);
        THRONG_VERIFY_NEAR(placeIn(world).x, 12 + 4 / 1.5, 1e-3);
        THRONG_VERIFY_NEAR(world.player()->position.z, (placeIn(world).x - 10) / 2, 1e-3);
        run(world, 240);
        QCOMPARE(world.player()->position.z, 0.0F);
        world.apply({DrivePlayer{glm::vec2(-1, 0)}});
        run(world, 600);
        THRONG_VERIFY_NEAR(placeIn(world).x, 20.25, 0.01);
        QCOMPARE(world.player()->position.z, 0.0F);
    }

    void thePlayerFollowsEdits() {
        Scenario scenario = field(30, 30);
        World world(scenario);
        const auto edit = [&] { world.apply(changeBetween(world.scenario(), scenario).commands); };
        addPlayer(scenario, {2, 2}, {{6, 2}, {6, 20}, {20, 20}});
        edit();
        run(world, 120);
        THRONG_VERIFY_BELOW(glm::distance(placeIn(world), {6, 6}), 1e-3);
        scenario.player->route.insert(scenario.player->route.begin(), {1, 1});
        scenario.player->speed = 2;
        edit();
        run(world, 60);
        THRONG_VERIFY_BELOW(glm::distance(placeIn(world), {6, 8}), 1e-3);
        addObstacle(scenario, box(5.5F, 5, 9, 12));
        edit();
        THRONG_VERIFY_BELOW(glm::distance(placeIn(world), {5.25, 8}), 0.01);
        scenario.player->position = {25, 25, 0};
        edit();
        QVERIFY(placeIn(world) == glm::dvec2(25) && !world.scents().empty() && world.scenario() == scenario);
        scenario.player.reset();
        edit();
        QVERIFY(!world.player() && world.scents().empty());
    }

    void aPlayerThatStartsInAWallIsMovedWithAMessage() {
        Scenario scenario = field(10, 10);
        addObstacle(scenario, box(4, 4, 6, 6));
        addPlayer(scenario, {5, 5.5F});
        World world(scenario);
        THRONG_VERIFY_CONTAINS(QString::fromStdString(world.takeNotices().at(0)),
                               "player: moved out of walls");
        THRONG_VERIFY_BELOW(glm::distance(placeIn(world), {5, 6.25}), 0.01);
    }

    void aShotRemovesTheFirstAgentAlongTheAim() {
        Scenario scenario = field(16, 16);
        scenario.species.push_back({"fish", Behaviour(Model::Fish)});
        scenario.species[1].behaviour.radius = 0.4F;
        addObstacle(scenario, box(10, 4, 10.5F, 12));
        scenario.arena.obstacles[0].height = 1.3F;
        addPlayer(scenario, {8, 8});
        addCrowd(scenario, 30, box(0, 0, 7, 16));
        addCrowd(scenario, 30, box(9, 0, 16, 16));
        addAgents(scenario, {{6, 6, 1.5F}, {9, 10, 1.5F}, {9, 6, 1}}, {}, 1);
        World world(scenario);
        Dice dice(4);
        std::uint32_t hits = 0;
        for (int shot = 0; shot < 60; ++shot) {
            const glm::vec3 aim{dice.between(-1, 1), dice.between(-1, 1), dice.between(-0.2F, 0.05F)};
            const std::optional<RayHit> expected = firstByMarching(world, {8, 8, 1.6}, aim);
            std::vector<Agent> left = world.agentsById();
            if (expected) {
                THRONG_VERIFY_NEAR(world.firstAlong({8, 8, 1.6F}, aim).value_or(RayHit()).distance,
                                   expected->distance, 2e-3);
                std::erase_if(left, [&](const Agent& agent) { return agent.id == expected->id; });
                ++hits;
            }
            world.apply({Shoot{aim}});
            QVERIFY(world.agentsById() == left);
        }
        QVERIFY(hits > 12 && hits < 48 && world.player()->shot == hits);
    }

    void aHillStopsAShot() {
        Scenario scenario = field(20, 20);
        addHill(scenario, {10, 10}, 3, 1.7F);
        addAgents(scenario, {{15, 10, 0}});
        const World world(scenario);
        QVERIFY(!world.firstAlong({5, 10, 1.65F}, {1, 0, 0}));
        QVERIFY(world.firstAlong({5, 10, 1.73F}, {1, 0, 0}));
        QVERIFY(!world.firstAlong({5, 10, 1.73F}, {0, 0, 0}));
    }

    void raisingThePopulationDoesNotBringBackTheShot() {
        Scenario scenario = field(20, 20);
        addAgents(scenario, {{10, 10, 0}});
        addCrowd(scenario, 9, box(0, 15, 20, 20));
        addPlayer(scenario, {5, 10});
        World world(scenario);
        world.apply({Shoot{{1, 0, 0}}});
        world.apply({SetPopulation{0, 11}});
        QCOMPARE(world.agentCount(), 10U);
    }

    void eachHunterReachesThePlayerOnceAndNeverThroughAWall() {
        Scenario scenario = field(30, 10);
        scenario.species[0].behaviour = coasting();
        addObstacle(scenario, box(0, 5.4F, 30, 5.45F));
        addAgents(scenario, {{10, 4.1F, 0}, {15, 3.9F, 0}, {20, 5.8F, 0}, {22, 5, 0}});
        scenario.species.push_back({"bystander", coasting()});
        Behaviour& bystander = scenario.species[1].behaviour;
        bystander.chase = bystander.followScent = 0;
        addAgents(scenario, {{24, 5, 0}}, {}, 1);
        addPlayer(scenario, {2, 5}, {{28, 5}, {2, 5}});
        World world(scenario);
        run(world, 900);
        QCOMPARE(world.player()->reached, 2U);
        for (const Agent& agent : world.agentsById()) {
            QCOMPARE(agent.reachedPlayer, agent.id == 0 || agent.id == 3);
        }
    }
};

THRONG_TEST_SUITE(PlayerTest)
#include "player_test.moc"
