#include "exporting/exports.h"
#include "exporting/gltf.h"
#include "exporting/level_mesh.h"
#include "sim/ground/ground.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace throng;
using namespace throng::test;

namespace {

// What three.js makes of the level. The places are glTF's x and z.
QJsonObject probe(const Scenario& scenario, const std::vector<glm::vec2>& places) {
    const Folder folder;
    folder.write("level.glb", QByteArray::fromStdString(levelGlb(scenario)));
    QJsonArray list;
    for (const glm::vec2 place : places) {
        list.push_back(QJsonArray{place.x, place.y});
    }
    folder.write("places.json", QJsonDocument(list).toJson());
    const Outcome outcome = folder.run("node", {scriptPath("probe_level.cjs"), "level.glb", "places.json"});
    if (outcome.status != 0) {
        qWarning("%s", qPrintable(outcome.err));
    }
    return outcome.json();
}

bool isInside(glm::vec2 place, const Ring& ring) {
    bool inside = false;
    glm::vec2 from = ring.back();
    for (const glm::vec2 to : ring) {
        if ((from.y > place.y) != (to.y > place.y) &&
            place.x < from.x + (to.x - from.x) * (place.y - from.y) / (to.y - from.y)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

// Of the ground that agents walk on, or of the highest obstacle.
double heightAt(glm::vec2 place, const Arena& arena, const Ground& ground) {
    double height = ground.heightAt(place);
    for (const Obstacle& obstacle : arena.obstacles) {
        forEachShift(arena.bounds, [&](Point shift) {
            const auto holds = [&](const Ring& ring) { return isInside(place + glm::vec2(shift), ring); };
            if (holds(obstacle.polygon) && std::ranges::none_of(obstacle.holes, holds)) {
                height = std::max<double>(height, ground.topOf(obstacle));
            }
        });
    }
    return height;
}

// Everything overlaps something, and one of each kind sticks out of the box.
Scenario jumble(Edges edges) {
    Scenario scenario;
    Arena& arena = scenario.arena;
    arena.bounds = {{-10, 5, -2}, {30, 35, 10}, edges};
    const std::vector<float> heights{0, 1, 0.5F, 2, 0, 3, 0.25F, 1.5F, 0, 1, 2, 0.5F};
    arena.terrain = {{-5, 5}, {30, 30}, 4, std::make_shared<const std::vector<float>>(heights)};
    arena.hills = {{0, {5, 20}, 8, 3}, {1, {8, 22}, 2, 1}, {2, {28, 33}, 6, 2}};
    arena.slopes = {{0, box(12, 8, 24, 16), {14, 8, -2}, {21, 11, 4}},
                    {1, box(-14, 24, -4, 30), {0, 0, 3}, {0, 0, 3}}};
    addObstacle(scenario, box(-2, 8, 10, 19), {box(0, 10, 4, 17), box(6, 10, 8, 12)});
    addObstacle(scenario, {{26, 14}, {26, 22}, {34, 20}});
    return scenario;
}

} // namespace

class ExportLevelTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!isOnPath("node") ||
            (!QFile::exists("/usr/share/javascript/three") && qgetenv("THRONG_THREE").isEmpty())) {
            QSKIP("nodejs or libjs-three is not installed");
        }
    }

    // Seen from above with north ahead, the L's upright is on the left and its foot runs to the right. A
    // viewer in glTF looks along −z, and has +x on the right.
    void leftStaysLeft() {
        Scenario scenario = field(10, 10);
        addObstacle(scenario, {{1, 1}, {6, 1}, {6, 2}, {2, 2}, {2, 9}, {1, 9}});
        const QJsonObject found =
            probe(scenario, {{1.5, -8}, {5, -1.5}, {8.5, -8}, {5, -8}, {1.5, 8}, {-1.5, -8}});
        QCOMPARE(found["heights"].toArray(), (QJsonArray{3, 3, 0, 0, QJsonValue(), QJsonValue()}));
        // A mirrored mesh would be inside out.
        THRONG_VERIFY_NEAR(found["nodes"][1]["volume"].toDouble(), 12 * 3, 1e-6);
    }

    void aNamedObstacleIsAClosedSolidOfItsOwnWithItsHole() {
        Scenario scenario = field(20, 20);
        addObstacle(scenario, box(15, 15, 16, 16));
        addObstacle(scenario, {{2, 2}, {2, 12}, {12, 12}, {12, 2}}, {box(4, 4, 8, 9)});
        scenario.arena.obstacles[1].name = scenario.name = hostileName;
        scenario.arena.obstacles[1].id = 77;
        const QJsonObject found = probe(scenario, {{3, -3}, {6, -6}});
        QCOMPARE(found["heights"].toArray(), (QJsonArray{3, 0}));
        const QJsonValue named = found["nodes"][2];
        QCOMPARE(named["name"].toString(), hostileName);
        QCOMPARE(named["extras"]["obstacle"].toInt(), 77);
        THRONG_VERIFY_NEAR(named["volume"].toDouble(), (100 - 20) * 3, 1e-6);
        THRONG_VERIFY_NEAR(found["nodes"][1]["volume"].toDouble(), 3, 1e-6);
    }

    void aSawFromSouthToNorthKeepsItsPlaceAndItsVolume() {
        Ring saw{{1, 101}, {1, 1}};
        for (int tooth = 0; tooth <= 200; ++tooth) {
            saw.emplace_back(2 + 4 * (tooth % 2), 1 + 0.5 * tooth);
        }
        Scenario scenario = field(10, 110);
        addObstacle(scenario, saw);
        const QJsonObject found = probe(scenario, {{5, -1.5}, {5, -2}, {1.5, -100}});
        QCOMPARE(found["heights"].toArray(), (QJsonArray{3, 0, 3}));
        THRONG_VERIFY_NEAR(found["nodes"][1]["volume"].toDouble(), 100 * (1 + 2) * 3, 1e-6);
        QCOMPARE(found["nodes"][1]["wrongNormals"].toInt(-1), 0);
    }

    void theMeshLiesWhereAgentsFindTheGroundAndTheWalls() {
        std::vector<Scenario> scenarios{jumble(Edges::Solid), jumble(Edges::Wrap), jumble(Edges::Open)};
        for (const BuiltInScenario& shipped : builtInScenarios()) {
            scenarios.push_back(shipped.scenario);
        }
        Dice dice(1);
        for (const Scenario& scenario : scenarios) {
            const Bounds& bounds = scenario.arena.bounds;
            std::vector<glm::vec2> places(scenario.name.empty() ? 250 : 60);
            for (glm::vec2& place : places) {
                place = {dice.between(bounds.min.x, bounds.max.x), -dice.between(bounds.min.y, bounds.max.y)};
            }
            const QJsonObject found = probe(scenario, places);
            QVERIFY(found["boundsHold"].toBool());
            for (const QJsonValue node : found["nodes"].toArray()) {
                QCOMPARE(node["wrongNormals"].toInt(-1), 0);
            }
            const Ground ground(scenario.arena);
            for (int i = 0; i < std::ssize(places); ++i) {
                THRONG_VERIFY_NEAR(found["heights"][i].toDouble(-1000),
                                   heightAt({places[i].x, -places[i].y}, scenario.arena, ground), 0.03);
            }
        }
    }

    void thousandsOfHillsGiveAMeshOfBoundedSize() {
        Arena arena{.bounds = {{0, 0, 0}, {2000, 2000, 10}}};
        Dice dice(2);
        for (std::uint32_t id = 0; id < 2000; ++id) {
            arena.hills.push_back({id, {dice.between(0, 2000), dice.between(0, 2000)}, 6, 1});
        }
        const std::vector<glm::vec3> points = levelMesh(arena).at(0).positions;
        THRONG_VERIFY_BELOW(points.size(), 1100U * 1100U);
        QVERIFY(std::ranges::count_if(points, [](glm::vec3 point) { return point.z > 0.5F; }) > 2000);
    }
};

THRONG_TEST_SUITE(ExportLevelTest)
#include "export_level_test.moc"
