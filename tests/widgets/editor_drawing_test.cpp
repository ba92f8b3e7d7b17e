#include "designer.h"
#include "dialogs.h"
#include "geometry/plain_geometry.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "widgets/panels/view/notice_banner.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/viewport.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QScreen>
#include <QToolBar>
#include <QToolButton>

#include <numbers>

namespace throng::studio::test {

using namespace throng::test;
using Angle = OrbitCamera::Angle;

class EditorDrawingTest : public QObject {
    Q_OBJECT

    static std::ptrdiff_t agentsInSolids(const Frame& frame) {
        return std::ranges::count_if(frame.agents, [&](const Agent& agent) {
            return countCovering(frame.scenario->arena.obstacles, glm::dvec2(agent.position)) > 0;
        });
    }

    static int pixelsColoured(const Studio& studio, QRgb colour) {
        const QImage picture = studio.picture();
        int count = 0;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                count += picture.pixel(x, y) == colour ? 1 : 0;
            }
        }
        return count;
    }

    static void drawObstacles(Designer& designer) {
        designer.pickTool("box");
        designer.setOption("obstacleHeight", "2");
        designer.drag({2.2F, 21.8F, 0}, {7.9F, 26.3F, 0});
        designer.press(Qt::Key_C);
        designer.drag({12, 24, 0}, {14, 24, 0});
        designer.press(Qt::Key_P);
        for (const glm::vec3 corner : {glm::vec3{17, 21, 0}, {23, 21, 0}, {20, 27, 0}, {17, 21, 0}}) {
            designer.click(corner);
        }
        designer.pickTool("wall");
        designer.setOption("wallThickness", "1");
        designer.click({2, 17, 0});
        designer.click({18, 17, 0});
        designer.doubleClick({18, 11, 0});
        designer.press(Qt::Key_D);
        designer.click({10, 17, 2});
    }

    static void checkObstacles(const std::vector<Obstacle>& obstacles) {
        QCOMPARE(obstacles.size(), 5U);
        QVERIFY(std::ranges::all_of(obstacles, [](const Obstacle& one) { return one.height == 2; }));
        QCOMPARE(cornersOf(obstacles[0].polygon), boxCorners({2, 22}, {8, 26}));
        QVERIFY(obstacles[1].polygon.size() >= 16);
        for (const glm::vec2 corner : obstacles[1].polygon) {
            THRONG_VERIFY_NEAR(glm::distance(corner, {12, 24}), 2, 1e-3);
        }
        QCOMPARE(cornersOf(obstacles[2].polygon), "(17, 21) (20, 27) (23, 21)");
        const std::vector<Obstacle> wall(obstacles.begin() + 3, obstacles.end());
        THRONG_VERIFY_NEAR(plainArea(wall), 16 + 6 - 2, 1e-3);
        for (const double x : {8.9, 9.1, 10.9, 11.1}) {
            QCOMPARE(countCovering(wall, {x, 17}), std::abs(x - 10) > 1 ? 1 : 0);
        }
    }

    static void drawGroundAndZone(Designer& designer) {
        designer.press(Qt::Key_L);
        designer.drag({30, 3, 0}, {38, 11, 0});
        designer.press(Qt::Key_R);
        designer.drag({22, 7, 0}, {33, 7, 2});
        designer.press(Qt::Key_M);
        designer.drag({32, 22, 0}, {37, 22, 0});
        designer.press(Qt::Key_S);
        designer.setOption("zoneCount", "60");
        designer.drag({2, 2, 0}, {12, 9, 0});
    }

    static void checkGroundAndZone(const Scenario& scenario) {
        const std::vector<Slope>& slopes = scenario.arena.slopes;
        QCOMPARE(slopes.size(), 2U);
        QCOMPARE(cornersOf(slopes[0].polygon), boxCorners({30, 3}, {38, 11}));
        QVERIFY(slopes[0].from.z == 2 && slopes[0].to.z == 2);
        QCOMPARE(cornersOf(slopes[1].polygon), boxCorners({22, 5}, {30, 9}));
        QVERIFY(slopes[1].from == glm::vec3(22, 7, 0) && slopes[1].to == glm::vec3(30, 7, 2));
        QVERIFY((scenario.arena.hills == std::vector<Hill>{{.centre = {32, 22}, .radius = 5, .height = 2}}));
        QCOMPARE(scenario.spawns.size(), 2U);
        QCOMPARE(cornersOf(scenario.spawns[1].polygon), boxCorners({2, 2}, {12, 9}));
        QCOMPARE(scenario.spawns[1].count, 60U);
    }

    // 15 m of wall, with the pointer left where a further stretch would end.
    static void startWall(Designer& designer) {
        designer.press(Qt::Key_W);
        for (const glm::vec3 bend : {glm::vec3{10, 10, 0}, {20, 10, 0}, {20, 15, 0}}) {
            designer.click(bend);
        }
        designer.moveTo(designer.pixelOf({30, 15, 0}));
    }

    // The lines that the editor draws over a level with one ramp, which runs 8 m east from `foot`.
    static std::vector<Overlay::Mark> marksOfRamp(const OrbitCamera& camera, Edges edges, float foot) {
        Scenario scenario = emptyYard();
        scenario.arena.bounds.edges = edges;
        scenario.arena.slopes = {{.polygon = {{foot, 10}, {foot + 8, 10}, {foot + 8, 14}, {foot, 14}},
                                  .from = {foot, 12, 0},
                                  .to = {foot + 8, 12, 2}}};
        Document document(scenario);
        Selection selection(document);
        return Editor(document, selection, camera).overlay().marks;
    }

private slots:
    void anArenaMadeWithEveryToolReopensEqualAndRunsAlikeOnTheCommandLine_data() {
        QTest::addColumn<bool>("fromAbove");
        QTest::newRow("3D view") << false;
        QTest::newRow("top view") << true;
    }

    void anArenaMadeWithEveryToolReopensEqualAndRunsAlikeOnTheCommandLine() {
        QFETCH(bool, fromAbove);
        Designer designer(emptyYard(), fromAbove ? Angle::Overhead : Angle::Oblique);
        designer.press(Qt::Key_Space);
        drawObstacles(designer);
        checkObstacles(designer.arena().obstacles);
        drawGroundAndZone(designer);
        checkGroundAndZone(designer.document.scenario());
        designer.press(Qt::Key_V);
        designer.drag({5, 24, 2}, {4, 25, 2});
        QCOMPARE(cornersOf(designer.arena().obstacles.at(0).polygon), boxCorners({1, 23}, {7, 27}));
        QCOMPARE(designer.undoSteps(), 10);

        designer.press(Qt::Key_Space);
        QVERIFY(designer.frame().tick > 0);
        QCOMPARE(designer.frame().agents.size(), 160U);
        QCOMPARE(agentsInSolids(designer.frame()), 0);

        const Scenario drawn = designer.document.scenario();
        const Folder folder;
        const QString path = QString::fromStdString(folder.pathOf("arena.json"));
        const Dialogs dialogs({path, path});
        designer.press(Qt::Key_S, Qt::ControlModifier);
        designer.document.replace({});
        designer.press(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(dialogs.allAnswered());
        QVERIFY(designer.document.scenario() == drawn);

        const Outcome run = folder.throng({"run", "arena.json", "--ticks", "240", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["hash"].toString().toULongLong(nullptr, 16), designer.step(240).hash);
    }

    void theCrowdMakesWayAndTheSizeShowsBeforeTheButtonIsReleased() {
        Designer designer;
        designer.step(5);
        designer.press(Qt::Key_B);
        designer.hold({5, 5, 0}, {30, 20, 0});
        THRONG_VERIFY_CONTAINS(designer.caption().text, "25 × 15 m");
        QVERIFY(eventually([&] { return pixelsColoured(designer, colours::accent) > 500; }));
        QCOMPARE(designer.frame().scenario->arena.obstacles.size(), 1U);
        QCOMPARE(designer.frame().tick, 5U);
        QCOMPARE(agentsInSolids(designer.frame()), 0);
        QCOMPARE(designer.undoSteps(), 0);

        designer.press(Qt::Key_Escape);
        designer.letGo();
        QVERIFY(designer.frame().scenario->arena.obstacles.empty());
        QVERIFY(!designer.document.isModified());
    }

    void aPolygonThatCrossesItselfSaysSoAndCanBeMended() {
        Designer designer;
        designer.press(Qt::Key_P);
        for (const glm::vec3 corner : {glm::vec3{10, 10, 0}, {20, 10, 0}, {10, 20, 0}, {20, 20, 0}}) {
            designer.click(corner);
        }
        designer.press(Qt::Key_Return);
        THRONG_VERIFY_CONTAINS(designer.caption().warning, "crosses itself near (15, 15)");
        QVERIFY(eventually([&] { return pixelsColoured(designer, Overlay::warningColour) > 200; }));
        QCOMPARE(designer.undoSteps(), 0);
        QCOMPARE(designer.frame().scenario->arena.obstacles.at(0).polygon.size(), 3U);

        designer.press(Qt::Key_Backspace);
        designer.press(Qt::Key_Return);
        QCOMPARE(designer.undoSteps(), 1);
        QCOMPARE(cornersOf(designer.arena().obstacles.at(0).polygon), "(10, 10) (10, 20) (20, 10)");
    }

    void anUnfinishedWallOutlivesWhateverInterruptsIt_data() {
        QTest::addColumn<int>("key");
        QTest::addColumn<bool>("control");
        QTest::newRow("another tool") << int{Qt::Key_B} << false;
        QTest::newRow("restart") << int{Qt::Key_R} << true;
        QTest::newRow("select all") << int{Qt::Key_A} << true;
        QTest::newRow("cut") << int{Qt::Key_X} << true;
    }

    void anUnfinishedWallOutlivesWhateverInterruptsIt() {
        QFETCH(int, key);
        QFETCH(bool, control);
        Designer designer;
        startWall(designer);
        designer.press(static_cast<Qt::Key>(key), control ? Qt::ControlModifier : Qt::NoModifier);
        QCOMPARE(designer.undoSteps(), 1);
        THRONG_VERIFY_NEAR(plainArea(designer.arena().obstacles), 15 * 0.5, 1e-3);
    }

    void anUnfinishedWallIsSavedAndIsAskedAbout() {
        const Folder folder;
        Designer designer;
        designer.document.save(QString::fromStdString(folder.pathOf("yard.json")));
        startWall(designer);
        designer.press(Qt::Key_S, Qt::ControlModifier);
        Warnings warnings;
        THRONG_VERIFY_NEAR(plainArea(loadScenario(folder.pathOf("yard.json"), warnings).arena.obstacles),
                           15 * 0.5, 1e-3);

        for (const Qt::Key key : {Qt::Key_Q, Qt::Key_N}) {
            Designer other;
            startWall(other);
            const Dialogs dialogs({QMessageBox::Cancel});
            other.press(key, Qt::ControlModifier);
            QVERIFY(dialogs.allAnswered() && other.window.isVisible());
            THRONG_VERIFY_NEAR(plainArea(other.arena().obstacles), 15 * 0.5, 1e-3);
        }
    }

    void undoTakesBackOnePointAndOnlyEscDropsThemAll() {
        Designer designer;
        startWall(designer);
        designer.press(Qt::Key_Escape);
        QVERIFY(designer.arena().obstacles.empty() && !designer.document.canUndo());

        for (const bool byUndo : {true, false}) {
            startWall(designer);
            byUndo ? designer.press(Qt::Key_Z, Qt::ControlModifier) : designer.press(Qt::Key_Delete);
            designer.press(Qt::Key_Y, Qt::ControlModifier);
            designer.press(Qt::Key_Return);
            THRONG_VERIFY_NEAR(plainArea(designer.arena().obstacles), 10 * 0.5, 1e-3);
            designer.press(Qt::Key_Z, Qt::ControlModifier);
        }
    }

    void aHeldDragIsCancelledByAChangeOfTool() {
        Designer designer;
        for (const Qt::Key tool : {Qt::Key_W, Qt::Key_B}) {
            designer.press(tool);
            designer.hold({5, 5, 0}, {15, 12, 0});
            QCOMPARE(designer.arena().obstacles.size(), 1U);
            designer.press(Qt::Key_V);
            designer.letGo();
            QVERIFY(designer.arena().obstacles.empty());
        }
    }

    void anInterruptedPolygonKeepsItsValidPartAndSaysSo() {
        Designer designer;
        designer.press(Qt::Key_P);
        for (const glm::vec3 corner : {glm::vec3{10, 10, 0}, {20, 10, 0}, {10, 20, 0}, {20, 20, 0}}) {
            designer.click(corner);
        }
        designer.press(Qt::Key_V);
        QCOMPARE(cornersOf(designer.arena().obstacles.at(0).polygon), "(10, 10) (10, 20) (20, 10)");
        THRONG_VERIFY_CONTAINS(designer.find<QLabel>("notices").text(), "first 3 of the 4 points");

        designer.press(Qt::Key_P);
        designer.click({25, 5, 0});
        designer.click({35, 5, 0});
        designer.press(Qt::Key_V);
        QCOMPARE(designer.undoSteps(), 1);
        THRONG_VERIFY_CONTAINS(designer.find<QLabel>("notices").text(), "at least 3 points");
    }

    void drawnObstaclesAreNamedByTheirToolAndNumberedApart() {
        Designer designer;
        drawObstacles(designer);
        designer.press(Qt::Key_B);
        designer.drag({30, 3, 0}, {34, 6, 0});
        designer.press(Qt::Key_D, Qt::ControlModifier);
        QStringList names;
        for (const Obstacle& obstacle : designer.arena().obstacles) {
            names << QString::fromStdString(obstacle.name);
        }
        QCOMPARE(names.join(", "), "Box 1, Pillar 1, Polygon 1, Wall 1, Wall 2, Box 2, Box 3");
    }

    void aPlatformStacksOnlyOnGroundThatCarriesAllOfIt() {
        Designer designer;
        const auto platformHeight = [&](glm::vec3 corner, glm::vec3 opposite) {
            designer.drag(corner, opposite);
            return designer.arena().slopes.back().to.z;
        };
        designer.press(Qt::Key_R);
        designer.drag({2, 15, 0}, {16, 15, 0});
        designer.press(Qt::Key_L);
        QCOMPARE(platformHeight({15, 14, 0}, {24, 22, 0}), 2); // from within the ramp's top end
        QCOMPARE(platformHeight({30, 14, 0}, {38, 22, 0}), 2);
        QCOMPARE(platformHeight({22, 15, 0}, {32, 17, 0}), 2); // a bridge between the two
        QCOMPARE(platformHeight({30, 18, 0}, {38, 22, 0}), 4);
    }

    void aSlopeBeyondTheEdgeIsOutlinedOrWrapsWithItsChevrons() {
        OrbitCamera camera;
        camera.frame(emptyYard().arena.bounds, Angle::Overhead);
        const std::vector<Overlay::Mark> within = marksOfRamp(camera, Edges::Solid, 4);
        QCOMPARE(within.size(), 6U);
        QCOMPARE(marksOfRamp(camera, Edges::Open, 44).size(), 6U);

        const std::vector<Overlay::Mark> wrapped = marksOfRamp(camera, Edges::Wrap, 44);
        QCOMPARE(wrapped.size(), within.size());
        for (std::size_t index = 0; index < within.size(); ++index) {
            QVERIFY(QLineF(wrapped[index].to, within[index].to).length() < 0.1);
        }

        const std::vector<Overlay::Mark> beyond = marksOfRamp(camera, Edges::Solid, 44);
        QCOMPARE(beyond.size(), 4U);
        QVERIFY(QLineF(beyond[0].from, camera.pixelOf({44, 10, 0})).length() < 0.1);
        QVERIFY(QLineF(beyond[2].from, camera.pixelOf({52, 14, 2})).length() < 0.1);
    }

    void theSpawnToolPlacesTheSpeciesChosenOnTheRight() {
        Designer designer;
        designer.find<QAction>("addSpecies").trigger();
        designer.press(Qt::Key_Return);
        designer.pickTool("spawn");
        designer.drag({5, 5, 0}, {15, 15, 0});
        QCOMPARE(designer.document.scenario().spawns.at(1).species, 1U);

        designer.find<QComboBox>("species").setCurrentIndex(0);
        designer.drag({20, 5, 0}, {30, 15, 0});
        QCOMPARE(designer.document.scenario().spawns.at(2).species, 0U);

        QTest::keyClick(&designer.find<QComboBox>("zoneSpecies"), Qt::Key_Down);
        QCOMPARE(designer.find<QComboBox>("species").currentIndex(), 1);
    }

    void pastingNothingSaysSoOverAViewThatStaysInPlace() {
        Designer designer;
        const auto& view = designer.find<Viewport>();
        const auto placeOf = [](const QWidget& widget) {
            return QRect(widget.mapToGlobal(QPoint()), widget.size());
        };
        const QRect before = placeOf(view);
        QGuiApplication::clipboard()->clear();
        designer.press(Qt::Key_V, Qt::ControlModifier);
        THRONG_VERIFY_CONTAINS(designer.find<QLabel>("notices").text(), "copy it first");

        // The screen, since the view's window could hide the banner's.
        const auto& banner = designer.find<NoticeBanner>();
        QVERIFY(eventually([&] {
            const QPoint stripe = placeOf(banner).topLeft() + QPoint(1, 10);
            return banner.screen()->grabWindow(0).toImage().pixel(stripe) == colours::attention;
        }));
        QCOMPARE(placeOf(view), before);
        QVERIFY(before.contains(placeOf(banner)));
    }

    void aGestureThatMakesNothingSaysWhy() {
        Designer designer;
        designer.press(Qt::Key_B);
        designer.drag({5, 5, 0}, {15, 5, 0});
        THRONG_VERIFY_CONTAINS(designer.caption().warning, "no area");
        designer.click({25, 15, 0});
        THRONG_VERIFY_CONTAINS(designer.caption().warning, "drag");
        designer.press(Qt::Key_D);
        designer.drag({5, 5, 0}, {15, 5, 0});
        THRONG_VERIFY_CONTAINS(designer.caption().warning, "no obstacle here");
        QVERIFY(designer.document.scenario() == emptyYard());
        QCOMPARE(designer.undoSteps(), 0);
    }

    void aDoubleClickPlacesOnePillar() {
        Designer designer;
        designer.press(Qt::Key_C);
        designer.doubleClick({10, 10, 0});
        QCOMPARE(designer.arena().obstacles.size(), 1U);
    }

    void aWallThatClosesIsARoomAndADoorwayOpensIt() {
        Designer designer;
        designer.press(Qt::Key_W);
        for (const glm::vec3 bend :
             {glm::vec3{10, 10, 0}, {20, 10, 0}, {20, 20, 0}, {10, 20, 0}, {10, 10, 0}}) {
            designer.click(bend);
        }
        QCOMPARE(designer.arena().obstacles.at(0).holes.size(), 1U);
        THRONG_VERIFY_NEAR(plainArea(designer.arena().obstacles), 10.5 * 10.5 - 9.5 * 9.5, 1e-3);

        designer.press(Qt::Key_D);
        designer.click({15, 10, 0});
        QVERIFY(designer.arena().obstacles.at(0).holes.empty());
        THRONG_VERIFY_NEAR(plainArea(designer.arena().obstacles), 20 - 2 * 0.5, 1e-3);
        designer.drag({6, 15, 0}, {24, 15, 0});
        QCOMPARE(designer.arena().obstacles.size(), 3U);
        THRONG_VERIFY_NEAR(plainArea(designer.arena().obstacles), 20 - 3 * 2 * 0.5, 1e-3);
    }

    void aWallTakesANewThicknessWhileItIsDrawn() {
        Designer designer;
        designer.press(Qt::Key_W);
        designer.click({10, 10, 0});
        designer.click({20, 10, 0});
        designer.setOption("wallThickness", "2");
        QCOMPARE(designer.undoSteps(), 0);
        designer.doubleClick({20, 15, 0});
        THRONG_VERIFY_NEAR(plainArea(designer.arena().obstacles), 15 * 2, 1e-3);
    }

    void pointsSnapToTheGridUnlessToldOtherwise() {
        Designer designer;
        const auto lastRing = [&] { return designer.arena().obstacles.back().polygon; };
        designer.press(Qt::Key_B);
        designer.setOption("gridStep", "5");
        designer.drag({4, 6, 0}, {13.5F, 11, 0});
        QCOMPARE(cornersOf(lastRing()), boxCorners({5, 5}, {15, 10}));
        designer.drag({20, 5, 0}, {31, 8, 0}, Qt::ShiftModifier);
        QCOMPARE(cornersOf(lastRing()), boxCorners({20, 5}, {30, 15}));
        designer.drag({2.4F, 21.4F, 0}, {8.6F, 26.6F, 0}, Qt::ControlModifier);
        THRONG_VERIFY_NEAR(glm::distance(lastRing().front(), {2.4F, 21.4F}), 0, 0.1);
        designer.press(Qt::Key_G);
        designer.drag({12.4F, 21.4F, 0}, {18.6F, 26.6F, 0});
        THRONG_VERIFY_NEAR(glm::distance(lastRing().front(), {12.4F, 21.4F}), 0, 0.1);
    }

    void shiftHoldsALineToRoundAngles() {
        Designer designer;
        designer.press(Qt::Key_R);
        designer.drag({10, 10, 0}, {18.4F, 15.5F, 0}, Qt::ShiftModifier);
        const glm::vec3 top = designer.arena().slopes.at(0).to;
        THRONG_VERIFY_NEAR(glm::distance(top, {10 + 5 * std::numbers::sqrt3, 15, 2}), 0, 1e-4);
    }

    void aRampMeetsAPlatformWithoutAStepFromAnySideAndEitherEnd() {
        Scenario scenario = emptyYard();
        scenario.arena.slopes = {{.polygon = {{15, 10}, {25, 10}, {25, 20}, {15, 20}},
                                  .from = {15, 10, 3.5},
                                  .to = {25, 20, 3.5}}};
        Designer designer(scenario);
        designer.press(Qt::Key_R);
        const glm::vec3 top(20, 15, 0);
        for (const glm::vec3 foot : {glm::vec3{4, 15, 0}, {35, 19, 0}, {17, 1, 0}, {30, 27, 0}}) {
            for (const bool upwards : {true, false}) {
                designer.drag(upwards ? foot : top, upwards ? top : foot);
                const Ground ground(designer.arena());
                double height = 0;
                for (int step = 0; step <= 2'000; ++step) {
                    const double next = ground.heightAt(Point(foot + (top - foot) * (step / 2'000.0F)));
                    THRONG_VERIFY_NEAR(next, height, 0.01);
                    height = next;
                }
                QCOMPARE(height, 3.5);
                designer.press(Qt::Key_Z, Qt::ControlModifier);
            }
        }
    }

    void aLineAlongASlantedEdgeKeepsToTheFloor() {
        Arena arena;
        arena.slopes = {{.polygon = {{10, 10}, {33, 17}, {20, 30}}, .from = {10, 10, 2}, .to = {20, 30, 2}}};
        const Ground ground(arena);
        OrbitCamera camera;
        camera.frame(arena.bounds, Angle::Oblique);
        Sketch sketch(camera, ground);
        sketch.lineOnGround({10, 10}, {33, 17}, {colours::text});
        const std::vector<Overlay::Mark> marks = sketch.take().marks;
        QCOMPARE(marks.size(), 1U);
        QVERIFY(QLineF(marks[0].to, camera.pixelOf({33, 17, 0})).length() < 0.1);
    }

    void aRampOnAPlatformStartsFromItsTop() {
        Designer designer;
        designer.press(Qt::Key_L);
        designer.drag({5, 5, 0}, {35, 25, 0});
        designer.press(Qt::Key_R);
        designer.drag({10, 15, 0}, {20, 15, 0});
        const Slope& ramp = designer.arena().slopes.at(1);
        QVERIFY(ramp.from == glm::vec3(10, 15, 2) && ramp.to == glm::vec3(20, 15, 4));
    }

    void aZoneInALevelWithNoSpeciesBringsOne() {
        Designer designer({.arena = emptyYard().arena});
        designer.press(Qt::Key_S);
        designer.drag({5, 5, 0}, {25, 20, 0});
        const std::vector<Agent>& agents = designer.frame().agents;
        QCOMPARE(agents.size(), 100U);
        QVERIFY(std::ranges::all_of(agents, [](const Agent& agent) {
            return encloses(Ring{{5, 5}, {25, 5}, {25, 20}, {5, 20}}, glm::dvec2(agent.position));
        }));
    }

    void everyToolFitsASmallScreenWithItsOptionsAndItsHint() {
        Designer designer;
        QVERIFY(designer.window.width() <= 1'366);
        designer.press(Qt::Key_Space);
        const auto& bar = designer.find<QToolBar>("tools");
        for (const char* tool :
             {"box", "pillar", "wall", "polygon", "doorway", "ramp", "platform", "hill", "spawn", "select"}) {
            designer.pickTool(tool);
            QVERIFY2(bar.sizeHint().width() <= bar.width(), tool);
            QVERIFY2(
                eventually([&] { return designer.find<QLabel>("hint").text() == designer.editor().hint(); }),
                tool);
        }
    }
};

THRONG_TEST_SUITE(EditorDrawingTest)

} // namespace throng::studio::test

#include "editor_drawing_test.moc"
