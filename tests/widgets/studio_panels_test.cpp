#include "studio.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "widgets/panels/properties/properties_panel.h"
#include "widgets/viewport/viewport.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QToolButton>
#include <QTreeView>
#include <QWindow>

namespace throng::studio::test {

using throng::test::box;

// The outliner and the properties, worked with the mouse and the keys.
class StudioPanelsTest : public QObject {
    Q_OBJECT

    static Scenario everyKind() {
        Scenario scenario = smallTown();
        scenario.arena.slopes = {{0, box(2, 2, 10, 6), {2, 4, 0}, {10, 4, 2}},
                                 {1, box(10, 2, 14, 6), {10, 2, 2}, {14, 6, 2}, "Stage"}};
        scenario.arena.hills = {{.centre = {8, 22}, .radius = 5, .height = 1}};
        scenario.spawns[1].polygon = box(30, 2, 38, 10);
        scenario.spawns.push_back(
            {.id = 2, .count = 1, .positions = {{20, 10, 0}}, .velocities = {{1, 0, 0}}, .name = "Scout"});
        return scenario;
    }

    struct Panels : Studio {
        explicit Panels(Scenario scenario = everyKind()) : Studio(std::move(scenario)) {
            if (!eventually([this] { return window.width() > 1'300; })) {
                qFatal("The window never took its size.");
            }
        }

        // Through the window, as the system would send it.
        void click(QWidget& widget, QPoint place, Qt::KeyboardModifiers modifiers = {}) {
            activate();
            QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, widget.mapTo(&window, place));
        }
        void click(QWidget& widget) {
            QCoreApplication::processEvents();
            find<PropertiesPanel>().ensureWidgetVisible(&widget);
            click(widget, widget.rect().center());
        }
        void type(const QString& text) {
            for (const QChar letter : text) {
                QTest::sendKeyEvent(QTest::Click, window.windowHandle(), Qt::Key_unknown, letter, {});
            }
        }

        QModelIndex row(const QString& label) const {
            const QAbstractItemModel& model = *tree().model();
            return model
                .match(model.index(0, 0), Qt::DisplayRole, label, 1, Qt::MatchExactly | Qt::MatchRecursive)
                .value(0);
        }
        void choose(const QString& label, Qt::KeyboardModifiers modifiers = {}) {
            QVERIFY2(row(label).isValid(), qPrintable(label));
            tree().scrollTo(row(label));
            click(*tree().viewport(), tree().visualRect(row(label)).center(), modifiers);
        }

        template <class Type = QLineEdit>
        Type& input(const QString& key) const {
            Type* const found = find<PropertiesPanel>().template findChild<Type*>(key);
            if (found == nullptr || !found->isVisible()) {
                qFatal("The properties do not show \"%s\".", qPrintable(key));
            }
            return *found;
        }
        void startTyping(const QString& key, const QString& text) {
            click(input(key));
            press(Qt::Key_A, Qt::ControlModifier);
            press(Qt::Key_Backspace);
            type(text);
        }
        void enter(const QString& key, const QString& text) {
            startTyping(key, text);
            press(Qt::Key_Return);
        }
        void pick(const QString& key, Qt::Key direction) {
            input<QComboBox>(key).setFocus();
            press(direction);
        }
        QString reasons() const {
            QStringList shown;
            for (const QLabel* label : window.findChildren<QLabel*>("reason")) {
                if (label->isVisible()) {
                    shown << label->text();
                }
            }
            return shown.join('\n');
        }

        QTreeView& tree() const { return find<QTreeView>("outline"); }
        const Scenario& level() const { return document.scenario(); }
        int undoSteps() const { return document.history().index(); }
        std::size_t agentsOf(std::size_t species) const {
            return std::ranges::count(frame().agents, species, &Agent::species);
        }
    };

    static int steepPixels(const QImage& picture) {
        int count = 0;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const QRgb pixel = picture.pixel(x, y);
                count += qRed(pixel) > qGreen(pixel) + 20 && qRed(pixel) > qBlue(pixel) + 20 ? 1 : 0;
            }
        }
        return count;
    }

private slots:
    void eachEntryIsOneUndoStepThatReachesTheRunWithNoRestart() {
        struct Case {
            const char* row;
            const char* key;
            const char* shown;
            const char* typed;
            void (*expect)(Scenario&);
        };
        using S = Scenario;
        const Case cases[] = {
            {"Arena", "name", "Small town", "<b>Docks", [](S& s) { s.name = "<b>Docks"; }},
            {"Arena", "arena.width", "40", "55.5", [](S& s) { s.arena.bounds.max.x = 55.5F; }},
            {"Arena", "arena.depth", "30", "32 m", [](S& s) { s.arena.bounds.max.y = 32; }},
            {"Arena", "arena.min.x", "0", "−4,5", [](S& s) { s.arena.bounds.min.x = -4.5F; }},
            {"Arena", "arena.max.y", "30", "1e2", [](S& s) { s.arena.bounds.max.y = 100; }},
            {"Arena", "arena.height", "10", "4", [](S& s) { s.arena.bounds.max.z = 4; }},
            {"Arena", "arena.floor", "0", "5",
             [](S& s) {
                 s.arena.bounds.min.z = s.arena.slopes[0].from.z = s.spawns[2].positions[0].z = 5;
                 s.arena.slopes[0].to.z = s.arena.slopes[1].from.z = s.arena.slopes[1].to.z = 7;
                 s.arena.bounds.max.z = 15;
             }},
            {"Obstacle 0", "name", "", " Inn ", [](S& s) { s.arena.obstacles[0].name = "Inn"; }},
            {"Obstacle 0", "centre.x", "29", "20.25",
             [](S& s) { s.arena.obstacles[0].polygon = box(15.25F, 16, 25.25F, 26); }},
            {"Obstacle 0", "depth", "10", "3",
             [](S& s) { s.arena.obstacles[0].polygon = box(24, 19.5F, 34, 22.5F); }},
            {"Obstacle 0", "turn", "0", "90°",
             [](S& s) {
                 s.arena.obstacles[0].polygon = {{34, 16}, {34, 26}, {24, 26}, {24, 16}};
             }},
            {"Obstacle 0", "height", "3", "1.2345678",
             [](S& s) { s.arena.obstacles[0].height = 1.2345678F; }},
            {"Obstacle 0", "corner2.y", "26", "28", [](S& s) { s.arena.obstacles[0].polygon[2].y = 28; }},
            {"Ramp 0", "from.x", "2", "3", [](S& s) { s.arena.slopes[0].from.x = 3; }},
            {"Ramp 0", "to.z", "2", "3.5", [](S& s) { s.arena.slopes[0].to.z = 3.5F; }},
            {"Ramp 0", "incline", "14.04", "45", [](S& s) { s.arena.slopes[0].to.z = 8; }},
            {"Stage", "height", "2", "1",
             [](S& s) { s.arena.slopes[1].from.z = s.arena.slopes[1].to.z = 1; }},
            {"Hill 0", "centre.y", "22", "21", [](S& s) { s.arena.hills[0].centre.y = 21; }},
            {"Hill 0", "radius", "5", "6", [](S& s) { s.arena.hills[0].radius = 6; }},
            {"Hill 0", "height", "1", "2", [](S& s) { s.arena.hills[0].height = 2; }},
            {"Spawn 0", "count", "300", "1,000", [](S& s) { s.spawns[0].count = 1'000; }},
            {"Spawn 1", "count", "20", "30.0", [](S& s) { s.spawns[1].count = 30; }},
            {"Spawn 1", "time", "0", "12", [](S& s) { s.spawns[1].time = 12; }},
            {"Spawn 1", "width", "8", "4", [](S& s) { s.spawns[1].polygon = box(32, 2, 36, 10); }},
            {"Scout", "position0.y", "10", "11", [](S& s) { s.spawns[2].positions[0].y = 11; }},
            {"Scout", "velocity0.x", "1", "-2", [](S& s) { s.spawns[2].velocities[0].x = -2; }},
            {"runner", "name", "runner", "ghoul", [](S& s) { s.species[1].name = "ghoul"; }},
            {"runner", "species.population", "20", "5", [](S& s) { s.spawns[1].count = 5; }}};

        Panels studio;
        studio.step(3);
        for (const Case& one : cases) {
            const QByteArray place = QByteArray(one.row) + " " + one.key + ": ";
            Scenario expected = everyKind();
            one.expect(expected);
            studio.choose(one.row);
            QCOMPARE(studio.input(one.key).text(), one.shown);
            studio.enter(one.key, one.typed);
            QVERIFY2(studio.level() == expected, place + studio.reasons().toUtf8());
            QCOMPARE(studio.undoSteps(), 1);
            QVERIFY2(*studio.frame().scenario == expected && studio.frame().tick == 3, place);
            studio.press(Qt::Key_Z, Qt::ControlModifier);
            QVERIFY2(studio.level() == everyKind(), place);
            QCOMPARE(studio.input(one.key).text(), one.shown);
        }
    }

    void anInvalidEntryIsMarkedWithItsReasonAndNeverCommitted() {
        const std::array<const char*, 4> cases[] = {
            {"Arena", "arena.width", "0", "Width must be from 0.1 to 20000 m, not 0"},
            {"Arena", "arena.min.x", "41", "The east edge must lie beyond the west edge"},
            {"Obstacle 0", "height", "tall", "Height must be a number, not \"tall\""},
            {"Obstacle 0", "height", "", "Height must be a number"},
            {"Obstacle 0", "height", "nan", "Height must be a number"},
            {"Obstacle 0", "height", "-1", "Height must be from 0.001"},
            {"Obstacle 0", "width", "1,500", "Width \"1,500\" can be read in two ways"},
            {"Obstacle 0", "corner1.y", "30", "Obstacle 0 crosses itself"},
            {"Obstacle 0", "centre.x", "29999", "Obstacle 0 "},
            {"Ramp 0", "to.x", "2", "The ramp must start and end in different places"},
            {"Ramp 0", "incline", "90", "Incline must be from 0 to 89°, not 90"},
            {"Hill 0", "radius", "1e39", "Radius must be from"},
            {"Spawn 1", "count", "2.5", "Count must be a whole number"},
            {"Spawn 1", "count", "4000000", "Spawn 1: count makes 4,000,300 agents in all"},
            {"runner", "name", "zombie", "Another species is already called \"zombie\""},
            {"runner", "name", " ", "A species needs a name"}};
        Panels studio;
        for (const auto& [row, key, typed, reason] : cases) {
            studio.choose(row);
            QLineEdit& field = studio.input(key);
            const QString before = field.text();
            studio.enter(key, typed);
            QVERIFY2(studio.reasons().startsWith(reason), qPrintable(typed + (": " + studio.reasons())));
            QVERIFY(field.property("invalid").toBool());
            QCOMPARE(field.text(), typed);
            QVERIFY(studio.level() == everyKind() && !studio.document.canUndo());

            studio.press(Qt::Key_Escape);
            QCOMPARE(field.text(), before);
            QVERIFY(!field.property("invalid").toBool() && studio.reasons().isEmpty());
        }
    }

    void refusedTextDoesNotFollowTheSelection() {
        Panels studio;
        studio.choose("Obstacle 0");
        studio.enter("name", "Inn");
        studio.enter("turn", "left");
        studio.choose("Stage");
        QCOMPARE(studio.input("turn").text(), "0");
        QCOMPARE(studio.reasons(), "");
        QCOMPARE(studio.undoSteps(), 1);
    }

    void typedTextCountsBeforeATabAClickOrASave() {
        const QTemporaryDir folder;
        Panels studio;
        studio.document.save(folder.filePath("town.json"));
        studio.choose("Ramp 0");
        studio.startTyping("from.z", "2"); // level for a moment
        studio.press(Qt::Key_Tab);
        studio.type("4");
        studio.press(Qt::Key_Tab);
        QCOMPARE(studio.level().arena.slopes[0].from.z, 2);
        QCOMPARE(studio.level().arena.slopes[0].to.z, 4);
        studio.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(studio.level().arena.slopes[0].to.z, 2);

        studio.choose("Hill 0");
        studio.startTyping("height", "1.5");
        const auto& viewport = studio.find<Viewport>();
        QTest::mouseClick(viewport.surface(), Qt::LeftButton, {},
                          viewport.camera().pixelOf({29, 21, 3}).toPoint());
        QCOMPARE(studio.find<QLabel>("subject").text(), "Obstacle");
        QCOMPARE(studio.level().arena.hills[0].height, 1.5F);
        QCOMPARE(studio.level().arena.obstacles[0].height, 3);

        studio.startTyping("height", "7");
        studio.press(Qt::Key_S, Qt::ControlModifier);
        Warnings warnings;
        QCOMPARE(loadScenario(folder.filePath("town.json").toStdString(), warnings).arena.obstacles[0].height,
                 7);
    }

    void aRoundedNumberThatIsLeftAloneChangesNothing() {
        Scenario scenario = everyKind();
        scenario.arena.obstacles[0].polygon = box(20.1F, 16, 24.3F, 26);
        Panels studio(scenario);
        studio.choose("Obstacle 0");
        QCOMPARE(studio.input("width").text(), "4.2");
        QCOMPARE(studio.input("corner0.x").text(), "20.1");
        studio.choose("Ramp 0");
        studio.enter("incline", "14.04");
        QVERIFY(!studio.document.canUndo());
    }

    void coordinatesShowMillimetresAndKeepTheRest() {
        Scenario scenario = everyKind();
        scenario.arena.obstacles[0].polygon = box(-142.818928F, 16.0004F, 34, 26);
        Panels studio(scenario);
        studio.choose("Obstacle 0");
        const QLineEdit& field = studio.input("corner0.x");
        QCOMPARE(field.text(), "-142.819");
        QVERIFY(field.fontMetrics().horizontalAdvance(field.text()) < field.contentsRect().width() - 8);
        QCOMPARE(studio.input("corner0.y").text(), "16");
        QCOMPARE(studio.input("width").text(), "176.819");
        studio.click(studio.input("corner0.x"));
        studio.press(Qt::Key_Tab);
        studio.press(Qt::Key_Return);
        QVERIFY(studio.level() == scenario);
        studio.enter("corner0.y", "15");
        QCOMPARE(studio.level().arena.obstacles[0].polygon[0].x, -142.818928F);
    }

    void sizeFollowsASlantedBoxsOwnSides() {
        Scenario scenario = everyKind();
        scenario.arena.obstacles[0].polygon = {{20, 10}, {28, 16}, {25, 20}, {17, 14}};
        Panels studio(scenario);
        studio.choose("Obstacle 0");
        QCOMPARE(studio.input("width").text(), "10");
        QCOMPARE(studio.input("depth").text(), "5");
        studio.enter("width", "20");
        const Ring expected{{16, 7}, {32, 19}, {29, 23}, {13, 11}};
        for (std::size_t corner = 0; corner < expected.size(); ++corner) {
            THRONG_VERIFY_NEAR(
                glm::distance(studio.level().arena.obstacles[0].polygon[corner], expected[corner]), 0, 1e-4);
        }
    }

    void widthAndDepthDoNotSwapAt45Degrees() {
        Panels studio;
        studio.choose("Obstacle 0");
        studio.enter("turn", "45");
        for (const char* width : {"3.3", "14.1", "7", "12.7"}) {
            studio.enter("width", width);
            QCOMPARE(studio.input("width").text(), width);
            QCOMPARE(studio.input("depth").text(), "10");
        }
    }

    void spareKeysInThePanelsLeaveTheLevelAlone() {
        Panels studio;
        studio.choose("Obstacle 0"); // the last row
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Right}) {
            studio.press(key);
        }
        studio.click(studio.input("name"));
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Left, Qt::Key_Backspace, Qt::Key_Delete}) {
            studio.press(key);
        }
        QVERIFY(!studio.document.canUndo());
    }

    void severalItemsMoveAndRiseTogether() {
        Panels studio;
        studio.choose("Stage");
        studio.choose("Obstacle 0", Qt::ControlModifier);
        QCOMPARE(studio.find<QLabel>("subject").text(), "2 items");
        QCOMPARE(studio.input("height").text(), "");
        studio.enter("height", "5");
        studio.enter("centre.x", "23");
        const Arena& arena = studio.level().arena;
        QVERIFY(arena.obstacles[0].height == 5 && arena.obstacles[0].polygon == box(25, 16, 35, 26));
        QVERIFY(arena.slopes[1].from.z == 5 && arena.slopes[1].polygon == box(11, 2, 15, 6));
        QCOMPARE(studio.undoSteps(), 2);
    }

    void theCornersOfHolesAreOnLaterPages() {
        Scenario scenario = everyKind();
        scenario.arena.obstacles[0].holes = {box(25, 17, 27, 19), box(30, 22, 32, 24)};
        Panels studio(scenario);
        studio.choose("Obstacle 0");
        studio.click(studio.input<QToolButton>("later"));
        QCOMPARE(studio.input("corner0.x").text(), "25");
        studio.enter("corner6.x", "33");
        scenario.arena.obstacles[0].holes[1][2].x = 33;
        QVERIFY(studio.level() == scenario);
        studio.enter("corner6.x", "36");
        QVERIFY(studio.level() == scenario && studio.reasons().startsWith("Obstacle 0"));
        studio.click(studio.input<QToolButton>("earlier"));
        QCOMPARE(studio.input("corner0.x").text(), "24");
    }

    void theCrowdKeepsToAResizedArenaUntilItsEdgesOpen() {
        Panels studio(smallTown());
        const auto beyond = [&] {
            return std::ranges::count_if(studio.step(300).agents, [](const Agent& agent) {
                return agent.position.x > 15 || agent.position.x < 0;
            });
        };
        QVERIFY(beyond() > 0);
        studio.enter("arena.width", "15");
        QCOMPARE(beyond(), 0);

        // The building now lies more than the arena's width beyond it.
        studio.pick("arena.edges", Qt::Key_Down);
        QVERIFY2(studio.reasons().startsWith("Obstacle 0 lies more than"), qPrintable(studio.reasons()));
        QCOMPARE(studio.input<QComboBox>("arena.edges").currentText(), "Solid");
        studio.pick("arena.edges", Qt::Key_End);
        QVERIFY(studio.level().arena.bounds.edges == Edges::Open && studio.reasons().isEmpty());
        QVERIFY(beyond() > 0);
        QCOMPARE(studio.frame().tick, 900U);
        QCOMPARE(studio.frame().agents.size(), 320U);
    }

    void aTerrainIsPlacedScaledAndRemoved() {
        Scenario scenario = smallTown();
        scenario.arena.terrain = {
            {0, 0}, {40, 30}, 2, std::make_shared<std::vector<float>>(std::vector{0.F, 1.F, 2.F, 4.F})};
        Panels studio(scenario);
        studio.choose("Terrain");
        studio.enter("terrain.x", "5");
        studio.enter("terrain.depth", "20");
        studio.enter("terrain.peak", "2");
        const Terrain expected{
            {5, 0}, {45, 20}, 2, std::make_shared<std::vector<float>>(std::vector{0.F, .5F, 1.F, 2.F})};
        QVERIFY(studio.frame().scenario->arena.terrain == expected);
        QCOMPARE(studio.input("terrain.peak").text(), "2");
        studio.click(studio.input<QPushButton>("terrain.remove"));
        QVERIFY(studio.level() == smallTown());
        QCOMPARE(studio.undoSteps(), 4);
    }

    void speciesAreAddedRenamedAndRemovedWhileTheRunGoesOn() {
        Panels studio(smallTown());
        studio.step(5);
        studio.click(studio.find<QToolButton>("newSpecies"));
        studio.type("brute");
        studio.press(Qt::Key_Return);
        QVERIFY(eventually([&] { return studio.row("brute").isValid(); }));
        studio.enter("species.population", "7");
        QCOMPARE(studio.agentsOf(2), 7U);
        QCOMPARE(studio.find<QComboBox>("species").currentText(), "brute");

        studio.choose("Spawn 1");
        studio.pick("spawn.species", Qt::Key_Down);
        QCOMPARE(studio.agentsOf(1), 0U);
        QCOMPARE(studio.agentsOf(2), 27U);

        studio.choose("zombie");
        studio.press(Qt::Key_Delete);
        studio.choose("runner");
        studio.click(studio.input<QPushButton>("species.remove"));
        QCOMPARE(studio.level().species.size(), 1U);
        QCOMPARE(studio.agentsOf(0), 27U);
        QCOMPARE(studio.frame().agents.size(), 27U);
        studio.choose("brute");
        studio.press(Qt::Key_Delete);
        QVERIFY(studio.frame().agents.empty());

        QCOMPARE(studio.undoSteps(), 7);
        for (int step = 0; step < 7; ++step) {
            studio.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(studio.level() == smallTown());
        QCOMPARE(studio.agentsOf(0), 300U);
        QCOMPARE(studio.frame().tick, 5U);
    }

    void theOutlinerRenamesDeletesAndFollowsTheView() {
        Panels studio;
        const auto& viewport = studio.find<Viewport>();
        QTest::mouseClick(viewport.surface(), Qt::LeftButton, {},
                          viewport.camera().pixelOf({29, 21, 3}).toPoint());
        QCOMPARE(studio.tree().selectionModel()->selectedIndexes(), {studio.row("Obstacle 0")});

        studio.choose("Hill 0");
        studio.press(Qt::Key_F2);
        studio.type("<i>Knoll & co");
        studio.press(Qt::Key_Return);
        QVERIFY(eventually([&] { return studio.row("<i>Knoll & co").isValid(); }));
        QCOMPARE(studio.level().arena.hills[0].name, "<i>Knoll & co");
        QCOMPARE(studio.input("name").text(), "<i>Knoll & co");
        studio.press(Qt::Key_Delete);
        QVERIFY(studio.level().arena.hills.empty() && !studio.row("<i>Knoll & co").isValid());
        QCOMPARE(studio.undoSteps(), 2);
    }

    void groundIsTintedOnceItIsTooSteepForTheShownSpecies() {
        Scenario scenario = smallTown();
        scenario.spawns.clear();
        scenario.species[0].behaviour.maxSlope = 30;
        scenario.species[1].behaviour.maxSlope = 40;
        scenario.arena.slopes = {{0, box(4, 4, 16, 14), {10, 4, 0}, {10, 14, 2}}};
        Panels studio(scenario);
        const auto becomesTinted = [&](bool tinted) {
            return eventually([&] { return (steepPixels(studio.picture()) > 2'000) == tinted; });
        };
        studio.choose("Ramp 0");
        studio.enter("incline", "31");
        QVERIFY(becomesTinted(true));
        studio.enter("incline", "29");
        QVERIFY(becomesTinted(false));
        studio.enter("incline", "35");
        QVERIFY(becomesTinted(true));
        studio.choose("runner");
        QVERIFY(becomesTinted(false));
        const auto& key = studio.find<QLabel>("steepKey");
        QCOMPARE(key.text(), "Stripes mark any slope over 40°");
        QVERIFY(key.isVisible() && key.sizeHint().width() <= key.width());
    }

    void theUsualSheetsFitALaptopsScreenWithNoLabelClipped() {
        Panels studio;
        const auto& panel = studio.find<PropertiesPanel>();
        for (const char* row :
             {"Arena", "zombie", "Spawn 0", "Spawn 1", "Scout", "Ramp 0", "Hill 0", "Obstacle 0"}) {
            studio.choose(row);
            QVERIFY2(QTest::qWaitFor([&] { return panel.verticalScrollBar()->maximum() == 0; }), row);
            QVERIFY2(panel.widget()->minimumSizeHint().width() <= panel.viewport()->width(), row);
            for (const QLabel* label : panel.findChildren<QLabel*>()) {
                QVERIFY2(!label->isVisible() || label->sizeHint().width() <= label->width(),
                         qPrintable(label->text()));
            }
        }
        QCOMPARE(studio.window.size(), QSize(1366, 768));
    }
};

THRONG_TEST_SUITE(StudioPanelsTest)

} // namespace throng::studio::test

#include "studio_panels_test.moc"
