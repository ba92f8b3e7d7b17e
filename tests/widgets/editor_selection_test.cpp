#include "designer.h"
#include "dialogs.h"
#include "geometry/plain_geometry.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QWindow>

namespace throng::studio::test {

using namespace throng::test;
using Kind = Handle::Kind;

class EditorSelectionTest : public QObject {
    Q_OBJECT

    static constexpr Item house{ItemKind::Obstacle, 0};
    static constexpr Item shed{ItemKind::Obstacle, 1};
    static constexpr Item ramp{ItemKind::Slope, 0};
    static constexpr Item hill{ItemKind::Hill, 0};
    static constexpr Item zone{ItemKind::Spawn, 0};

    static Scenario farm() {
        Scenario scenario = emptyYard();
        scenario.arena.obstacles = {
            {.id = 0, .polygon = {{6, 16}, {14, 16}, {14, 20}, {6, 20}}},
            {.id = 1, .polygon = {{20, 16}, {24, 16}, {24, 20}, {20, 20}}, .height = 5}};
        scenario.arena.slopes = {
            {.polygon = {{18, 4}, {26, 4}, {26, 8}, {18, 8}}, .from = {18, 6, 0}, .to = {26, 6, 2}}};
        scenario.arena.hills = {{.centre = {33, 20}, .radius = 4}};
        scenario.spawns[0].polygon = {{2, 2}, {12, 2}, {12, 10}, {2, 10}};
        return scenario;
    }

    static QString houseCorners(const Designer& designer) {
        return cornersOf(designer.arena().obstacles.at(0).polygon);
    }

    static QPoint across(const Designer& designer, glm::vec2 metres) {
        return designer.pixelOf({metres, 0}) - designer.pixelOf({0, 0, 0});
    }

    static QString notices(const Designer& designer) {
        const auto& label = designer.find<QLabel>("notices");
        return label.isVisible() ? label.text() : QString();
    }

private slots:
    void renameIsNotOfferedForAnItemOfTheLevelBefore() {
        Designer studio(smallTown());
        studio.click({29, 21, 3});
        QVERIFY(studio.find<QAction>("rename").isEnabled());
        studio.document.replace(emptyYard());
        QVERIFY(!studio.find<QAction>("rename").isEnabled());
    }

    void clicksAndRubberBandsSelectWithoutEditing() {
        for (const auto angle : {OrbitCamera::Angle::Oblique, OrbitCamera::Angle::Overhead}) {
            Designer designer(farm(), angle);
            for (const auto& [place, item] : {std::pair{glm::vec3{10, 18, 3}, house},
                                              {{22, 6, 1}, ramp},
                                              {{33, 20, 2}, hill},
                                              {{7, 6, 0}, zone},
                                              {{22, 19.5, 5}, shed}}) {
                designer.click(place);
                QCOMPARE(designer.selected(), Items{item});
            }
            designer.click({10, 18, 3}, Qt::ShiftModifier);
            QCOMPARE(designer.selected(), (Items{house, shed}));
            designer.click({22, 18, 5}, Qt::ShiftModifier);
            QCOMPARE(designer.selected(), Items{house});
            designer.click({36, 4, 0});
            QVERIFY(designer.selected().empty());

            designer.drag({2, 13, 0}, {22, 27, 0});
            QCOMPARE(designer.selected(), (Items{house, shed}));
            designer.drag({30, 2, 0}, {23, 7, 0}, Qt::ShiftModifier);
            QCOMPARE(designer.selected(), (Items{house, shed, ramp}));
            designer.press(Qt::Key_A, Qt::ControlModifier);
            QCOMPARE(designer.selected(), (Items{house, shed, ramp, hill, zone}));
            designer.press(Qt::Key_Escape);
            QVERIFY(designer.selected().empty());
            QVERIFY(!designer.document.canUndo());
        }
    }

    void handlesScaleRotateAndRaiseInOneStepEach() {
        Designer designer(farm());
        designer.click({10, 18, 3});
        const QPoint east = designer.handle(Kind::Scale, {1, 0});
        designer.drag(east, east + across(designer, {2, 0}));
        QCOMPARE(houseCorners(designer), boxCorners({6, 16}, {16, 20}));

        designer.drag(designer.handle(Kind::Rotate), designer.pixelOf({11.5, 26, 3}));
        QCOMPARE(houseCorners(designer), boxCorners({9, 13}, {13, 23}));

        const QPoint height = designer.handle(Kind::Height);
        designer.drag(height, height + across(designer, {0, 1}));
        QCOMPARE(designer.arena().obstacles[0].height, 5.0F);
        const QPoint corner = designer.handle(Kind::Scale, {-1, -1});
        designer.drag(corner, corner + across(designer, {2, 0}), Qt::ShiftModifier);
        QCOMPARE(houseCorners(designer), boxCorners({11, 18}, {13, 23}));
        QCOMPARE(designer.undoSteps(), 4);
    }

    void aSlantedWallStretchesAlongItselfAndStaysSquare() {
        Designer designer;
        designer.press(Qt::Key_W);
        designer.setOption("wallThickness", "5");
        designer.drag({10, 10, 0}, {18, 16, 0});
        designer.press(Qt::Key_V);
        const QPoint end = designer.handle(Kind::Scale, {1, 0});
        designer.drag(end, end + across(designer, {4, 3}));
        const Ring& wall = designer.arena().obstacles.at(0).polygon;
        QCOMPARE(wall.size(), 4U);
        for (const glm::vec2 corner : {glm::vec2{11.5, 8}, {23.5, 17}, {20.5, 21}, {8.5, 12}}) {
            QVERIFY(
                std::ranges::any_of(wall, [&](glm::vec2 one) { return glm::distance(one, corner) < 1e-3; }));
        }
    }

    void theMoveHandleCarriesASelectionFromOverBareGround() {
        Designer designer(farm());
        designer.drag({2, 13, 0}, {22, 27, 0});
        const QPoint centre = designer.handle(Kind::Move);
        QCOMPARE(centre, designer.pixelOf({15, 18, 5}));
        designer.drag(centre, centre + across(designer, {1, 4}));
        QCOMPARE(houseCorners(designer), boxCorners({7, 20}, {15, 24}));
        QCOMPARE(cornersOf(designer.arena().obstacles.at(1).polygon), boxCorners({21, 20}, {25, 24}));
        designer.click({16, 22, 5});
        QVERIFY(designer.selected().empty());
    }

    void theHeightOfAnItemAtTheTopOfTheViewCanBeSet() {
        Designer designer;
        designer.press(Qt::Key_B);
        designer.drag({10, 26, 0}, {20, 30, 0});
        designer.press(Qt::Key_V);
        const QPoint handle = designer.handle(Kind::Height);
        QVERIFY(designer.find<Viewport>().rect().contains(handle));
        designer.drag(handle, handle + across(designer, {0, 1}));
        QCOMPARE(designer.arena().obstacles.at(0).height, 5.0F);
    }

    void aTurnedRampRisesItsNewWay() {
        Designer designer(farm());
        designer.click({22, 6, 1});
        designer.drag(designer.handle(Kind::Rotate), designer.pixelOf({22, 14, 0}));
        const Slope& turned = designer.arena().slopes[0];
        QCOMPARE(cornersOf(turned.polygon), boxCorners({20, 2}, {24, 10}));
        QVERIFY(turned.from == glm::vec3(22, 2, 0) && turned.to == glm::vec3(22, 10, 2));
    }

    void cornersAreDraggedAddedAndRemoved() {
        Designer designer(farm(), OrbitCamera::Angle::Oblique);
        designer.click({10, 18, 3});
        designer.drag({14, 20, 3}, {16, 23, 3});
        QCOMPARE(houseCorners(designer), "(6, 16) (6, 20) (14, 16) (16, 23)");
        designer.doubleClick({9, 16, 3});
        designer.drag({9, 16, 3}, {9, 13, 3});
        QCOMPARE(houseCorners(designer), "(6, 16) (6, 20) (9, 13) (14, 16) (16, 23)");
        designer.doubleClick({6, 20, 3});
        designer.click({6, 16, 3});
        designer.press(Qt::Key_Delete);
        QCOMPARE(houseCorners(designer), "(9, 13) (14, 16) (16, 23)");
        QCOMPARE(designer.undoSteps(), 5);

        designer.doubleClick({9, 13, 3});
        THRONG_VERIFY_CONTAINS(designer.caption().warning, "needs at least 3 corners");
        QCOMPARE(designer.undoSteps(), 5);
    }

    void aCornerDroppedAcrossAnEdgeGoesBack() {
        Designer designer(farm());
        designer.click({10, 18, 3});
        designer.drag({14, 20, 3}, {10, 12, 3});
        THRONG_VERIFY_CONTAINS(designer.caption().warning, "crosses itself near (8, 16)");
        QVERIFY(designer.document.scenario() == farm());
        QVERIFY(*designer.frame().scenario == farm());
        QCOMPARE(designer.undoSteps(), 0);
    }

    void keysNudgeDuplicateMergeAndDelete() {
        Designer designer(farm());
        designer.click({10, 18, 3});
        designer.press(Qt::Key_Right, Qt::ShiftModifier);
        designer.press(Qt::Key_Left);
        designer.press(Qt::Key_Up);
        QCOMPARE(houseCorners(designer), boxCorners({15, 17}, {23, 21}));
        designer.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(cornersOf(designer.arena().obstacles.at(2).polygon), boxCorners({16, 16}, {24, 20}));

        designer.press(Qt::Key_A, Qt::ControlModifier);
        designer.press(Qt::Key_M, Qt::ControlModifier);
        QCOMPARE(designer.arena().obstacles.size(), 1U);
        QCOMPARE(designer.arena().obstacles[0].height, 5.0F);
        THRONG_VERIFY_NEAR(plainArea(designer.arena().obstacles), 32 + 32 - 7 * 3, 1e-3);
        const Items merged = designer.selected();
        designer.press(Qt::Key_Delete);
        QVERIFY(designer.arena().obstacles.empty());
        QCOMPARE(designer.undoSteps(), 6);

        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(designer.selected(), merged);
    }

    void theArrowKeysStillNudgeAfterADialog() {
        Designer designer(farm());
        designer.setOption("gridStep", "2");
        designer.click({10, 18, 3});
        const Folder folder;
        const Dialogs dialogs({QString::fromStdString(folder.pathOf("farm.json"))});
        designer.press(Qt::Key_S, Qt::ControlModifier);
        designer.press(Qt::Key_Up);
        QCOMPARE(houseCorners(designer), boxCorners({6, 18}, {14, 22}));
    }

    void theClipboardCarriesItemsAndTheirSpeciesToAnotherWindow() {
        Scenario source = farm();
        source.species[0].name = "runner";
        source.species[0].behaviour.maxSpeed = 3;
        {
            Designer first(source);
            first.press(Qt::Key_A, Qt::ControlModifier);
            first.press(Qt::Key_X, Qt::ControlModifier);
            QVERIFY(itemsOf(first.document.scenario()).empty());
        }
        Designer second;
        second.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(second.arena() == source.arena);
        QVERIFY(second.document.scenario().species.at(1) == source.species[0]);
        QCOMPARE(second.document.scenario().spawns.at(1).species, 1U);
        QCOMPARE(second.frame().agents.size(), 200U);

        second.press(Qt::Key_Escape);
        second.click({10, 18, 3});
        second.press(Qt::Key_C, Qt::ControlModifier);
        second.moveTo(second.pixelOf({16, 26, 0}));
        second.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(cornersOf(second.arena().obstacles.at(2).polygon), boxCorners({12, 24}, {20, 28}));

        QGuiApplication::clipboard()->setText("a shopping list");
        second.press(Qt::Key_V, Qt::ControlModifier);
        THRONG_VERIFY_CONTAINS(notices(second), "nothing to paste");
        QCOMPARE(second.undoSteps(), 2);
    }

    void aRightClickOffersTheCommandsForWhatIsUnderIt() {
        Designer designer(farm());
        designer.click({10, 18, 3}, {}, Qt::RightButton);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        const QPoint entry = menu->actionGeometry(&designer.find<QAction>("delete")).center();
        QTest::mouseClick(menu, Qt::LeftButton, {}, entry);
        QCOMPARE(houseCorners(designer), boxCorners({20, 16}, {24, 20}));
    }

    void theViewClosesInOnTheSelection() {
        Designer designer(farm());
        designer.click({22, 18, 5});
        const int before = across(designer, {1, 0}).x();
        designer.press(Qt::Key_F, Qt::ShiftModifier);
        const QRect view = designer.find<Viewport>().rect();
        QVERIFY(across(designer, {1, 0}).x() > 2 * before);
        QVERIFY((designer.pixelOf({22, 18, 0}) - view.center()).manhattanLength() <= 3);
        QVERIFY(view.contains(designer.handle(Kind::Height)));
    }

    void highGroundStaysUnderThePointerThroughZoomingAndPanning() {
        Scenario scenario = emptyYard();
        scenario.arena.slopes = {
            {.polygon = {{5, 5}, {35, 5}, {35, 25}, {5, 25}}, .from = {5, 5, 12}, .to = {35, 25, 12}}};
        Designer designer(scenario, OrbitCamera::Angle::Oblique);
        const auto& viewport = designer.find<Viewport>();
        const glm::vec3 spot(16, 12, 12);
        const QPoint pixel = designer.pixelOf(spot);
        const auto placeAt = [&](QPoint at) {
            return designer.editor().bench().picker().groundAt(at).value();
        };
        const glm::vec3 seen = placeAt(pixel);
        for (int notch = 0; notch < 40; ++notch) {
            QWheelEvent wheel(pixel, viewport.mapToGlobal(pixel), {}, {0, 120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QCoreApplication::sendEvent(viewport.surface(), &wheel);
        }
        QVERIFY(viewport.camera().depthOf(toQt(seen)) < 3);
        THRONG_VERIFY_NEAR(glm::distance(placeAt(pixel), seen), 0, 0.01);

        const QPoint aside = pixel + QPoint(80, 40);
        QTest::mousePress(viewport.surface(), Qt::MiddleButton, {}, pixel);
        designer.moveTo(aside);
        QTest::mouseRelease(viewport.surface(), Qt::MiddleButton, {}, aside);
        THRONG_VERIFY_NEAR(glm::distance(placeAt(aside), seen), 0, 0.01);
    }

    void aKeyInMidDragCancelsTheDragAndKeepsTheHistory_data() {
        QTest::addColumn<QKeyCombination>("key");
        QTest::addColumn<int>("stepsDone");
        QTest::addColumn<int>("stepsKept");
        QTest::newRow("escape") << QKeyCombination(Qt::Key_Escape) << 1 << 2;
        QTest::newRow("undo") << (Qt::CTRL | Qt::Key_Z) << 1 << 2;
        QTest::newRow("redo") << (Qt::CTRL | Qt::Key_Y) << 2 << 2;
        QTest::newRow("copy") << (Qt::CTRL | Qt::Key_C) << 1 << 2;
        QTest::newRow("restart") << (Qt::CTRL | Qt::Key_R) << 1 << 2;
        QTest::newRow("another tool") << QKeyCombination(Qt::Key_W) << 1 << 2;
    }

    void aKeyInMidDragCancelsTheDragAndKeepsTheHistory() {
        QFETCH(QKeyCombination, key);
        QFETCH(int, stepsDone);
        QFETCH(int, stepsKept);
        Designer designer(farm());
        std::vector<Scenario> states{farm()};
        for (const float y : {18.0F, 19.0F}) {
            designer.drag({22, y, 5}, {22, y + 1, 5});
            states.push_back(designer.document.scenario());
        }
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        designer.hold({10, 18, 3}, {10, 25, 3});
        QCOMPARE(houseCorners(designer), boxCorners({6, 23}, {14, 27}));
        designer.press(key.key(), key.keyboardModifiers());
        designer.moveTo(designer.pixelOf({15, 25, 3}));
        designer.letGo();

        QVERIFY(designer.document.scenario() == states.at(stepsDone));
        QVERIFY(*designer.frame().scenario == states.at(stepsDone));
        QCOMPARE(designer.undoSteps(), stepsDone);
        QCOMPARE(designer.document.history().count(), stepsKept);
    }

    void aDragWhoseReleaseGoesElsewhereIsCancelled() {
        Designer designer(farm());
        designer.hold({10, 18, 3}, {10, 25, 3});
        QTest::mouseRelease(designer.window.windowHandle(), Qt::LeftButton, {}, {1, 1});
        designer.moveTo(designer.pixelOf({15, 25, 3}));
        QVERIFY(designer.document.scenario() == farm());
        QVERIFY(!designer.document.canUndo());
    }

    void closingInMidDragAsksAboutTheFinishedEditsAlone() {
        Designer designer(farm());
        designer.drag({22, 18, 5}, {22, 22, 5});
        const Scenario finished = designer.document.scenario();
        designer.hold({10, 18, 3}, {10, 25, 3});
        const Folder folder;
        const Dialogs dialogs(
            {QMessageBox::Cancel, QMessageBox::Save, QString::fromStdString(folder.pathOf("farm.json"))});
        designer.press(Qt::Key_Q, Qt::ControlModifier);
        designer.letGo();
        QVERIFY(designer.window.isVisible());
        designer.press(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(dialogs.allAnswered() && !designer.window.isVisible());
        Warnings warnings;
        QVERIFY(loadScenario(folder.pathOf("farm.json"), warnings) == finished);
    }

    void deleteInMidDragIsUndoneToWhereTheDragBegan() {
        Designer designer(farm());
        designer.hold({10, 18, 3}, {10, 25, 3});
        designer.press(Qt::Key_Delete);
        designer.moveTo(designer.pixelOf({15, 25, 3}));
        designer.letGo();
        QCOMPARE(designer.arena().obstacles.size(), 1U);
        QCOMPARE(designer.undoSteps(), 1);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.document.scenario() == farm());
    }

    void openInMidDragLeavesTheNewLevelUntouched() {
        const Folder folder;
        saveScenario(folder.pathOf("town.json"), smallTown());
        for (const Qt::Key tool : {Qt::Key_V, Qt::Key_B, Qt::Key_W}) {
            Designer designer(farm());
            designer.press(tool);
            designer.hold({10, 18, 3}, {15, 25, 3});
            const Dialogs dialogs({QString::fromStdString(folder.pathOf("town.json"))});
            designer.press(Qt::Key_O, Qt::ControlModifier);
            QVERIFY(dialogs.allAnswered());
            designer.moveTo(designer.pixelOf({20, 25, 3}));
            designer.letGo();
            QVERIFY(designer.document.scenario() == smallTown());
            QVERIFY(!designer.document.canUndo());
        }
    }

    void aMovedZoneSaysThatItAppliesOnRestartUntilThen() {
        Designer designer(farm());
        designer.step(3);
        designer.click({2, 6, 0}); // its outline, since it is full of agents
        designer.drag({7, 6, 0}, {32, 6, 0});
        THRONG_VERIFY_CONTAINS(notices(designer), "on restart");
        QVERIFY(designer.frame().agents.at(0).position.x < 14);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(notices(designer), "");
        designer.press(Qt::Key_Y, Qt::ControlModifier);
        THRONG_VERIFY_CONTAINS(notices(designer), "on restart");

        designer.press(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(designer.frame().agents.at(0).position.x > 26);
        QCOMPARE(notices(designer), "");
    }

    void aWaveNeedsARestartOnlyOnceItHasFired() {
        Scenario scenario = farm();
        scenario.spawns[0].time = 0.5F;
        Designer designer(scenario);
        designer.click({7, 6, 0});
        designer.drag({7, 6, 0}, {32, 6, 0});
        QVERIFY(designer.step(40).agents.at(0).position.x > 26);
        QCOMPARE(notices(designer), "");
        designer.document.edit("Count", [](Scenario& edited) { edited.spawns[0].count = 5; });
        THRONG_VERIFY_CONTAINS(notices(designer), "on restart");
        QCOMPARE(designer.frame().agents.size(), 100U);
    }
};

THRONG_TEST_SUITE(EditorSelectionTest)

} // namespace throng::studio::test

#include "editor_selection_test.moc"
