#include "studio.h"

#include "lab/built_in.h"
#include "support/checks.h"
#include "support/suite.h"
#include "widgets/panels/insight/inspector.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/colouring.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>
#include <QLabel>

namespace throng::studio::test {
namespace {

using namespace std::chrono_literals;

FramePtr frameAt(const Scenario& scenario, std::uint64_t tick) {
    return std::make_shared<Frame>(frameOf(unwatched(scenario, tick), std::make_shared<Scenario>(scenario)));
}

std::size_t countInView(const OrbitCamera& camera, const Frame& frame) {
    return std::ranges::count_if(frame.agents, [&](const Agent& agent) {
        const QVector3D place(agent.position.x, agent.position.y, agent.position.z);
        return camera.depthOf(place) > 0 && QRectF({}, camera.size()).contains(camera.pixelOf(place));
    });
}

} // namespace

class StudioParticlesTest : public QObject {
    Q_OBJECT

private slots:
    void theViewportKeepsATravellingGroupInSight() {
        Studio studio(builtInScenario("couzin-parallel"));
        const Viewport& viewport = studio.find<Viewport>();
        const Frame& frame = studio.step(1500);
        QVERIFY(glm::length(frame.agents[0].position) > 100);
        QVERIFY(eventually([&] { return countInView(viewport.camera(), frame) == 100; }));
    }

    void theCameraFollowsThroughATurnAndAZoomButNotAPan() {
        const Scenario scenario = builtInScenario("couzin-parallel");
        const FramePtr early = frameAt(scenario, 2000);
        const FramePtr late = frameAt(scenario, 3000);
        OrbitCamera camera;
        camera.frame(scenario.arena.bounds, OrbitCamera::Angle::Oblique);
        followParticles(camera, *early);
        camera.restOn(scenario.arena.bounds.min.z);
        camera.orbit({80, 20});
        camera.zoom(1.5F, {10, 10});
        followParticles(camera, *late);
        QCOMPARE(countInView(camera, *late), 100U);

        camera.pan({400, 300}, {410, 300});
        QCOMPARE(countInView(camera, *late), 100U);
        followParticles(camera, *early);
        QCOMPARE(countInView(camera, *late), 100U);

        camera.frame(scenario.arena.bounds, OrbitCamera::Angle::Overhead);
        followParticles(camera, *early);
        QCOMPARE(countInView(camera, *early), 100U);
    }

    void motesStandStillWhileAGroupPassesThem() {
        const Scenario scenario = builtInScenario("couzin-parallel");
        const std::vector<Mote> before = motesAround(*frameAt(scenario, 600));
        const FramePtr later = frameAt(scenario, 610);
        int near = 0;
        for (const Mote& mote : motesAround(*later)) {
            if (glm::distance(mote.position, later->agents[0].position) < 12) {
                QVERIFY(std::ranges::find(before, mote.position, &Mote::position) != before.end());
                ++near;
            }
        }
        QVERIFY(near > 20);
        QVERIFY(motesAround(*frameAt(builtInScenario("reef"), 0)).empty());
    }

    void betweenSlowTicksAgentsGlideTheShortWayUntilAPause() {
        Scenario scenario = builtInScenario("vicsek");
        scenario.settings.tickRate = 1;
        scenario.spawns = {{.count = 1, .positions = {{9.8F, 5, 0}}, .velocities = {{1, 0, 0}}}};
        scenario.species[0].behaviour.noise = 0;
        const Glide::Clock::time_point start;
        Glide glide;
        glide.note(frameAt(scenario, 0), start);
        QVERIFY(!glide.frameAt(start));
        glide.note(frameAt(scenario, 1), start + 1s);
        THRONG_VERIFY_NEAR(glide.frameAt(start + 1500ms).value().agents[0].position.x, 0.25, 1e-4);
        QVERIFY(!glide.frameAt(start + 2s));

        Frame paused = *frameAt(scenario, 1);
        paused.hash = 1;
        glide.note(std::make_shared<Frame>(paused), start + 1600ms);
        QVERIFY(!glide.frameAt(start + 1700ms));
    }

    void vicseksUsualDensityLeavesTheGroundDark() {
        const Scenario scenario = builtInScenario("vicsek");
        const HeatMap map = heatMapOf({.cellSize = 1, .cells = {{0, 0, 4}}}, scenario.species);
        QCOMPARE(map.image.pixel(1, 1), colours::along(colours::heatRamp, 25.0F / 256));
        QCOMPARE(heatScale(scenario.species).top, 40.0F);
    }

    void headingsColourGoesRoundTheCompassWithoutASeam() {
        const Frame frame{.scenario = std::make_shared<Scenario>(builtInScenario("vicsek")),
                          .agents = {{.heading = {0, 1, 0}},
                                     {.heading = {1, 0, 0}},
                                     {.heading = {0, -1, 0}},
                                     {.heading = {-1, 0, 0}},
                                     {.heading = {-1e-9F, 1, 0}}}};
        const AgentColouring colouring(frame, ColourBy::Heading);
        QSet<QRgb> seen;
        for (std::size_t agent = 0; agent < 4; ++agent) {
            QCOMPARE(colouring.colourOf(agent),
                     colouring.scale().colourOf(90.0F * static_cast<float>(agent)));
            seen << colouring.colourOf(agent);
        }
        QCOMPARE(seen.size(), 4);
        QCOMPARE(colouring.colourOf(4), colouring.colourOf(0));
    }

    void theInspectorGivesEachZonesShareOfTheTurn() {
        Studio studio(builtInScenario("couzin-torus"));
        studio.find<QDockWidget>("inspector").raise();
        studio.find<Inspector>().inspect(3);
        QVERIFY(eventually([&] {
            const auto* row = studio.window.findChild<QWidget*>("rule attraction_width");
            return row != nullptr && row->findChild<QLabel*>("share")->text().endsWith("°/s");
        }));
    }
};

THRONG_TEST_SUITE(StudioParticlesTest)

} // namespace throng::studio::test

#include "studio_particles_test.moc"
