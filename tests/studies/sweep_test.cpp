#include "small_studies.h"
#include "studies/folder.h"
#include "studies/sweep.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QThread>
#include <QXmlStreamReader>

#include <csignal>
#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

const QStringList sweepToOut{"sweep", "study.json", "-o", "out"};

// 120 runs, which last long enough to be interrupted.
Study longerStudy() {
    Study study = smallStudy();
    study.seeds = 20;
    study.ticks = 300;
    return study;
}

bool waitForRuns(const Folder& folder, QProcess& process, qsizetype runs) {
    while (folder.read("out/journal.txt").count('\n') < runs) {
        if (process.waitForFinished(1) || process.state() == QProcess::NotRunning) {
            return false;
        }
    }
    return true;
}

struct Picture {
    bool isWellFormed = false;
    QStringList elements;
    QStringList texts;
};

Picture pictureOf(const QByteArray& svg) {
    Picture picture;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement) {
            picture.elements.append(reader.name().toString());
        } else if (reader.isCharacters()) {
            picture.texts.append(reader.text().toString());
        }
    }
    picture.isWellFormed = !reader.hasError() && !svg.contains("nan") && !svg.contains("inf");
    return picture;
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void aRowHoldsTheMeansOfWhatRunMeasures_data() {
        QTest::addColumn<int>("sampleEvery");
        QTest::addColumn<QList<int>>("ticks");
        QList<int> all(30);
        std::iota(all.begin(), all.end(), 21);
        QTest::newRow("every tick of a short study") << 0 << all;
        QTest::newRow("counted back from the end") << 7 << QList{22, 29, 36, 43, 50};
        QTest::newRow("never the warm-up's last") << 15 << QList{35, 50};
        QTest::newRow("only the end") << 1000 << QList{50};
    }

    void aRowHoldsTheMeansOfWhatRunMeasures() {
        QFETCH(int, sampleEvery);
        QFETCH(QList<int>, ticks);
        Study study = smallStudy();
        study.sampleEvery = sampleEvery;
        const StudyFolder folder(study);
        QCOMPARE(folder.throng(sweepToOut).status, 0);
        const auto rows = rowsOf(folder.read("out/runs.csv"));
        QCOMPARE(rows.size(), 19);
        const auto& row = rows[11];
        QCOMPARE(rows[0].mid(0, 3).join(' '), "zombie.wander update_budget seed");
        QCOMPARE(row.mid(0, 3).join(' '), "0.4 7 2");

        const Outcome run =
            folder.throng({"run", "yard.json", "--ticks", "50", "--seed", "2", "--set", "zombie.wander=0.4",
                           "--set", "update_budget=7", "--metrics", "m.csv", "--json"});
        QCOMPARE(run.json()["hash"].toString().toULongLong(nullptr, 16),
                 loadSweep(folder.pathOf("out")).runs[10].hash);
        const auto metrics = rowsOf(folder.read("m.csv"));
        QCOMPARE(rows[0].mid(3), metrics[0].mid(2));
        for (qsizetype column = 2; column < metrics[0].size(); ++column) {
            double mean = 0;
            for (const int tick : ticks) {
                mean += metrics[tick + 1][column].toDouble() / ticks.size();
            }
            THRONG_VERIFY_NEAR(row[column + 1].toDouble(), mean, 1e-7 * mean);
        }
    }

    void intervalsAreStudentsT() {
        // The quantiles are those of the printed tables.
        const Estimate five = estimateOf(std::vector{1.0, 2.0, 3.0, 4.0, 5.0});
        QCOMPARE(five.mean, 3.0);
        THRONG_VERIFY_NEAR(five.deviation, std::sqrt(2.5), 1e-12);
        THRONG_VERIFY_NEAR(five.high - 3, 2.776 * std::sqrt(2.5 / 5), 1e-3);
        THRONG_VERIFY_NEAR(estimateOf(std::vector{0.0, 2.0}).low, 1 - 12.706, 1e-3);

        const StudyFolder folder;
        QCOMPARE(folder.throng(sweepToOut).status, 0);
        const auto runs = rowsOf(folder.read("out/runs.csv"));
        const auto summary = rowsOf(folder.read("out/summary.csv"));
        QCOMPARE(summary.size(), 7);
        QCOMPARE(summary[2].mid(0, 3).join(' '), "0.1 7 3");
        const qsizetype speed = runs[0].indexOf("speed_mean");
        const std::array speeds{runs[4][speed].toDouble(), runs[5][speed].toDouble(),
                                runs[6][speed].toDouble()};
        const double mean = (speeds[0] + speeds[1] + speeds[2]) / 3;
        const double deviation =
            std::hypot(speeds[0] - mean, speeds[1] - mean, speeds[2] - mean) / std::numbers::sqrt2;
        const auto field = [&](const char* name) { return summary[2][summary[0].indexOf(name)].toDouble(); };
        THRONG_VERIFY_NEAR(field("speed_mean_mean"), mean, 1e-8);
        THRONG_VERIFY_NEAR(field("speed_mean_sd"), deviation, 1e-8);
        THRONG_VERIFY_NEAR(field("speed_mean_low"), mean - 4.30265 * deviation / std::sqrt(3), 1e-6);
        THRONG_VERIFY_NEAR(field("speed_mean_high"), mean + 4.30265 * deviation / std::sqrt(3), 1e-6);
    }

    void theRecordNamesVersionAndSeedsAndRunsAgainAlone() {
        const StudyFolder folder;
        folder.write("study.json", studyWith(R"("ticks": 20, "seeds": 2, "first_seed": 8)"));
        QCOMPARE(folder.throng(sweepToOut).status, 0);
        const QJsonObject record =
            QJsonDocument::fromJson(folder.read("out/record.json"))["record"].toObject();
        QCOMPARE(record["program"].toString(), folder.throng({"--version"}).out.trimmed());
        QCOMPARE(record["model_revision"].toInt(), static_cast<int>(modelRevision));
        QCOMPARE(record["seeds"].toArray(), QJsonArray({8, 9}));
        folder.write("yard.json", "");
        const Outcome again = folder.throng({"sweep", "out/record.json", "-o", "again"});
        QCOMPARE(again.err, "");
        QCOMPARE(folder.read("again/runs.csv"), folder.read("out/runs.csv"));
    }

    void jobsAndKillsChangeNoByteAndNoRunIsRedoneOrLost() {
        const StudyFolder folder(longerStudy());
        QCOMPARE(folder.throng({"sweep", "study.json", "-o", "one", "--jobs", "1"}).status, 0);
        QCOMPARE(folder.throng({"sweep", "study.json", "-o", "two", "--jobs", "2"}, "sse4").status, 0);
        QCOMPARE(rowsOf(folder.read("one/runs.csv")).size(), 121);

        QByteArray journal;
        int killedInMidSweep = 0;
        for (int kill = 0; kill < 12; ++kill) {
            QProcess process;
            folder.start(process, sweepToOut + QStringList{"--jobs", "3"});
            if (kill % 2 == 0) { // while it starts, and sets the folder up
                QThread::usleep(1500UL * kill);
            } else {
                waitForRuns(folder, process, journal.count('\n') + kill);
            }
            process.kill();
            process.waitForFinished();
            const QByteArray now = folder.read("out/journal.txt");
            QVERIFY(now.startsWith(journal));
            killedInMidSweep += now != journal && now.count('\n') < 120 ? 1 : 0;
            journal = now;
        }
        QVERIFY(killedInMidSweep > 0);
        const Outcome last = folder.throng(sweepToOut);
        QCOMPARE(last.status, 0);
        THRONG_VERIFY_CONTAINS(last.out,
                               QString("120 runs, %1 of them from before").arg(journal.count('\n')));
        QCOMPARE(folder.read("out/journal.txt").count('\n'), 120);
        for (const char* file : {"/runs.csv", "/summary.csv", "/milling.svg"}) {
            QCOMPARE(folder.read(QString("two") + file), folder.read(QString("one") + file));
            QCOMPARE(folder.read(QString("out") + file), folder.read(QString("one") + file));
        }
    }

    void aDamagedLineOfTheJournalCostsOnlyItsOwnRun() {
        const StudyFolder folder;
        const SweepOptions options{.folder = folder.pathOf("out")};
        const std::string expected = runsCsv(sweep(smallStudy(), options));
        const QByteArray whole = folder.read("out/journal.txt");
        Dice dice(1);
        for (int trial = 0; trial < 12; ++trial) {
            QByteArray damaged = whole;
            if (trial % 2 == 0) {
                damaged.chop(2 + static_cast<qsizetype>(dice.below(60)));
            } else {
                damaged[damaged.indexOf('.', static_cast<qsizetype>(dice.below(whole.size() / 2))) + 1] = 'x';
            }
            folder.write("out/journal.txt", damaged);
            QCOMPARE(loadSweep(options.folder).runs.size(), 17U);
            QCOMPARE(runsCsv(sweep(smallStudy(), options)), expected);
            QCOMPARE(runsCsv(loadSweep(options.folder)), expected);
            QCOMPARE(folder.read("out/journal.txt").count('\n'), 19);
        }
    }

    void aChangedStudyIsNeverMixedWithOldResults() {
        const StudyFolder folder;
        SweepOptions options{.folder = folder.pathOf("out")};
        sweep(smallStudy(), options);
        const QByteArray before = folder.read("out/runs.csv");
        const std::pair<void (*)(Study&), const char*> changes[] = {
            {[](Study& study) { ++study.ticks; }, "ticks"},
            {[](Study& study) { ++study.warmup; }, "warm-up"},
            {[](Study& study) { study.sampleEvery = 2; }, "sampling"},
            {[](Study& study) { ++study.seeds; }, "seeds"},
            {[](Study& study) { ++study.scenario.seed; }, "seeds"},
            {[](Study& study) { study.bySpecies = true; }, "metrics"},
            {[](Study& study) { study.vary[1].values[1] = 8; }, "varied values"},
            {[](Study& study) { study.vary[0].path = "zombie.drag"; }, "varied values"},
            {[](Study& study) { study.hypercube = 6; }, "varied values"},
            {[](Study& study) {
                 study.set.push_back({"zombie.drag", 1});
             },
             "scenario"},
            {[](Study& study) { study.scenario.arena.bounds.max.x += 0.001F; }, "scenario"}};
        for (const auto& [change, what] : changes) {
            Study study = smallStudy();
            change(study);
            THRONG_VERIFY_CONTAINS(errorOf([&] { sweep(study, options); }),
                                   QString("differs in its %1;").arg(what));
            QCOMPARE(folder.read("out/runs.csv"), before);
        }

        Study renamed = smallStudy();
        renamed.name = "Another name";
        renamed.plot = {"stuck"};
        sweep(renamed, options);
        QCOMPARE(folder.read("out/journal.txt").count('\n'), 18);
        QCOMPARE(QDir(options.folder.c_str()).entryList({"*.svg"}), QStringList{"stuck.svg"});

        // Not even if the old journal is put back under the new record.
        const QByteArray oldJournal = folder.read("out/journal.txt");
        ++renamed.ticks;
        options.restart = true;
        QCOMPARE(runsCsv(sweep(renamed, options)), runsCsv(sweep(renamed)));
        folder.write("out/journal.txt", oldJournal);
        QVERIFY(loadSweep(options.folder).runs.empty());
    }

    void resultsOfAnotherRevisionOrOfNoKnownStudyAreKept() {
        const StudyFolder folder;
        QCOMPARE(folder.throng(sweepToOut).status, 0);
        const QByteArray runs = folder.read("out/runs.csv");
        folder.write("out/record.json",
                     folder.read("out/record.json").replace("model revision ", "model revision 9"));
        THRONG_VERIFY_CONTAINS(folder.throng(sweepToOut).err, "it holds results from throng");
        folder.write("out/record.json", "{");
        THRONG_VERIFY_CONTAINS(folder.throng(sweepToOut).err, "a record that cannot be read");
        removeFile(folder.pathOf("out/record.json"));
        THRONG_VERIFY_CONTAINS(folder.throng(sweepToOut).err, "results with no record");
        QCOMPARE(folder.read("out/runs.csv"), runs);
        QCOMPARE(folder.throng(sweepToOut + QStringList{"--restart"}).status, 0);
        THRONG_VERIFY_CONTAINS(folder.throng({"sweep", "study.json", "-o", "yard.json"}).err,
                               "yard.json: cannot be made a folder");
    }

    void aSecondSweepIsKeptOutOfAFolderInUse() {
        const StudyFolder folder;
        std::optional<Outcome> second;
        const auto startSecond = [&](const StudyProgress&, const SweepResults&) {
            second = second ? second : folder.throng(sweepToOut + QStringList{"--restart"});
        };
        QVERIFY(
            sweep(smallStudy(), {.folder = folder.pathOf("out"), .onProgress = startSecond}).isComplete());
        QCOMPARE(second->status, 2);
        THRONG_VERIFY_CONTAINS(second->err, "another sweep or tuning is using this folder");
        QCOMPARE(folder.throng(sweepToOut).status, 0);
    }

    void ctrlCEndsEvenAnEndlessRun() {
        Study study = smallStudy();
        study.ticks = limits::studyTicks;
        const StudyFolder folder(study);
        QProcess process;
        folder.start(process, sweepToOut);
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(120'000));
        const QString progress = process.readAllStandardError();
        QVERIFY2(progress.startsWith("0 of 18 runs"), qPrintable(progress));
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(120'000));
        QCOMPARE(process.exitCode(), 128 + SIGINT);
        THRONG_VERIFY_CONTAINS(process.readAllStandardError(), "Stopped with 0 of 18 runs done");
    }

    void aCancelledSweepGoesOnFromMemoryOrFromASavedFolder() {
        const Study study = longerStudy();
        int asked = 0;
        SweepResults part = sweep(study, {.jobs = 1, .isCancelled = [&] { return ++asked > 1; }});
        QVERIFY(!part.isComplete());
        const SweepResults whole = sweep(study);
        part.runs = {whole.runs[0], whole.runs[50]};
        part.runs[1].tickSeconds = 1e6; // it would lose this mark if it were run again
        QCOMPARE(summarise(part)[2].runs, 1U);

        const Folder folder;
        saveSweep(folder.pathOf("out"), part);
        QVERIFY(loadSweep(folder.pathOf("out")).runs == part.runs);
        for (SweepOptions options :
             {SweepOptions{.folder = folder.pathOf("out")}, SweepOptions{.earlier = &part}}) {
            std::vector<StudyProgress> reports;
            options.onProgress = [&](const StudyProgress& progress, const SweepResults& soFar) {
                QCOMPARE(soFar.runs.size(), progress.done);
                reports.push_back(progress);
            };
            const SweepResults resumed = sweep(study, options);
            QCOMPARE(runsCsv(resumed), runsCsv(whole));
            QCOMPARE(resumed.runs[50].tickSeconds, 1e6);
            QVERIFY(reports.front().done == 2 && !reports.front().secondsLeft);
            QVERIFY(reports.back().done == 120 && reports.back().fraction == 1);
        }
        Study changed = smallStudy();
        QCOMPARE(runsCsv(sweep(changed, {.earlier = &part})), runsCsv(sweep(changed)));
    }

    void aRunWithTooLittleMemoryFailsAloneAndIsTriedAgain() {
        // The wave comes within the run only at the lower tick rate.
        Study study{
            .scenario = field(4000, 4000), .ticks = 3, .seeds = 1, .vary = {{"tick_rate", {60, 1, 30}}}};
        addCrowd(study.scenario, 5, box(1, 1, 9, 9));
        addCrowd(study.scenario, 3'900'000);
        study.scenario.spawns.back().time = 1;
        const StudyFolder folder(study);
        const auto withLittleMemory = [&](const QString& arguments) {
            return folder.run("sh", {"-c", R"(ulimit -v 200000 && exec "$0" )" + arguments, THRONG_PROGRAM});
        };
        if (withLittleMemory("--version").out.isEmpty()) {
            QSKIP("a sanitized program cannot start with so little memory");
        }
        for (int attempt = 0; attempt < 2; ++attempt) {
            const Outcome outcome = withLittleMemory("sweep study.json -o out --jobs 1");
            THRONG_VERIFY_CONTAINS(outcome.err,
                                   "the run with tick_rate=1, seed 1 failed: there is not enough memory");
            QCOMPARE(outcome.status, 1);
            QCOMPARE(folder.read("out/journal.txt").count('\n'), 3 + attempt);
        }
        const auto rows = rowsOf(folder.read("out/runs.csv"));
        QCOMPARE(rows[1][2] + "|" + rows[2][2] + "|" + rows[3][2], "5||5");
        QCOMPARE(rows[2].size(), rows[0].size());
        QCOMPARE(folder.read("out/failures.csv"),
                 "tick_rate,seed,cause\n1,1,there is not enough memory for it\n");
        const auto summary = rowsOf(folder.read("out/summary.csv"));
        QVERIFY(summary[2][1] == "0" && summary[2].size() == summary[0].size());
    }

    void aSpeciesNameStaysTextInTablesPlotsAndFileNames() {
        Study study = smallStudy();
        const std::string name = "=1+1 <b>&/../x";
        study.scenario.species[0].name = name;
        study.vary = {{name + ".wander", {0.1, 0.2}}};
        study.plot = {name + ".milling"};
        const StudyFolder folder(study);
        QCOMPARE(folder.throng(sweepToOut).status, 0);
        for (const char* file : {"out/runs.csv", "out/summary.csv"}) {
            const QList<QByteArray> header = rowsOf(folder.read(file))[0];
            QCOMPARE(header[0], "'=1+1 <b>&/../x.wander");
            QVERIFY(header.last().startsWith("'=1+1"));
            QVERIFY(std::none_of(header.begin(), header.end(),
                                 [](const auto& cell) { return cell.startsWith('='); }));
        }
        const Picture picture = pictureOf(folder.read("out/species-0.milling.svg"));
        QVERIFY(picture.isWellFormed);
        QVERIFY(picture.texts.contains("=1+1 <b>&/../x.wander"));
    }

    void oneFactorGivesACurveTwoAHeatMapAndMoreAChartEach() {
        const auto plotOf = [](Study study, const char* metric) {
            const Folder folder;
            study.plot = {metric};
            sweep(study, {.folder = folder.pathOf("out")});
            return pictureOf(folder.read(QString("out/%1.svg").arg(metric)));
        };
        Study study = smallStudy();
        const Picture map = plotOf(study, "speed_mean");
        QVERIFY(map.isWellFormed && map.texts.contains("speed_mean (m/s)") &&
                !map.elements.contains("polyline"));
        for (const PointSummary& point : summarise(sweep(study))) {
            QVERIFY(map.texts.contains(
                QString::number(point.metrics[metricIndex(study, "speed_mean")].mean, 'g', 3)));
        }
        QVERIFY(plotOf(study, "at_player").isWellFormed); // all 0

        study.hypercube = 5;
        const Picture scatter = plotOf(study, "speed_mean");
        QVERIFY(scatter.isWellFormed);
        QCOMPARE(scatter.elements.count("circle"), 10);

        study.hypercube = 0;
        study.vary.pop_back();
        const Picture curve = plotOf(study, "agents"); // all equal
        QVERIFY(curve.isWellFormed && curve.elements.contains("polygon") &&
                curve.elements.contains("polyline"));
        QCOMPARE(curve.elements.count("circle"), 3);
    }
};

THRONG_TEST_SUITE(SweepTest)
#include "sweep_test.moc"
