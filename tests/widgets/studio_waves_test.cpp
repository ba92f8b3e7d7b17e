#include "designer.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

#include "widgets/panels/editing/outliner_model.h"
#include "widgets/panels/waves/waves_model.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTableView>

namespace throng::studio::test {

using throng::test::box;

class StudioWavesTest : public QObject {
    Q_OBJECT

    static Scenario siege() {
        Scenario scenario = smallTown();
        scenario.spawns[1].polygon = box(2, 2, 12, 10);
        scenario.spawns.push_back({.id = 2, .count = 10, .time = 1});
        scenario.spawns.push_back({.id = 3, .species = 1, .count = 2, .start = SpawnStart::WithPrevious});
        scenario.spawns.push_back({.id = 4, .count = 30, .time = 0.5F, .start = SpawnStart::Cleared});
        return scenario;
    }

    struct Planner : Designer {
        explicit Planner(Scenario scenario = siege()) : Designer(std::move(scenario)) {
            press(Qt::Key_F7);
            QCoreApplication::processEvents();
        }

        QTableView& table() const { return find<QTableView>("waveTable"); }
        const std::vector<Spawn>& spawns() const { return frame().scenario->spawns; }

        QString column(int number) const {
            QStringList cells;
            for (int row = 0; row < table().model()->rowCount(); ++row) {
                cells << table().model()->index(row, number).data().toString();
            }
            return cells.join(", ");
        }
        void clickCell(int row, int number) {
            activate();
            table().setFocus();
            const QModelIndex cell = table().model()->index(row, number);
            table().scrollTo(cell);
            QTest::mouseClick(table().viewport(), Qt::LeftButton, {}, table().visualRect(cell).center());
        }
        QWidget* openCell(int row, int number) {
            clickCell(row, number);
            press(Qt::Key_F2);
            return table().indexWidget(table().currentIndex());
        }
        void enter(int row, int number, const QString& text) {
            typeInto(*openCell(row, number), text);
            QCoreApplication::processEvents();
        }
        void choose(int row, int number, const QString& start) {
            auto* const list = qobject_cast<QComboBox*>(openCell(row, number));
            QVERIFY(list != nullptr && eventually([&] { return list->view()->isVisible(); }));
            list->view()->setCurrentIndex(
                list->model()->index(list->findText(start, Qt::MatchStartsWith), 0));
            QTest::keyClick(list->view(), Qt::Key_Return);
            QCoreApplication::processEvents();
        }
    };

private slots:
    void theTableListsTheWavesAndWhichHaveFired() {
        Planner planner;
        QVERIFY(!planner.table().visibleRegion().isEmpty());
        QCOMPARE(planner.column(WavesModel::Number), "1, 1, 2");
        QCOMPARE(planner.column(WavesModel::SpeciesName), "zombie, runner, zombie");
        QCOMPARE(planner.column(WavesModel::Time), "1 s, +0 s, +0.5 s");
        QCOMPARE(planner.column(WavesModel::State), "Waiting, Waiting, Waiting");
        planner.step(70);
        QCOMPARE(planner.column(WavesModel::State), "Fired, Fired, Waiting");
        planner.press(Qt::Key_R, Qt::ControlModifier);
        planner.frame();
        QCOMPARE(planner.column(WavesModel::State), "Waiting, Waiting, Waiting");
    }

    void eachCellIsOneUndoStepThatReachesTheRunAndTheFile() {
        Planner planner;
        planner.enter(2, WavesModel::Count, "1,200");
        planner.choose(2, WavesModel::SpeciesName, "runner");
        planner.choose(2, WavesModel::Start, "At a time");
        planner.enter(2, WavesModel::Time, "2,5 s");
        planner.choose(2, WavesModel::Zone, "Spawn 1");
        const Spawn expected{
            .id = 4, .species = 1, .count = 1200, .polygon = box(2, 2, 12, 10), .time = 2.5F};
        QVERIFY(planner.spawns()[4] == expected);
        QCOMPARE(planner.column(WavesModel::Zone), "The whole arena, The whole arena, 10 × 8 m at 7, 6");
        QVERIFY(planner.savedAndReopened() == planner.document.scenario());
        QCOMPARE(planner.undoSteps(), 5);
        for (int step = 0; step < 5; ++step) {
            planner.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(planner.spawns() == siege().spawns);
        QCOMPARE(planner.column(WavesModel::Count), "10, 2, 30");
    }

    void aSlowDoubleClickLeavesTheListOpen() {
        Planner planner;
        const QTableView& table = planner.table();
        const QModelIndex cell = table.model()->index(0, WavesModel::Start);
        const QPoint place = table.viewport()->mapTo(&planner.window, table.visualRect(cell).center());
        QWindow* const window = planner.window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, place);
        QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(cell).center());
        QTest::qWait(100);
        QTest::mouseRelease(window, Qt::LeftButton, {}, place);
        const auto* list = qobject_cast<QComboBox*>(table.indexWidget(cell));
        QVERIFY(list != nullptr && eventually([&] { return list->view()->isVisible(); }));
    }

    void aRefusedEntryIsExplainedAndChangesNothing() {
        Planner planner;
        const auto& refusal = planner.find<QLabel>("waveRefusal");
        const std::tuple<int, const char*, const char*> entries[] = {
            {WavesModel::Count, "many", "Wave 1: Count must be a whole number, not \"many\""},
            {WavesModel::Count, "4000000", "the limit is 4,000,000"},
            {WavesModel::Time, "-1", "Time must be from 0 to"},
            {WavesModel::Time, "0", "Time must be above 0"}};
        for (const auto& [column, text, reason] : entries) {
            planner.enter(0, column, text);
            QVERIFY(refusal.isVisible());
            THRONG_VERIFY_CONTAINS(refusal.text(), reason);
        }
        QCOMPARE(planner.undoSteps(), 0);
        planner.enter(0, WavesModel::Time, "4");
        QVERIFY(!refusal.isVisible());
    }

    void addedWavesRiseAndCanBeReorderedAndRemoved() {
        Planner planner(smallTown());
        for (int wave = 0; wave < 3; ++wave) {
            planner.press(Qt::Key_N, Qt::ControlModifier | Qt::AltModifier);
        }
        QCOMPARE(planner.column(WavesModel::Count), "20, 30, 45");
        QCOMPARE(planner.column(WavesModel::Time), "30 s, 60 s, 90 s");
        QVERIFY(!planner.find<QAction>("laterWave").isEnabled());

        planner.find<QAction>("earlierWave").trigger();
        planner.find<QAction>("earlierWave").trigger();
        QCOMPARE(planner.column(WavesModel::Count), "45, 20, 30");
        QCOMPARE(planner.column(WavesModel::Time), "30 s, 60 s, 90 s");
        planner.find<QAction>("removeWave").trigger();
        QCOMPARE(planner.column(WavesModel::Count), "20, 30");
        QCOMPARE(planner.undoSteps(), 6);
        QCOMPARE(planner.frame().agents.size(), 320U);
    }

    void theOutlinerNumbersWavesAsTheTableDoes() {
        Planner planner;
        const auto& model = planner.find<OutlinerModel>();
        const QModelIndex spawns = model.index(OutlinerModel::Spawns, 0);
        QStringList shown; // as a view has it, which reads a row only when told to
        const auto read = [&](const QModelIndex& row) {
            if (row.parent() == spawns) {
                shown[row.row()] = row.data().toString();
            }
        };
        shown.resize(model.rowCount(spawns));
        for (int row = 0; row < shown.size(); ++row) {
            read(model.index(row, 0, spawns));
        }
        const QObject listener;
        connect(&model, &OutlinerModel::dataChanged, &listener, read);
        QCOMPARE(shown.join(", "), "Spawn 0, Spawn 1, Wave 1, Wave 1, Wave 2");
        planner.choose(1, WavesModel::Start, "When cleared");
        QCOMPARE(planner.column(WavesModel::Number), "1, 2, 3");
        QCOMPARE(shown.join(", "), "Spawn 0, Spawn 1, Wave 1, Wave 2, Wave 3");
    }

    void aWaveAddedInPlaceOfAFiredOneStillFires() {
        Scenario scenario = smallTown();
        scenario.settings.tickRate = 2;
        scenario.spawns.push_back({.id = 2, .count = 10, .time = 1});
        Planner planner(scenario);
        QCOMPARE(planner.step(4).agents.size(), 330U);
        planner.clickCell(0, WavesModel::Number);
        planner.press(Qt::Key_Delete);
        planner.find<QAction>("addWave").trigger();
        QCOMPARE(planner.step(60).agents.size(), 350U);
    }

    void aRowAndItsSpawnAreSelectedTogether() {
        Planner planner;
        planner.clickCell(2, WavesModel::Number);
        QVERIFY(planner.selected() == Items({{ItemKind::Spawn, 4}}));
        auto& start = planner.find<QComboBox>("spawn.start");
        QCOMPARE(start.currentText(), "When cleared");
        QTest::keyClick(&start, Qt::Key_Down);
        QCOMPARE(planner.column(WavesModel::Number), "1, 1, 1");

        planner.editor().bench().selection.set({{ItemKind::Spawn, 3}});
        QCOMPARE(planner.table().selectionModel()->selectedRows().value(0).row(), 1);
    }

    void onlyAWaveThatHasFiredAsksForARestart() {
        Planner planner;
        planner.step(70);
        const auto& notices = planner.find<QLabel>("notices");
        planner.enter(2, WavesModel::Count, "31");
        QVERIFY(!notices.isVisible());
        planner.choose(1, WavesModel::Start, "When cleared");
        THRONG_VERIFY_CONTAINS(notices.text(), "Wave 2 has already placed its agents");
    }
};

THRONG_TEST_SUITE(StudioWavesTest)

} // namespace throng::studio::test

#include "studio_waves_test.moc"
