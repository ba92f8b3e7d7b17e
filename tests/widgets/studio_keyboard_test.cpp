#include "designer.h"
#include "researcher.h"
#include "steps.h"
#include "support/checks.h"
#include "support/suite.h"

#include "studies/plan.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QSettings>
#include <QTabBar>
#include <QToolButton>
#include <QWindow>

namespace throng::studio::test {

class StudioKeyboardTest : public QObject {
    Q_OBJECT

    static QString nameOf(const QWidget& control) {
        const auto* button = qobject_cast<const QAbstractButton*>(&control);
        const auto* tabs = qobject_cast<const QTabBar*>(&control);
        return !control.accessibleName().isEmpty() ? control.accessibleName()
               : button != nullptr                 ? button->text()
               : tabs != nullptr                   ? tabs->tabText(0)
                                                   : QString();
    }

    static QString focusedName() {
        return QApplication::focusWidget() != nullptr ? nameOf(*QApplication::focusWidget()) : QString();
    }

    static void tabTo(Studio& studio, const QString& name) {
        for (int presses = 0; presses < 200 && focusedName() != name; ++presses) {
            studio.press(Qt::Key_Tab);
        }
        QCOMPARE(focusedName(), name);
    }

    static void type(Studio& studio, const QString& text) {
        for (const QChar letter : text) {
            QTest::sendKeyEvent(QTest::Click, studio.window.windowHandle(), Qt::Key_unknown, letter, {});
        }
        studio.press(Qt::Key_Return);
    }

    // Once round. Each stop must have a name and a ring.
    static void walkRound(Studio& studio, QStringList& names) {
        QList<QWidget*> stops;
        for (studio.press(Qt::Key_Tab); !stops.contains(QApplication::focusWidget());
             studio.press(Qt::Key_Tab)) {
            QWidget* stop = stops.emplace_back(QApplication::focusWidget());
            QVERIFY2(stop != nullptr && !nameOf(*stop).isEmpty(), qPrintable(names.join(", ")));
            names << nameOf(*stop);
            const QRect around =
                QRect(stop->mapTo(&studio.window, QPoint()), stop->size()).adjusted(-1, -1, 1, 1);
            const QImage picture = studio.window.grab(around).toImage();
            QVERIFY2(picture.pixel(picture.width() / 2, 0) == colours::accent ||
                         picture.pixel(picture.width() / 2, picture.height() - 1) == colours::accent,
                     qPrintable(names.last()));
        }
        QCOMPARE(QApplication::focusWidget(), stops.front());
        studio.press(Qt::Key_Backtab, Qt::ShiftModifier);
        QCOMPARE(QApplication::focusWidget(), stops.back());
    }

private slots:
    void cleanup() { QSettings().clear(); }

    void tabGoesRoundInReadingOrderWithANameAndARingAtEachStop() {
        Designer studio(smallTown());
        studio.document.edit("Remakes the sliders", [](Scenario& scenario) { scenario.player.emplace(); });
        studio.press(Qt::Key_N, Qt::ControlModifier | Qt::AltModifier);
        QCoreApplication::processEvents();
        QStringList names;
        walkRound(studio, names);
        qsizetype place = 0;
        for (const char* name : {"Seed", "Grid step", "Outliner", "Name", "Colour by", "3D view", "Waves",
                                 "Species", "Behaviour", "Population", "Cohesion", "Update budget"}) {
            place = names.indexOf(name, place);
            QVERIFY2(place >= 0, qPrintable(name + (" in " + names.join(", "))));
        }
        for (const char* page : {"setUpSweep", "autoTune"}) {
            studio.find<QAction>(page).trigger();
            studio.find<QAction>("cancelExperiments").trigger();
            QVERIFY(eventually([&] { return !studio.find<QAction>("cancelExperiments").isEnabled(); }));
            QCoreApplication::processEvents();
            walkRound(studio, names);
        }
    }

    void eachPanelHasAKeyEvenWhileItIsHidden() {
        Designer studio;
        int key = Qt::Key_1;
        for (const char* name :
             {"outliner", "properties", "inspector", "tuning", "plots", "waves", "experiments"}) {
            auto& dock = studio.find<QDockWidget>(name);
            dock.hide();
            studio.press(static_cast<Qt::Key>(key++), Qt::AltModifier);
            QVERIFY2(dock.isVisible() && dock.isAncestorOf(QApplication::focusWidget()), name);
        }
        studio.press(Qt::Key_0, Qt::AltModifier);
        QCOMPARE(focusedName(), "3D view");
        QTest::keyClick(studio.surface(), Qt::Key_Tab);
        QVERIFY(focusedName() != "3D view");
    }

    void spacePressesWhatHasTheRingAndOtherwisePauses() {
        Designer studio;
        studio.press(Qt::Key_3, Qt::AltModifier);
        studio.press(Qt::Key_Space);
        QVERIFY(!studio.simulation.muting().empty() && !studio.simulation.isPlaying());
        studio.press(Qt::Key_0, Qt::AltModifier);
        studio.press(Qt::Key_Space);
        QVERIFY(studio.simulation.isPlaying());
    }

    void theKeysMoveTheCamera() {
        Designer studio(emptyYard(), OrbitCamera::Angle::Oblique);
        const OrbitCamera& camera = studio.find<Viewport>().camera();
        const QPoint before = studio.pixelOf({20, 15, 0});
        studio.press(Qt::Key_Right, Qt::AltModifier);
        THRONG_VERIFY_NEAR(studio.pixelOf({20, 15, 0}).x() - before.x() + 0.0, -40, 4);
        const float scale = camera.metresPerPixel();
        studio.press(Qt::Key_Plus);
        THRONG_VERIFY_NEAR(camera.metresPerPixel() / scale, 0.8, 0.01);
        const QVector3D forward = camera.forward();
        studio.press(Qt::Key_Up, Qt::ControlModifier | Qt::ShiftModifier);
        THRONG_VERIFY_BELOW(camera.forward().z(), forward.z());

        studio.document.edit("Add", [](Scenario& scenario) {
            scenario.player.emplace().position = {3, 4, 0};
        });
        studio.frame();
        studio.press(Qt::Key_Y, Qt::ShiftModifier);
        THRONG_VERIFY_BELOW(
            (studio.pixelOf({3, 4, 0}) - QRect({}, camera.size().toSize()).center()).manhattanLength(), 5);
    }

    void everyToolAddsItsItemWithoutAMouse() {
        for (const auto angle : {OrbitCamera::Angle::Overhead, OrbitCamera::Angle::Oblique}) {
            Designer studio(emptyYard(), angle);
            for (const Qt::Key tool : {Qt::Key_B, Qt::Key_C, Qt::Key_P, Qt::Key_R, Qt::Key_L, Qt::Key_M,
                                       Qt::Key_S, Qt::Key_Y, Qt::Key_U, Qt::Key_X, Qt::Key_W}) {
                studio.press(Qt::Key_Z, Qt::ControlModifier);
                studio.press(tool);
                studio.press(Qt::Key_N);
                QVERIFY2(studio.undoSteps() == 1 && studio.selected().size() == 1 &&
                             !studio.document.isInGesture(),
                         qPrintable(QKeySequence(tool).toString()));
            }
            studio.press(Qt::Key_D);
            studio.press(Qt::Key_N);
            QCOMPARE(studio.arena().obstacles.size(), 2U);
        }
    }

    void anItemIsMovedNamedAndSizedWithoutAMouse() {
        Designer studio;
        studio.press(Qt::Key_B);
        studio.press(Qt::Key_N);
        studio.press(Qt::Key_Right);
        studio.press(Qt::Key_F2);
        type(studio, "Shed");
        QVERIFY(eventually([&] { return studio.arena().obstacles.at(0).name == "Shed"; }));
        studio.press(Qt::Key_2, Qt::AltModifier);
        tabTo(studio, studio.find<QLineEdit>("width").accessibleName());
        type(studio, "6");
        studio.press(Qt::Key_Tab);
        type(studio, "2");
        QCOMPARE(cornersOf(studio.arena().obstacles[0].polygon), boxCorners({18, 14}, {24, 16}));
    }

    void cornersAreChosenAddedMovedAndRemovedWithoutAMouse() {
        Scenario scenario = emptyYard();
        const Ring square{{10, 10}, {20, 10}, {20, 20}, {10, 20}};
        scenario.arena.obstacles = {{.id = 1, .polygon = square, .holes = {{{12, 12}, {12, 16}, {16, 12}}}}};
        Designer studio(scenario);
        const auto obstacle = [&] { return studio.arena().obstacles.at(0); };
        QVERIFY(!studio.find<QAction>("addCorner").isEnabled());
        studio.press(Qt::Key_A, Qt::ControlModifier);
        for (const Qt::Key key : {Qt::Key_K, Qt::Key_K, Qt::Key_J, Qt::Key_Right, Qt::Key_Right}) {
            studio.press(key);
        }
        QCOMPARE(obstacle().polygon, Ring({{10, 10}, {20, 10}, {22, 15}, {20, 20}, {10, 20}}));
        // Through the hole, which is refused, and the corner stays chosen.
        studio.press(Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(obstacle().polygon[2], glm::vec2(22, 15));
        studio.press(Qt::Key_Delete);
        QCOMPARE(obstacle().polygon, square);

        studio.press(Qt::Key_K, Qt::ShiftModifier);
        studio.press(Qt::Key_J);
        QCOMPARE(obstacle().holes.at(0), Ring({{12, 12}, {12, 16}, {16, 12}, {14, 12}}));
        studio.press(Qt::Key_K);
        studio.press(Qt::Key_Down);
        QCOMPARE(obstacle().polygon[0], glm::vec2(10, 9));
        studio.press(Qt::Key_Escape);
        studio.press(Qt::Key_Up);
        QCOMPARE(obstacle().polygon[2], glm::vec2(20, 21));
    }

    void aRouteGrowsAtItsEndWithoutAMouse() {
        Designer studio;
        studio.press(Qt::Key_U);
        studio.press(Qt::Key_N);
        studio.document.edit("Opens the route", [](Scenario& scenario) {
            scenario.player->route = {{5, 5}, {9, 5}};
            scenario.player->loop = false;
        });
        studio.press(Qt::Key_J);
        studio.press(Qt::Key_K);
        studio.press(Qt::Key_J);
        QCOMPARE(studio.document.scenario().player->route, Ring({{5, 5}, {7, 5}, {9, 5}, {10, 5}}));
    }

    void anAgentIsInspectedAndThePastVisitedWithoutAMouse() {
        Designer studio;
        goTo(studio, 100);
        studio.press(Qt::Key_A);
        const auto nearest = std::ranges::min(studio.frame().agents, {}, [](const Agent& agent) {
            return glm::distance(agent.position, glm::vec3(20, 15, 0));
        });
        QCOMPARE(studio.simulation.watch().inspected, std::optional(nearest.id));
        studio.press(Qt::Key_A, Qt::ShiftModifier);
        QVERIFY(studio.find<QToolButton>("follow").isChecked() && studio.find<QAction>("follow").isChecked());
        studio.press(Qt::Key_Less);
        QCOMPARE(studio.frame().tick, 40U);
    }

    void thePlayerTurnsAndShootsWithoutAMouse() {
        Scenario scenario = emptyYard();
        scenario.player.emplace().position = {20, 15, 0};
        scenario.spawns[0].count = 400;
        Designer studio(scenario);
        studio.press(Qt::Key_F5);
        QVERIFY(eventually([&] {
            studio.press(Qt::Key_E);
            studio.press(Qt::Key_Return);
            return studio.simulation.frame()->agents.size() < 400 &&
                   std::abs(studio.find<Viewport>().camera().forward().y()) > 0.1F;
        }));
    }

    void aSweepsRunIsOpenedWithoutAMouse() {
        Researcher studio;
        studio.trigger("setUpSweep");
        studio.setLength(1, 4, 0);
        QVERIFY(studio.run());
        studio.part("sweepCurve").setFocus();
        studio.press(Qt::Key_Right);
        studio.press(Qt::Key_Right);
        studio.press(Qt::Key_Return);
        QVERIFY(studio.document.isVisiting());
        QVERIFY(studio.document.scenario() == scenarioOfRun(studio.page().study(), 1));
    }
};

THRONG_TEST_SUITE(StudioKeyboardTest)

} // namespace throng::studio::test

#include "studio_keyboard_test.moc"
