#include "geometry/import/level.h"
#include "leader_scenes.h"
#include "support/allocations.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

using Spot = glm::dvec2;

double distanceToSegment(Spot point, Spot a, Spot b) {
    const double share = std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
    return glm::distance(point, a + (b - a) * share);
}

bool isClear(const Arena& arena, Spot from, Spot to, double radius) {
    const auto side = [](Spot a, Spot b, Spot p) {
        return (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x);
    };
    for (const Obstacle& obstacle : arena.obstacles) {
        for (std::size_t i = 0; i < obstacle.polygon.size(); ++i) {
            const Spot a = obstacle.polygon[i];
            const Spot b = obstacle.polygon[(i + 1) % obstacle.polygon.size()];
            if ((side(a, b, from) != side(a, b, to) && side(from, to, a) != side(from, to, b)) ||
                distanceToSegment(a, from, to) < radius) {
                return false;
            }
        }
    }
    return true;
}

// Dijkstra's search over all straight lines between points on circles round the corners. Infinite if there is
// no way. It shares nothing with the product, which has no such graph.
double shortestWay(const Arena& arena, Spot start, Spot goal, double radius) {
    constexpr int sides = 12;
    std::vector<Spot> spots{start, goal};
    for (const Obstacle& obstacle : arena.obstacles) {
        for (const Spot corner : obstacle.polygon) {
            for (int i = 0; i < sides; ++i) {
                const double angle = 2 * std::numbers::pi * i / sides;
                const Spot spot = corner + Spot(std::cos(angle), std::sin(angle)) * (radius * 1.04);
                if (distanceToWalls(arena, spot) >= radius) {
                    spots.push_back(spot);
                }
            }
        }
    }
    std::vector<double> lengths(spots.size(), INFINITY);
    std::vector<bool> done(spots.size());
    lengths[0] = 0;
    for (std::size_t best = 0; best != 1;) {
        done[best] = true;
        std::size_t next = 1;
        for (std::size_t i = 0; i < spots.size(); ++i) {
            const double length = lengths[best] + glm::distance(spots[best], spots[i]);
            if (length < lengths[i] && isClear(arena, spots[best], spots[i], radius)) {
                lengths[i] = length;
            }
            next = !done[i] && lengths[i] < lengths[next] ? i : next;
        }
        best = next;
    }
    return lengths[1];
}

// Planks at any angle, which cross each other and the arena's edges.
Scenario woodpile(unsigned seed) {
    Dice dice(seed);
    Scenario scenario = leaderField(36, 30, {}, {});
    const float radius = scenario.species[0].behaviour.radius = dice.between(0.15F, 0.45F);
    for (int left = 26; left > 0; --left) {
        const glm::vec2 centre{dice.between(0, 36), dice.between(0, 30)};
        const glm::vec2 reach{dice.between(1, 7), dice.between(0.03F, 0.8F)};
        addObstacle(scenario, turnedBox(centre, dice.between(0, 4), -reach.x, -reach.y, reach.x, reach.y));
    }
    for (const auto& [position, west] :
         {std::pair(&scenario.spawns[0].positions[0], 0.0F), std::pair(&scenario.player->position, 28.0F)}) {
        do {
            *position = {dice.between(west, west + 8), dice.between(0, 30), 0};
        } while (distanceToWalls(scenario.arena, Spot(*position)) < radius + 0.3);
    }
    return scenario;
}

double lengthOf(const World& world, const LeaderPath& path) {
    glm::vec3 last = world.agentsById().at(path.leader).position;
    double length = 0;
    for (const glm::vec3 point : path.points) {
        length += glm::distance(std::exchange(last, point), point);
    }
    return length;
}

// A platform 2 m high in the east, and along the north edge a ramp up to it.
Scenario terrace(glm::vec2 leader, glm::vec2 player, float rampWidth = 3) {
    Scenario scenario = leaderField(40, 30, leader, player);
    addPlatform(scenario, box(20, 0, 40, 30), 2);
    addRamp(scenario, 12, 27 - rampWidth, 20, 27, 2);
    return scenario;
}

float northernmost(const Journey& journey) {
    return std::ranges::max(journey.track, {}, &glm::vec3::y).y;
}

} // namespace

class LeaderPathsTest : public QObject {
    Q_OBJECT

private slots:
    void everyTenthPublishedProblemIsWalkedNearTheOptimum_data() {
        QTest::addColumn<QString>("path");
        for (const char* name : {"arena", "den312d", "Berlin_0_256"}) {
            QTest::newRow(name) << QString(THRONG_DATA_DIR "/maps/%1.map").arg(name);
        }
    }

    void everyTenthPublishedProblemIsWalkedNearTheOptimum() {
        QFETCH(QString, path);
        if (!QFile::exists(path + ".scen")) {
            QSKIP("The Moving AI maps are not in " THRONG_DATA_DIR "/maps.");
        }
        const Arena arena =
            importLevel(readLevel(readFile(path).toStdString(), "level", {}), {.cellSize = 1}).scenario.arena;
        std::vector<double> ratios;
        std::size_t problems = 0;
        for (const QByteArray& line : readFile(path + ".scen").split('\n')) {
            const QList<QByteArray> fields = line.simplified().split(' ');
            if (fields.size() != 9 || problems++ % 10 != 0) {
                continue;
            }
            const auto centreOf = [&](int column) {
                return glm::vec2(fields[column].toFloat() + 0.5F,
                                 fields[3].toFloat() - fields[column + 1].toFloat() - 0.5F);
            };
            Scenario scenario = leaderField(1, 1, centreOf(4), centreOf(6));
            scenario.arena = arena;
            const double optimum = fields[8].toDouble();
            const Journey journey = walkToPlayer(scenario, 10 + optimum);
            QVERIFY2(journey.arrived && journey.length <= optimum * 1.05 + 1,
                     qPrintable(QString("%1: %2 m").arg(line.simplified()).arg(journey.length)));
            ratios.push_back(optimum > 0 ? journey.length / optimum : 1);
        }
        QVERIFY(ratios.size() >= 10);
        qInfo("%zu problems; walked over optimum: worst %.3f, mean %.3f", ratios.size(),
              std::ranges::max(ratios), std::accumulate(ratios.begin(), ratios.end(), 0.0) / ratios.size());
    }

    void pathsAmongPlanksAreClearAndNearTheShortest() {
        std::vector<double> ratios;
        int withoutWay = 0;
        for (unsigned seed = 0; seed < 60; ++seed) {
            const Scenario scenario = woodpile(seed);
            const double radius = scenario.species[0].behaviour.radius;
            const double shortest = shortestWay(scenario.arena, Spot(scenario.spawns[0].positions[0]),
                                                Spot(scenario.player->position), radius);
            const QByteArray which = "seed " + QByteArray::number(seed);
            World world(scenario);
            while (world.leaderPaths().empty() && world.tick() < 60) {
                world.step();
            }
            const LeaderPath path = world.leaderPaths().at(0);
            for (std::size_t i = 0; i + 2 < path.points.size(); ++i) {
                QVERIFY2(isClear(scenario.arena, Spot(path.points[i]), Spot(path.points[i + 1]), radius),
                         which);
            }
            QVERIFY2((path.points.back() == scenario.player->position) == std::isfinite(shortest), which);
            if (!std::isfinite(shortest)) {
                ++withoutWay;
                continue;
            }
            QVERIFY2(lengthOf(world, path) > shortest * 0.99, which);
            const Journey journey = walkToPlayer(world, 10 + shortest);
            QVERIFY2(journey.arrived && journey.length < shortest * 1.1 + 1,
                     which + QString(": %1 m for %2").arg(journey.length).arg(shortest).toUtf8());
            ratios.push_back(journey.length / shortest);
        }
        QVERIFY(withoutWay >= 3 && ratios.size() >= 30);
        qInfo("walked over shortest: worst %.3f, mean %.3f", std::ranges::max(ratios),
              std::accumulate(ratios.begin(), ratios.end(), 0.0) / ratios.size());
    }

    void aDoorIsTakenIfAndOnlyIfTheBodyFits() {
        for (unsigned seed = 0; seed < 120; ++seed) {
            Dice dice(seed);
            const float radius = seed % 3 == 0 ? 0.25F : dice.between(0.1F, 0.9F);
            const float depth =
                seed % 4 == 0 ? dice.between(1, 4) : dice.between(0.02F, 0.3F); // to each side
            const float angle = seed % 5 == 0 ? 0 : dice.between(0, 7);
            const glm::vec2 door{dice.between(14, 16), dice.between(14, 16)};
            const Ring ends = turnedBox(door, angle, -7, dice.between(-6, 6), 7, dice.between(-6, 6));
            for (const float spare : {0.01F, dice.between(0.01F, 1.5F), -0.01F}) {
                Scenario scenario = leaderField(30, 30, ends[0], ends[2]);
                scenario.species[0].behaviour.radius = radius;
                addObstacle(scenario, turnedBox(door, angle, -depth, radius + spare / 2, depth, 30));
                addObstacle(scenario, turnedBox(door, angle, -depth, -30, depth, -radius - spare / 2));
                World world(scenario);
                const bool arrived = walkToPlayer(world, 25).arrived;
                QVERIFY2(arrived == (spare > 0) && !world.agent(0).stuck,
                         qPrintable(QString("seed %1, %2 m to spare").arg(seed).arg(spare)));
            }
        }
    }

    void aTightCorridorIsFollowedRoundItsBends() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            Dice dice(seed);
            const float angle = dice.between(0, 7);
            const glm::vec2 centre{dice.between(14, 16), dice.between(14, 16)};
            const Ring ends = turnedBox(centre, angle, -8, 3, 8, -2);
            Scenario scenario = leaderField(30, 30, ends[0], ends[2]);
            constexpr float width = 0.53F;
            addObstacle(scenario, turnedBox(centre, angle, -4, -30, 4, 0));
            addObstacle(scenario, turnedBox(centre, angle, width, 0, 4, 3));
            addObstacle(scenario, turnedBox(centre, angle, -4, width, 0, 30));
            addObstacle(scenario, turnedBox(centre, angle, 0, 3 + width, 4, 30));
            QVERIFY2(walkToPlayer(scenario, 25).arrived, QByteArray::number(seed));
        }
    }

    void aLeaderWalksOutOfAU() {
        Scenario scenario = leaderField(40, 30, {19, 15}, {24, 15});
        addObstacle(scenario, {{10, 9}, {21, 9}, {21, 21}, {10, 21}, {10, 20}, {20, 20}, {20, 10}, {10, 10}});
        const Journey journey = walkToPlayer(scenario, 30);
        QVERIFY(journey.arrived);
        THRONG_VERIFY_NEAR(journey.length, shortestWay(scenario.arena, {19, 15}, {24, 15}, 0.25), 1.5);
    }

    void aRampLeadsToAPlayerOnAPlatform() {
        for (const float width : {3.0F, 0.8F}) {
            const Journey journey = walkToPlayer(terrace({18, 5}, {20.4F, 5}, width), 60);
            QVERIFY(journey.arrived);
            QCOMPARE(journey.track.back().z, 2.0F);
            // To where the ramp's side is a mere step, up the ramp, and back along the platform.
            THRONG_VERIFY_NEAR(journey.length, 2 * (22.25 - width) + 7.4, 2);
        }
    }

    void aDropIsUsedOnlyDownwards() {
        const Journey down = walkToPlayer(terrace({25, 5}, {15, 5}), 60);
        QVERIFY(down.arrived);
        THRONG_VERIFY_NEAR(down.length, 10, 0.3);
        const Journey up = walkToPlayer(terrace({15, 5}, {25, 5}), 60);
        QVERIFY(up.arrived && northernmost(up) > 24);

        // Far enough to need a search, which also has to go round a wall.
        Scenario far = terrace({38, 3}, {2, 3});
        addObstacle(far, box(10, 0, 11, 8));
        const Journey searched = walkToPlayer(far, 60);
        QVERIFY(searched.arrived && northernmost(searched) < 10);
    }

    void whatIsAWallFollowsTheGait() {
        Scenario climber = terrace({15, 5}, {35, 5});
        climber.species[0].behaviour.maxStep = 2;
        THRONG_VERIFY_NEAR(walkToPlayer(climber, 60).length, 20, 0.3);

        Scenario feeble = terrace({15, 5}, {25, 5});
        feeble.species[0].behaviour.maxSlope = 10;
        const Journey waiting = walkToPlayer(feeble, 30);
        QVERIFY(!waiting.arrived);
        THRONG_VERIFY_BELOW(glm::distance(waiting.track.back(), {19.75F, 5, 0}), 0.7F);

        Scenario stairs = leaderField(40, 30, {5, 5}, {35, 5});
        addPlatform(stairs, box(20, 0, 40, 30), 1.5F);
        for (int step = 1; step < 5; ++step) {
            addPlatform(stairs, box(18.5F + 0.3F * step, 20, 20, 22), 0.3F * step);
        }
        QVERIFY(walkToPlayer(stairs, 60).arrived);
    }

    void aSteepHillIsWalkedRoundAndAGentleOneCrossed() {
        for (const float height : {2.0F, 15.0F}) {
            Scenario scenario = leaderField(50, 30, {3, 15}, {47, 15});
            addHill(scenario, {25, 15}, 8, height);
            const Journey journey = walkToPlayer(scenario, 45);
            QVERIFY(journey.arrived);
            THRONG_VERIFY_NEAR(std::ranges::max(journey.track, {}, &glm::vec3::z).z, height < 3 ? 2 : 0, 0.4);
        }
    }

    void aPathBetweenSteepPatchesCanReallyBeWalked() {
        int withPath = 0;
        for (unsigned seed = 0; seed < 30; ++seed) {
            Dice dice(seed);
            const std::size_t side = 15 + dice.below(50);
            const float roughness = dice.between(1, 1.8F) * 60 / side;
            std::vector<float> heights(side * side);
            std::ranges::generate(heights, [&] { return dice.between(0, roughness); });
            Scenario scenario = leaderField(60, 60, {5, 20}, {55, 40});
            scenario.arena.terrain = {
                {0, 0}, {60, 60}, side, std::make_shared<const std::vector<float>>(heights)};
            World world(scenario);
            run(world, 300);
            if (glm::distance(world.leaderPaths().at(0).points.back(), world.player()->position) < 0.3F) {
                ++withPath;
                QVERIFY2(walkToPlayer(world, 120).arrived, QByteArray::number(seed));
            }
        }
        QVERIFY(withPath >= 24);
    }

    void aDoorBetweenRoundPillarsIsFound() {
        for (const int corners : {8, 64, 256}) {
            Scenario scenario = leaderField(30, 30, {8, 18}, {22, 19});
            for (const float side : {-1.0F, 1.0F}) {
                const glm::vec2 centre(15.2F, 14.9F + side * 2.26F);
                Ring pillar;
                for (int i = 0; i < corners; ++i) {
                    const float angle = 2 * std::numbers::pi_v<float> * i / corners;
                    pillar.push_back(centre + 2.0F * glm::vec2(std::cos(angle), std::sin(angle)));
                }
                addObstacle(scenario, pillar);
                addObstacle(scenario, box(15, centre.y, 15.4F, centre.y + side * 20));
            }
            QVERIFY(walkToPlayer(scenario, 20).arrived);
        }
    }

    void aSeamAndAnOpenEdgeAreWaysRound() {
        for (const Edges edges : {Edges::Solid, Edges::Wrap, Edges::Open}) {
            Scenario scenario = leaderField(60.5F, 20.3F, {10, 10}, {45, 10});
            scenario.arena.bounds.edges = edges;
            addObstacle(scenario, box(30, -5, 31, 30));
            addObstacle(scenario, box(2, 8, 3, 12));
            const Journey journey = walkToPlayer(scenario, 45);
            QCOMPARE(journey.arrived, edges != Edges::Solid);
            if (journey.arrived) {
                THRONG_VERIFY_NEAR(journey.length, edges == Edges::Wrap ? 26.1 : 47, 1);
            }
        }
    }

    void withNoPathEachGoesToTheNearestPlaceThatItCanReach() {
        Scenario scenario = leaderField(60, 40, {5, 35}, {31, 20});
        addObstacle(scenario, box(24, 14, 34, 26), {box(25, 15, 33, 25)});
        addObstacle(scenario, box(44, 2, 56, 10), {box(45, 3, 55, 9)});
        addPlatform(scenario, box(18, 27, 40, 33), 1);
        addAgents(scenario, {{54, 4, 0}, {20, 30, 1}});
        scenario.species[0].behaviour.bodyContact = false;
        World world(scenario);
        run(world, 2400);
        const std::vector<Agent> leaders = world.agentsById();
        THRONG_VERIFY_BELOW(glm::distance(leaders[0].position, {34.25F, 20, 0}), 0.7F);
        THRONG_VERIFY_BELOW(glm::distance(leaders[1].position, {45.25F, 8.75F, 0}), 0.7F);
        THRONG_VERIFY_BELOW(glm::distance(leaders[2].position, {34.25F, 20, 0}), 0.7F);
        for (const Agent& leader : leaders) {
            QVERIFY(!leader.stuck && glm::length(leader.velocity) < 0.01F);
        }
    }

    void theSameSceneFarFromTheOriginGivesTheSameWalk() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            const glm::vec3 shift(9000, -7000, 0);
            const Scenario far = movedBy(woodpile(seed), shift);
            const Scenario near = movedBy(far, -shift); // with the same rounding of its corners
            const Journey one = walkToPlayer(near, 70);
            const Journey other = walkToPlayer(far, 70);
            QCOMPARE(other.arrived, one.arrived);
            THRONG_VERIFY_NEAR(other.length, one.length, 0.01 * one.length);
            THRONG_VERIFY_BELOW(glm::distance(other.track.back() - shift, one.track.back()), 0.2F);
        }
    }

    void aPathAcrossTwentyKilometresIsQuickAndSmall() {
        Scenario scenario = leaderField(20'000, 20'000, {15, 15}, {19'990, 19'990});
        addObstacle(scenario, {{10, 20}, {20, 20}, {20, 10}, {21, 10}, {21, 21}, {10, 21}});
        addObstacle(scenario, box(19'980, 19'980, 19'985, 19'995));
        const std::size_t before = bytesAllocated();
        World world(scenario);
        run(world, 30);
        THRONG_VERIFY_BELOW(bytesAllocated() - before, 1'000'000U);
        QCOMPARE(world.leaderPaths().at(0).points.back(), scenario.player->position);
        run(world, 1800);
        const glm::vec3 position = world.agent(0).position;
        THRONG_VERIFY_BELOW(70.0F, position.x + position.y);
    }

    void aLargeTerrainIsSurveyedOnlyAlongTheWay() {
        constexpr std::size_t side = 2049;
        std::vector<float> heights(side * side);
        for (std::size_t i = 0; i < heights.size(); ++i) { // a pillar in every 8 m by 8 m
            heights[i] = i % side % 8 < 2 && i / side % 8 < 2 ? 3 : 0;
        }
        Scenario scenario = leaderField(2048, 2048, {1004.5F, 1000.5F}, {1100.5F, 1044.5F});
        scenario.arena.terrain = {
            {0, 0}, {2048, 2048}, side, std::make_shared<const std::vector<float>>(heights)};
        World world(scenario);
        const std::size_t before = bytesAllocated();
        const Journey journey = walkToPlayer(world, 90);
        THRONG_VERIFY_BELOW(bytesAllocated() - before, 2'000'000U);
        QVERIFY(journey.arrived);
        THRONG_VERIFY_BELOW(journey.length, std::hypot(96, 44) * 1.1);
    }
};

THRONG_TEST_SUITE(LeaderPathsTest)
#include "leader_paths_test.moc"
