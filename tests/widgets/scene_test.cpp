#include "support/suite.h"

#include "widgets/viewport/agent_poses.h"
#include "widgets/viewport/arena_mesh.h"
#include "widgets/viewport/colouring.h"
#include "widgets/viewport/orbit_camera.h"

#include <QLineF>
#include <QTest>

#include <algorithm>

namespace throng::studio::test {

// The viewport's geometry, without a window.
class SceneTest : public QObject {
    Q_OBJECT

    struct Areas {
        float roofs = 0;
        float walls = 0;
        float volume = 0; // by the divergence theorem, so a facet that faces inwards spoils it
    };

    static Areas areasOf(const Mesh& mesh) {
        Areas areas;
        for (std::size_t first = 0; first < mesh.size(); first += 3) {
            const glm::vec3 corner = mesh[first].position;
            const glm::vec3 area =
                glm::cross(mesh[first + 1].position - corner, mesh[first + 2].position - corner) / 2.0F;
            areas.roofs += area.z;
            areas.walls += glm::length(glm::vec2(area));
            areas.volume += glm::dot(corner, area) / 3;
        }
        return areas;
    }

    static Arena arenaWith(Edges edges, Obstacle obstacle) {
        return {.bounds = {.max = {40, 30, 10}, .edges = edges}, .obstacles = {std::move(obstacle)}};
    }

private slots:
    // A table of strides by id would take 16 GB here.
    void anAgentWithTheHighestIdIsDrawnLikeAnyOther() {
        Frame frame{.scenario =
                        std::make_shared<const Scenario>(Scenario{.species = {{"zombie", Behaviour()}}})};
        Agent& agent = frame.agents.emplace_back();
        agent.id = std::numeric_limits<std::uint32_t>::max();
        agent.position = {2, 2, 0};
        OrbitCamera camera;
        camera.frame({.max = {4, 4, 2}}, OrbitCamera::Angle::Oblique);
        AgentPoses poses({.figures = 1});
        poses.update(frame, {}, camera);
        QCOMPARE(poses.of(Shape::Zombie).size(), 1U);
    }

    void aCourtyardIsOpenAndWalledWhicheverWayItsRingsRun() {
        Obstacle house{.polygon = {{10, 10}, {20, 10}, {20, 20}, {10, 20}},
                       .holes = {{{13, 13}, {17, 13}, {17, 17}, {13, 17}}},
                       .height = 2};
        for (int turn = 0; turn < 4; ++turn) {
            std::ranges::reverse(turn % 2 == 0 ? house.polygon : house.holes[0]);
            const Areas areas = areasOf(meshesOf(arenaWith(Edges::Open, house)).solids);
            QCOMPARE(areas.roofs, 84.0F);
            QCOMPARE(areas.walls, 112.0F);
            QCOMPARE(areas.volume, 168.0F);
        }
    }

    void anOutlineThatCrossesItselfIsStillDrawn() {
        const Obstacle bowTie{.polygon = {{0, 0}, {4, 4}, {4, 0}, {0, 4}}, .height = 1};
        QCOMPARE(areasOf(meshesOf(arenaWith(Edges::Open, bowTie)).solids).volume, 8.0F);
    }

    void anObstacleOverAWrappingCornerComesBackAtAllFour() {
        const Obstacle box{.polygon = {{38, 28}, {43, 28}, {43, 32}, {38, 32}}, .height = 1};
        const Mesh solids = meshesOf(arenaWith(Edges::Wrap, box)).solids;

        QCOMPARE(areasOf(solids).roofs, 20.0F);
        for (const glm::vec3 corner : {glm::vec3(38, 28, 1), {3, 28, 1}, {3, 2, 1}, {38, 2, 1}}) {
            QVERIFY(std::ranges::find(solids, corner, &Vertex::position) != solids.end());
        }
        for (const Vertex& vertex : solids) {
            QVERIFY(QRectF(0, 0, 40, 30).contains(vertex.position.x, vertex.position.y));
        }
    }

    void aFramedArenaFillsTheViewWithNorthUp() {
        const QRectF view(0, 0, 1000, 500);
        for (const glm::vec3 size : {glm::vec3(110, 70, 9), {300, 5, 9}, {5, 300, 9}, {20'000, 20'000, 9}}) {
            for (const auto angle : {OrbitCamera::Angle::Oblique, OrbitCamera::Angle::Overhead}) {
                OrbitCamera camera;
                camera.frame({.min = {-50, 20, 0}, .max = glm::vec3(-50, 20, 0) + size}, angle);
                camera.resize(view.size());
                const QPointF southWest = camera.pixelOf({-50, 20, 0});
                const QPointF southEast = camera.pixelOf({size.x - 50, 20, 0});
                const QPointF northEast = camera.pixelOf({size.x - 50, size.y + 20, 0});

                QVERIFY(view.contains(southWest) && view.contains(southEast) && view.contains(northEast));
                QVERIFY(southEast.x() - southWest.x() > 900 || southEast.y() - northEast.y() > 450);
                QVERIFY(southEast.x() > southWest.x() && northEast.y() < southEast.y());
            }
        }
    }

    void theGroundStaysUnderThePointer() {
        OrbitCamera camera;
        camera.frame({}, OrbitCamera::Angle::Oblique);
        camera.orbit({120, -30});
        const QVector3D held = camera.groundAt({500, 250}).value();

        camera.zoom(0.4F, {500, 250});
        QVERIFY(QLineF(camera.pixelOf(held), {500, 250}).length() < 0.1);
        camera.pan({500, 250}, {380, 400});
        QVERIFY(QLineF(camera.pixelOf(held), {380, 400}).length() < 0.1);
    }

    void aHeatMapOverTwentyKilometresStaysSmallAndKeepsItsPeaks() {
        const HeatMap map = heatMapOf(
            {.origin = {-100, 50}, .cellSize = 2, .cells = {{-3, 0, 4}, {-4, 0, 0.25F}, {9'999, 9'999, 2}}});
        const auto colourAt = [&](QPointF place) {
            const QPointF pixel = (place - map.area.topLeft()) * map.image.width() / map.area.width();
            return map.image.pixel(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
        };
        QVERIFY(map.image.width() < 600 && map.image.height() < 600);
        QCOMPARE(colourAt({-105, 51}), heatScale().colourOf(4));
        QCOMPARE(colourAt({19'899, 20'049}), heatScale().colourOf(2));
        QCOMPARE(colourAt({5'000, 5'000}), heatScale().colourOf(0));
    }

    void eachColourModeReadsItsOwnQuantity() {
        Scenario scenario{.species = {{"zombie", Behaviour()}}};
        scenario.species[0].behaviour.maxSpeed = 2;
        scenario.settings.updateBudget = 1;
        const Frame frame{.scenario = std::make_shared<Scenario>(scenario),
                          .agents = {{}, {.velocity = {0, -2, 0}}, {.ticksSinceSteered = 2}},
                          .density = {.atAgent = {4, 0, 0}}};

        const ColourBy highestIn[] = {ColourBy::Density, ColourBy::Speed, ColourBy::Waiting};
        for (const ColourBy mode : highestIn) {
            const AgentColouring colouring(frame, mode);
            const std::span<const QRgb> ramp = colouring.scale().ramp;
            for (std::size_t agent = 0; agent < 3; ++agent) {
                QCOMPARE(colouring.colourOf(agent), highestIn[agent] == mode ? ramp.back() : ramp.front());
            }
        }
    }
};

THRONG_TEST_SUITE(SceneTest)

} // namespace throng::studio::test

#include "scene_test.moc"
