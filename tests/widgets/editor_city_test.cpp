#include "designer.h"
#include "geometry/plain_geometry.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "widgets/viewport/viewport.h"

#include <QWindow>

#include <ctime>

namespace throng::studio::test {

using namespace throng::test;

// Edits a real city while 5,000 agents run. It reports what that costs, but no time can fail it.
class EditorCityTest : public QObject {
    Q_OBJECT

    static constexpr int steps = 60;

    // Of this thread alone, so that other programs do not count.
    template <class Work>
    static double millisecondsFor(const Work& work) {
        const auto now = [] {
            timespec time{};
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
            return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
        };
        const double start = now();
        work();
        return now() - start;
    }

    static double medianOf(std::vector<double> values) {
        std::sort(values.begin(), values.end());
        return values[values.size() / 2];
    }

    static void waitForPicture(const Designer& designer) {
        const auto& viewport = designer.find<Viewport>();
        while (!designer.simulation.isUpToDate()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        for (const std::uint64_t drawn = viewport.picturesDrawn(); viewport.picturesDrawn() == drawn;) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    static void sweep(const Designer& designer, const char* what, glm::vec3 from, Qt::MouseButtons held) {
        const auto& viewport = designer.find<Viewport>();
        QWindow* surface = viewport.surface();
        std::vector<double> events;
        std::vector<double> pictures;
        for (int step = 1; step <= steps; ++step) {
            const QPointF pixel = viewport.camera().pixelOf(toQt(from + glm::vec3(step, 0, 0)));
            QMouseEvent move(QEvent::MouseMove, pixel, surface->mapToGlobal(pixel), Qt::NoButton, held, {});
            events.push_back(millisecondsFor([&] { QCoreApplication::sendEvent(surface, &move); }));
            const std::uint64_t before = viewport.picturesDrawn();
            const double waiting = millisecondsFor([&] { waitForPicture(designer); });
            pictures.push_back(waiting / static_cast<double>(viewport.picturesDrawn() - before));
        }
        qInfo("%s: %.2f ms for the event, %.2f ms for a picture", what, medianOf(events), medianOf(pictures));
    }

    static double tickCostOf(const Scenario& scenario) {
        World world(scenario);
        std::vector<double> ticks(steps);
        std::ranges::generate(ticks, [&] { return millisecondsFor([&] { world.step(); }); });
        return medianOf(ticks);
    }

    // Well away from its edges.
    static glm::vec3 roofOf(const Obstacle& obstacle) {
        const Box box = throng::boxOf(obstacle.polygon);
        for (int y = static_cast<int>(box.min.y); y < box.max.y; ++y) {
            for (int x = static_cast<int>(box.min.x); x < box.max.x; ++x) {
                const Point place(x + 0.5, y + 0.5);
                if (countCovering(std::vector{obstacle}, place) == 1 &&
                    lengthOf(nearestEdge(footprintOf(obstacle), place).point - place) > 2) {
                    return {place, obstacle.height};
                }
            }
        }
        qFatal("The building is too thin.");
    }

    Scenario city_;

private slots:
    void initTestCase() {
        const QString map = THRONG_DATA_DIR "/maps/Berlin_0_256.map";
        if (!QFile::exists(map)) {
            QSKIP("The Moving AI maps are absent.");
        }
        const Folder folder;
        QCOMPARE(folder.throng({"import", map, "-o", "city.json", "--agents", "5000"}).status, 0);
        Warnings warnings;
        city_ = loadScenario(folder.pathOf("city.json"), warnings);
    }

    void theRunFollowsTheMostIntricateBuildingAsItIsDragged() {
        const auto& obstacles = city_.arena.obstacles;
        const auto building =
            std::ranges::max_element(obstacles, {}, [](const Obstacle& one) { return one.polygon.size(); });
        const glm::vec3 roof = roofOf(*building);
        qInfo("%zu of %zu wall edges; a tick takes %.2f ms", building->polygon.size(),
              city_.arena.wallEdges(), tickCostOf(city_));
        Designer designer(city_);
        designer.press(Qt::Key_Space);
        sweep(designer, "Pointing", roof, Qt::NoButton);
        designer.hold(roof, roof);
        sweep(designer, "Dragging", roof, Qt::LeftButton);
        designer.moveTo(designer.pixelOf(roof + glm::vec3(steps, 0, 0)));
        designer.letGo();
        designer.press(Qt::Key_Space);

        QCOMPARE(designer.undoSteps(), 1);
        const Frame& frame = designer.frame();
        const Obstacle& moved = frame.scenario->arena.obstacles.at(building - obstacles.begin());
        QVERIFY(moved.polygon.front() == building->polygon.front() + glm::vec2(steps, 0));
        QCOMPARE(frame.agents.size(), 5'000U);
        QVERIFY(std::ranges::none_of(frame.agents, [&](const Agent& agent) {
            return countCovering(frame.scenario->arena.obstacles, glm::dvec2(agent.position)) > 0;
        }));
    }
};

THRONG_TEST_SUITE(EditorCityTest)

} // namespace throng::studio::test

#include "editor_city_test.moc"
