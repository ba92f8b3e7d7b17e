#include "dialogs.h"
#include "researcher.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/built_in.h"
#include "studies/study_files.h"
#include "studies/sweep.h"
#include "widgets/document/autosave.h"
#include "widgets/panels/experiments/kept_sweeps.h"
#include "widgets/panels/experiments/sweep_page.h"
#include "widgets/viewport/viewport.h"

#include <qcustomplot.h>

namespace throng::studio::test {

using throng::test::Folder;

class ExperimentsSweepTest : public QObject {
    Q_OBJECT

    static constexpr int ticks = 40;
    static constexpr int warmup = 20;

    static Scenario yardWith(double alignment, std::uint64_t seed, std::optional<double> speed = {}) {
        Scenario scenario = yard();
        scenario.seed = seed;
        scenario.species[0].behaviour.alignment = static_cast<float>(alignment);
        scenario.species[0].behaviour.maxSpeed = static_cast<float>(speed.value_or(Behaviour().maxSpeed));
        return scenario;
    }

    // Alignment 0, 1 and 2, on seeds 7, 8 and 9.
    struct Sweeper : Researcher {
        explicit Sweeper(Scenario scenario = yard()) : Researcher(std::move(scenario)) {
            trigger("setUpSweep");
            setLength(3, ticks, warmup);
            setRange(0, "zombie.alignment", 0, 2, 3);
        }

        const SweepResults& results() const { return find<SweepPage>().sweep()->results; }
        void clickMean(int point) { clickPlot("sweepCurve", curve("sweepCurve", "Mean").value(point)); }
        QCPColorMapData& cells() const {
            return *qobject_cast<QCPColorMap*>(plot("sweepMap").plottable(0))->data();
        }
        void openFromList(const QString& menuName, int index) {
            auto& menu = find<QMenu>(menuName);
            emit menu.aboutToShow();
            menu.actions().at(index)->trigger();
        }
    };

private slots:
    void init() { QSettings().clear(); }

    void oneActionGivesAFirstCurve() {
        Researcher studio;
        QVERIFY(!studio.find<QDockWidget>("experiments").isVisible());
        studio.trigger("runSweep");
        QVERIFY(studio.finish());
        const QList<QPointF> curve = studio.curve("sweepCurve", "Mean");
        QCOMPARE(curve.size(), 11);
        QCOMPARE(studio.plot("sweepCurve").xAxis->label(), "Alignment · zombie");
        THRONG_VERIFY_BELOW(curve.front().y(), curve.back().y());
        QCOMPARE(studio.clippedParts(), QStringList());
    }

    void curveAndBandAreThoseOfPlainRuns() {
        Sweeper studio;
        QVERIFY(studio.run());
        studio.choose("plotMetric", "speed_mean");
        QCOMPARE(studio.plot("sweepCurve").yAxis->label(), "Mean speed (m/s)");
        const QList<QPointF> means = studio.curve("sweepCurve", "Mean");
        const QList<QPointF> tops = studio.curve("sweepCurve", "95% interval");
        QCOMPARE(means.size(), 3);
        for (int point = 0; point < 3; ++point) {
            double sum = 0;
            double squares = 0;
            for (const int seed : {7, 8, 9}) {
                const double speed = meanOf(&Metrics::speedMean, yardWith(point, seed), ticks, warmup);
                sum += speed;
                squares += speed * speed;
            }
            constexpr double studentsT = 4.302653;
            QCOMPARE(means[point].x(), point);
            THRONG_VERIFY_NEAR(means[point].y(), sum / 3, 1e-7);
            THRONG_VERIFY_NEAR(tops[point].y(),
                               sum / 3 + studentsT * std::sqrt((squares - sum * sum / 3) / 6), 1e-6);
        }
    }

    void clickOpensTheVeryRunAndThenTheNextSeed() {
        Sweeper studio;
        QVERIFY(studio.run());
        for (const int seed : {0, 1, 2, 0}) {
            studio.clickMean(2);
            QVERIFY(studio.simulation.isPlaying());
            THRONG_VERIFY_CONTAINS(studio.find<QLabel>("visited").text(),
                                   QString("alignment 2, seed %1").arg(7 + seed));
            const std::uint64_t hash = studio.hashAt(ticks);
            QCOMPARE(hash, studio.results().runs[6 + seed].hash);
            QCOMPARE(hash, unwatched(yardWith(2, 7 + seed), ticks).hash());
        }
    }

    void skippingTheWarmUpReachesTheTicksThatWereMeasured() {
        Sweeper studio;
        studio.setLength(1, 1001, 1000);
        QVERIFY(studio.run());
        studio.simulation.setSpeed(1e-4);
        studio.clickMean(2);
        auto& skip = studio.find<QPushButton>("skipWarmup");
        QTest::mouseClick(&skip, Qt::LeftButton);
        QVERIFY(eventually([&] { return studio.simulation.latestTick() >= 1000; }));
        QVERIFY(studio.simulation.isPlaying() && !skip.isEnabled());
        QCOMPARE(studio.step(1).hash.value(), studio.results().runs[2].hash);
    }

    void roundingOfAConstantIsNoTrend() {
        Researcher studio(builtInScenario("vicsek"));
        studio.trigger("setUpSweep");
        studio.setLength(2, 4, 2);
        QVERIFY(studio.run());
        QCOMPARE(studio.plot("sweepCurve").xAxis->label(), "Noise · bird (°)");
        studio.choose("plotMetric", "speed_mean");
        const QCPRange shown = studio.plot("sweepCurve").yAxis->range();
        QVERIFY(shown.contains(0.899) && shown.contains(0.901));
    }

    void openingARunKeepsUnsavedWorkItsUndoStepsAndItsAutosave() {
        const QTemporaryDir folder;
        Sweeper studio;
        const Autosave autosave(studio.document, folder.filePath("recovery"));
        studio.document.save(folder.filePath("mine.json"));
        QVERIFY(studio.run());
        studio.document.edit("Grow", [](Scenario& scenario) { scenario.spawns[0].count = 90; });
        const Scenario mine = studio.document.scenario();
        const auto copies = [&] {
            return QDir(folder.filePath("recovery")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size();
        };
        QVERIFY(eventually([&] { return autosave.isUpToDate(); }));
        QCOMPARE(copies(), 1);

        studio.clickMean(0);
        QCOMPARE(studio.hashAt(ticks), studio.results().runs[0].hash);
        QVERIFY(studio.document.path().isEmpty());
        QVERIFY(studio.page().study().scenario == mine);
        QVERIFY(eventually([&] { return autosave.isUpToDate(); }));
        QCOMPARE(copies(), 1);

        QTest::mouseClick(&studio.find<QPushButton>("backToOwn"), Qt::LeftButton);
        QVERIFY(studio.document.scenario() == mine);
        QVERIFY(studio.document.isModified());
        QCOMPARE(studio.document.title(), "mine.json");
        QVERIFY(!studio.find<QWidget>("visitBar").isVisible());
        QCOMPARE(studio.curve("sweepCurve", "Mean").size(), 3);
        studio.document.undo();
        QVERIFY(studio.document.scenario() == yard());
    }

    void closingOnARunAsksAboutTheWorkThatWaits() {
        Sweeper studio;
        studio.document.edit("Rename", [](Scenario& scenario) { scenario.name = "Mine"; });
        QVERIFY(studio.run());
        studio.clickMean(1);
        const Dialogs dialogs({QMessageBox::Cancel});
        QVERIFY(!studio.window.close());
        QVERIFY(dialogs.allAnswered());
        QVERIFY(studio.document.isModified());
        QCOMPARE(studio.document.scenario().seed, 7U);
    }

    void editsToAnOpenedRunAreNotDroppedUnasked() {
        Sweeper studio;
        QVERIFY(studio.run());
        studio.clickMean(1);
        studio.document.edit("Grow", [](Scenario& scenario) { scenario.spawns[0].count = 90; });
        const Dialogs dialogs({QMessageBox::Cancel, QMessageBox::Discard});
        studio.clickMean(2);
        QCOMPARE(studio.document.scenario().spawns[0].count, 90U);
        studio.trigger("backToOwn");
        QVERIFY(dialogs.allAnswered());
        QVERIFY(studio.document.scenario() == yard());
    }

    void twoParametersGiveAHeatMapWhoseCellsOpen() {
        Sweeper studio;
        studio.setLength(1, ticks, warmup);
        studio.setRange(1, "zombie.max_speed", 1, 3, 2);
        QVERIFY(studio.run());
        studio.choose("plotMetric", "speed_mean");
        QCOMPARE(studio.plot("sweepMap").yAxis->label(), "Top speed · zombie (m/s)");
        QCOMPARE(qobject_cast<QCPColorScale*>(studio.plot("sweepMap").plotLayout()->element(0, 1))->label(),
                 "Mean speed (m/s)");
        for (int cell = 0; cell < 6; ++cell) {
            THRONG_VERIFY_NEAR(
                studio.cells().cell(cell / 2, cell % 2),
                meanOf(&Metrics::speedMean, yardWith(cell >> 1, 7, 1 + 2 * (cell % 2)), ticks, warmup), 1e-7);
        }
        studio.clickPlot("sweepMap", {1.4, 0.6});
        QCOMPARE(studio.hashAt(ticks), unwatched(yardWith(1, 7, 3), ticks).hash());
        QCOMPARE(studio.clippedParts(), QStringList());
    }

    void furtherParametersAreHeldAtAChosenValue() {
        Sweeper studio;
        studio.setLength(1, ticks, warmup);
        studio.setRange(1, "zombie.max_speed", 1, 3, 2);
        studio.click("addFactor");
        studio.choose("parameter", "update_budget", 2);
        studio.choose("spacing", "list", 2);
        studio.type("values", "0, 5", 2);
        QVERIFY(studio.run());
        studio.choose("held", 5.0, 2);
        Scenario expected = yardWith(2, 7, 3);
        expected.settings.updateBudget = 5;
        const double polarisation = meanOf(&Metrics::polarisation, expected, ticks, warmup);
        THRONG_VERIFY_NEAR(studio.cells().cell(2, 1), polarisation, 1e-7);

        studio.choose("up", "The metric");
        studio.choose("held", 3.0, 1);
        QCOMPARE(studio.curve("sweepCurve", "Mean").size(), 3);
        THRONG_VERIFY_NEAR(studio.curve("sweepCurve", "Mean").back().y(), polarisation, 1e-7);
        QCOMPARE(studio.clippedParts(), QStringList());
    }

    void hypercubeShowsEachPointAndOpensIt() {
        Sweeper studio;
        studio.setRange(1, "zombie.max_speed", 1, 3);
        studio.choose("design", true);
        studio.type("points", "8");
        QVERIFY(studio.run());
        const QList<QPointF> dots = studio.curve("sweepMap", "");
        QCOMPARE(dots.size(), 8);
        studio.clickPlot("sweepMap", dots[3]);
        QCOMPARE(studio.hashAt(ticks), unwatched(yardWith(dots[3].x(), 7, dots[3].y()), ticks).hash());
        studio.choose("up", "The metric");
        QCOMPARE(studio.curve("sweepCurve", "Mean").size(), 8);
        QCOMPARE(studio.clippedParts(), QStringList());
    }

    void badFormIsRefusedWithItsCause() {
        Sweeper studio;
        const auto refuses = [&](const QString& cause) {
            studio.trigger("runSweep");
            return !studio.page().isRunning() && !studio.part("run").isEnabled() &&
                   studio.text("status").contains(cause);
        };
        studio.type("from", "5");
        QVERIFY(refuses("“Alignment · zombie” is an empty range"));
        studio.type("from", "-5000");
        QVERIFY(refuses("“Alignment · zombie”: from must be"));
        studio.type("from", "0");
        studio.type("steps", "1000000000");
        QVERIFY(refuses("3,000,000,000 runs"));
        studio.choose("spacing", "list");
        studio.type("values", "1, <b>two");
        QVERIFY(refuses("\"<b>two\""));
        studio.type("values", "0,5; 1,25");
        QCOMPARE(studio.page().study().vary[0].values, std::vector({0.5, 1.25}));
        studio.type("values", "1 2");
        studio.type("warmup", "99");
        QVERIFY(refuses("warmup must be less"));
        studio.type("warmup", "0");
        THRONG_VERIFY_CONTAINS(studio.text("status"), "6 runs");
        studio.click("removeFactor");
        QVERIFY(refuses("Add a parameter"));
    }

    void cancelledSweepResumesInAnotherStudioToTheCommandLinesBytes() {
        const Folder folder;
        std::size_t doneBefore = 0;
        {
            Sweeper studio;
            studio.setLength(100'000, ticks, warmup);
            studio.click("run");
            QVERIFY(eventually([&] {
                return studio.text("status").contains(" left") && !studio.curve("sweepCurve", "Mean").empty();
            }));
            THRONG_VERIFY_CONTAINS(studio.text("status"), "of 300,000 runs");
            studio.click("cancel");
            QVERIFY(studio.finish());
            doneBefore = studio.results().runs.size();
            THRONG_VERIFY_CONTAINS(studio.part<QPushButton>("resume").text(), "of 300,000");
        }
        Sweeper studio;
        studio.openFromList("recentSweeps", 0);
        QVERIFY(studio.finish());
        QCOMPARE(studio.results().runs.size(), doneBefore);

        // A small one, cut short by hand, can be taken to its end.
        studio.setLength(3, ticks, warmup);
        saveStudy(folder.pathOf("study.json"), studio.page().study());
        QCOMPARE(folder.throng({"sweep", "study.json", "-o", "whole"}).status, 0);
        SweepResults part = loadSweep(folder.pathOf("whole"));
        part.runs.resize(4);
        saveSweep(folder.pathOf("part"), part);
        const Dialogs dialogs({QString::fromStdString(folder.pathOf("part"))});
        studio.trigger("openResults");
        QVERIFY(studio.finish());
        QCOMPARE(studio.part<QPushButton>("resume").text(), "Resume at 4 of 9");
        studio.click("resume");
        QVERIFY(studio.finish());
        QCOMPARE(folder.read("part/runs.csv"), folder.read("whole/runs.csv"));
        QCOMPARE(studio.results().runs[0].tickSeconds, part.runs[0].tickSeconds); // it was not done again
    }

    void savedStudyAndResultsAreThoseOfTheCommandLine() {
        const Folder folder;
        const auto pathOf = [&](const QString& name) { return QString::fromStdString(folder.pathOf(name)); };
        Sweeper studio;
        QVERIFY(studio.run());
        const Study saved = studio.page().study();
        const Dialogs dialogs({pathOf("study.json"), pathOf("mine"), pathOf("study.json")});
        studio.trigger("saveStudy");
        studio.trigger("saveResults");
        QVERIFY(studio.finish());
        QCOMPARE(folder.throng({"sweep", "study.json", "-o", "theirs"}).status, 0);
        QCOMPARE(folder.read("mine/runs.csv").count('\n'), 10);
        QCOMPARE(folder.read("mine/runs.csv"), folder.read("theirs/runs.csv"));

        studio.document.replace(smallTown());
        studio.setLength(1, 5, 0);
        studio.trigger("openStudy");
        QVERIFY(studio.page().study() == saved);
        QVERIFY(studio.document.ownScenario() == smallTown());
        QVERIFY(dialogs.messages().isEmpty());
    }

    void failedRunsAreListedMarkedAndRetried() {
        const Folder folder;
        Sweeper studio;
        SweepResults results = sweep(studio.page().study());
        results.runs[4] = {.run = 4, .failure = "no <b>memory</b>"};
        saveSweep(folder.pathOf("failed"), results);
        studio.find<SweepPage>().openResults(QString::fromStdString(folder.pathOf("failed")));
        QVERIFY(studio.finish());
        THRONG_VERIFY_CONTAINS(studio.text("trouble"), "1 run failed");
        QCOMPARE(studio.part<QListWidget>("failures").item(0)->text(),
                 "alignment 1, seed 8: no <b>memory</b>");
        QCOMPARE(studio.curve("sweepCurve", "A run failed").value(0).x(), 1);
        QCOMPARE(studio.curve("sweepCurve", "Single runs").size(), 8);
        studio.click("resume");
        QVERIFY(studio.finish());
        QVERIFY(!studio.part("failures").isVisible());
        QCOMPARE(studio.curve("sweepCurve", "Single runs").size(), 9);
    }

    void filesThatAreNoStudyOrResultsAreRefusedAndNothingIsLost() {
        const Folder folder;
        folder.write(
            "bad.json",
            R"({"format": "throng-study", "version": 1, "scenario": "old-town", "vary": {"zombie.cohesian": [1]}})");
        Sweeper studio;
        QVERIFY(studio.run());
        const Dialogs dialogs({QMessageBox::Ok});
        studio.window.open(QString::fromStdString(folder.pathOf("bad.json")));
        THRONG_VERIFY_CONTAINS(dialogs.messages().value(0), "did you mean");
        studio.find<SweepPage>().openResults(QString::fromStdString(folder.pathOf(".")));
        QVERIFY(studio.finish());
        QVERIFY(!studio.text("failure").isEmpty());
        QCOMPARE(studio.results().runs.size(), 9U);
        QVERIFY(!studio.document.isVisiting());
    }

    void everyShippedStudyFillsAFormWithTheSameRuns() {
        Sweeper studio;
        const std::vector<std::string_view> keys = builtInStudyKeys();
        QVERIFY(!keys.empty());
        for (std::size_t index = 0; index < keys.size(); ++index) {
            studio.openFromList("exampleStudies", static_cast<int>(index));
            const Study shipped = builtInStudy(keys[index]);
            const Study shown = studio.page().study();
            QVERIFY2(shown.goal == shipped.goal && shown.ticks == shipped.ticks &&
                         shown.warmup == shipped.warmup && sampleInterval(shown) == sampleInterval(shipped),
                     std::string(keys[index]).c_str());
            if (shipped.goal.empty()) {
                const auto last = static_cast<std::size_t>(runCount(shipped)) - 1;
                QVERIFY(pointsOf(shown) == pointsOf(shipped));
                QVERIFY(scenarioOfRun(shown, last) == scenarioOfRun(shipped, last));
            }
        }
        studio.window.open("couzin-states");
        QCOMPARE(studio.page().study().vary.at(0).path, "fish.orientation_width");
        QVERIFY(studio.document.ownScenario() == yard());
    }

    void plotsSaveAsSvgAndPng() {
        const Folder folder;
        Sweeper studio;
        const auto save = [&](const QString& format) {
            const Dialogs dialogs({QString::fromStdString(folder.pathOf("plot." + format))});
            QMenu& menu = *studio.part<QToolButton>("savePlot").menu();
            emit menu.aboutToShow();
            menu.findChild<QAction*>(format)->trigger();
            return eventually([&] { return dialogs.allAnswered(); }) ? folder.read("plot." + format)
                                                                     : QByteArray();
        };
        QVERIFY(studio.run());
        THRONG_VERIFY_CONTAINS(QString::fromUtf8(save("svg")), "95% interval");
        studio.setRange(1, "zombie.max_speed", 1, 3, 2);
        QVERIFY(studio.run());
        const QImage picture = QImage::fromData(save("png"));
        QCOMPARE(picture.width(), 1440);
        QVERIFY(picture.pixel(300, 600) != picture.pixel(1100, 200));
    }

    void anotherScenarioOrClosingInMidSweepHarmsNothing() {
        Sweeper studio;
        studio.setLength(50'000, ticks, warmup);
        studio.click("run");
        QVERIFY(eventually([&] { return studio.curve("sweepCurve", "Mean").size() == 3; }));
        Scenario tank{.species = {{"<i>fish", Behaviour(Model::Fish)}}, .spawns = {{.count = 20}}};
        studio.document.replace(tank);
        QCOMPARE(studio.page().study().vary.at(0).path, "<i>fish.alignment_turn");
        const std::size_t before = studio.results().runs.size();
        QVERIFY(eventually([&] { return studio.results().runs.size() > before; }));
        studio.clickMean(0);
        QCOMPARE(studio.document.scenario().name, "Yard");

        // These runs would take hours each.
        studio.click("cancel");
        QVERIFY(studio.finish());
        studio.setLength(2, 1'000'000'000, 999'999'999);
        studio.click("run");
        QVERIFY(studio.page().isRunning());
        QVERIFY(studio.window.close());
    }

    void panelLeavesTheViewInSightAndGivesTheLayoutBack() {
        Researcher studio;
        const QSize before = studio.find<Viewport>().size();
        studio.press(Qt::Key_F8);
        QVERIFY(eventually([&] { return studio.find<Viewport>().size() != before; }));
        QCOMPARE(studio.window.width(), 1366);
        QVERIFY(studio.find<Viewport>().width() >= 700 &&
                studio.find<Viewport>().height() == before.height());
        studio.press(Qt::Key_F8);
        QVERIFY(eventually([&] { return studio.find<Viewport>().size() == before; }));

        studio.press(Qt::Key_F8);
        QVERIFY(studio.window.close());
        const Researcher next;
        QVERIFY(next.find<QDockWidget>("outliner").isVisible() &&
                next.find<QDockWidget>("tuning").isVisible());
        QVERIFY(!next.find<QDockWidget>("experiments").isVisible());
    }

    void onlyTheStudiosOwnOldestSweepsAreDeleted() {
        const QString oldest = newSweepFolder("../First");
        const QString foreign = QFileInfo(oldest).dir().filePath("0 keep me");
        QVERIFY(QDir().mkpath(foreign));
        for (int more = 0; more < sweepsKept; ++more) {
            QVERIFY(QFileInfo::exists(oldest));
            QTest::qSleep(2);
            const QString newest = newSweepFolder("Next");
            QCOMPARE(keptSweeps().front(), newest);
        }
        QVERIFY(!QFileInfo::exists(oldest) && QFileInfo::exists(foreign));
        QCOMPARE(keptSweeps().size(), sweepsKept);
    }
};

THRONG_TEST_SUITE(ExperimentsSweepTest)

} // namespace throng::studio::test

#include "experiments_sweep_test.moc"
