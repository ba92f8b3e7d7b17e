#include "lab/recording/live_run.h"
#include "lab/recording/recording.h"
#include "lab/scenario_files.h"
#include "small_studies.h"
#include "studies/goals.h"
#include "studies/sweep.h"
#include "studies/tuning.h"
#include "studies/tuning/refinement.h"
#include "studies/tuning/search.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <random>

using namespace throng;
using namespace throng::test;

namespace {

// Lone wanderers with no drag soon walk at their top speed, so the right value is known.
Study speedStudy(double speed) {
    Scenario scenario = field(400, 400);
    Behaviour& behaviour = scenario.species[0].behaviour = coasting();
    behaviour.wander = 5;
    behaviour.acceleration = 20;
    behaviour.maxSpeed = 0.5F;
    addCrowd(scenario, 8, box(100, 100, 300, 300));
    return {.scenario = scenario,
            .ticks = 30,
            .warmup = 20,
            .seeds = 2,
            .vary = {{.path = "zombie.max_speed", .interval = Interval{0.2, 4}}},
            .goal = {{"speed_mean", speed}},
            .search = {.runs = 240, .freshSeeds = 4}};
}

// Of a table with a row for every tick, over the ticks at which the recording has a sample.
double meanAtSamples(const QByteArray& table, const std::string& metric, const std::string& recording,
                     TickRange range) {
    const auto rows = rowsOf(table);
    const std::vector<MetricSample> samples = Recording(recording).samples(range);
    double sum = 0;
    for (const MetricSample& sample : samples) {
        sum += rows[sample.tick + 1][rows[0].indexOf(metric.c_str())].toDouble();
    }
    return sum / samples.size();
}

} // namespace

class GoalTuningTest : public QObject {
    Q_OBJECT

private slots:
    void theSearchFindsTheFloorOfATiltedValleyAndStaysInTheCube_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 10; ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void theSearchFindsTheFloorOfATiltedValleyAndStaysInTheCube() {
        QFETCH(int, seed);
        double least = 1e9;
        int tried = 0;
        bool stayedInside = true;
        searchByCmaes({1, 0, 1}, seed, [&](const std::vector<Shares>& points) {
            std::vector<double> heights;
            for (const Shares& p : points) {
                stayedInside = stayedInside &&
                               std::all_of(p.begin(), p.end(), [](double x) { return x >= 0 && x <= 1; });
                heights.push_back(std::hypot(30 * (p[0] - p[1] + 0.4), p[0] + p[1] - 1, p[2]));
                least = std::min(least, heights.back());
                ++tried;
            }
            return tried < 1500 ? std::optional(heights) : std::nullopt;
        });
        QVERIFY(stayedInside);
        THRONG_VERIFY_BELOW(least, 1e-5);
    }

    // Both goals are met only at (0.6, 0.4). A trial errs by more than a tolerance, and a reading by a fifth.
    void refiningFindsAGoalThatSingleTrialsAreTooNoisyToShow() {
        std::mt19937 random(1);
        std::normal_distribution<double> luck;
        const auto missesAt = [](const Shares& p) {
            return std::vector{20 * (p[0] * p[0] - 0.36) + 8 * (p[1] - 0.4), 15 * (p[1] - p[0] + 0.2)};
        };
        const auto read = [&](const Shares& p, double error) {
            const std::vector<double> exact = missesAt(p);
            return Reading{p,
                           {exact[0] + error * luck(random), exact[1] + error * luck(random)},
                           {error * error, error * error}};
        };
        for (int round = 0; round < 30; ++round) {
            std::vector<Reading> trials(120);
            for (Reading& trial : trials) {
                trial = read({0.5 + 0.1 * luck(random), 0.5 + 0.1 * luck(random)}, 1.2);
            }
            const auto found =
                refine(read({0.52, 0.45}, 0.2), trials, 4, [&](const Shares& p) { return read(p, 0.2); });
            QVERIFY(found);
            THRONG_VERIFY_BELOW(std::hypot(missesAt(*found)[0], missesAt(*found)[1]), 0.6); // from 2.4

            // Where the trials mislead, or the runs fail, the start stays.
            const auto beyondCliff = [](const Shares& p) { return Reading{p, {9, 9}, {0, 0}}; };
            QVERIFY(!refine(read({0.52, 0.45}, 0), trials, 4, beyondCliff));
            QVERIFY(!refine(read({0.52, 0.45}, 0), trials, 4, [](const Shares&) { return std::nullopt; }));
        }
    }

    void withinTenPercentHasAFloorNearZero() {
        THRONG_VERIFY_NEAR(toleranceOf({"polarisation", 0.6}), 0.06, 1e-12);
        QCOMPARE(toleranceOf({"zombie.polarisation", 0.05}), 0.02);
        QCOMPARE(toleranceOf({"stuck", 0}), 0.5);
        QCOMPARE(toleranceOf({"stuck", 0, 3}), 3.0);
    }

    void itFindsAKnownValueAndJudgesItOnSeedsOfItsOwn() {
        const Study study = speedStudy(2.5);
        const Tuning tuning = tune(study, {.jobs = 1});
        QCOMPARE(tuning.outcome, TuningOutcome::Reached);
        THRONG_VERIFY_NEAR(tuning.values[0], 2.5, 0.07);
        QCOMPARE(tuning.best.species[0].behaviour.maxSpeed, static_cast<float>(tuning.values[0]));
        QCOMPARE(tuning.history[0].values[0], 0.5);
        THRONG_VERIFY_BELOW(tuning.runs, study.search.runs / 2); // it stopped early
        QVERIFY(tuning.firstFreshSeed > study.scenario.seed + study.seeds);

        const Study fresh{.scenario = tuning.best,
                          .ticks = 30,
                          .warmup = 20,
                          .seeds = 4,
                          .firstSeed = tuning.firstFreshSeed};
        QCOMPARE(summarise(sweep(fresh))[0].metrics[metricIndex(fresh, "speed_mean")].mean,
                 tuning.goals[0].found.mean);
    }

    void listsStandForRangesAndSwitchesAndChoicesAreSearchedToo() {
        Study study{.scenario = yard(), .ticks = 6, .seeds = 1, .goal = {{"steered", 17, 0.5}}};
        study.vary = {
            {"update_budget", {30, 5}}, {"zombie.body_contact", {0, 1}}, {"budget_schedule", {1, 0}}};
        const Tuning tuning = tune(study);
        QCOMPARE(tuning.values[0], 17.0);
        for (const std::size_t factor : {1, 2}) {
            QVERIFY(std::any_of(tuning.history.begin(), tuning.history.end(), [&](const Trial& trial) {
                return trial.values[factor] != tuning.history[0].values[factor];
            }));
        }
    }

    void theCommandRepeatsToTheByteOnAnyNumberOfJobs() {
        Study study = speedStudy(2.5);
        study.goal[0].within = 0.002;
        const StudyFolder folder(study);
        QCOMPARE(folder.throng({"tune", "study.json", "-o", "one", "--jobs", "1"}).status, 0);
        QCOMPARE(folder.throng({"tune", "study.json", "-o", "three", "--jobs", "3"}).status, 0);
        for (const char* file : {"/best.json", "/trials.csv", "/verdict.json", "/trials.svg"}) {
            QVERIFY(!folder.read(QString("one") + file).isEmpty());
            QCOMPARE(folder.read(QString("three") + file), folder.read(QString("one") + file));
        }
        const Outcome run = folder.throng({"run", "one/best.json", "--ticks", "30", "--json"});
        THRONG_VERIFY_NEAR(run.json().value("metrics")["speed_mean"].toDouble(), 2.5, 0.003);

        const QJsonObject record =
            QJsonDocument::fromJson(folder.read("one/verdict.json"))["record"].toObject();
        QVERIFY(record["reached"].toBool());
        QCOMPARE(record["fresh_seeds"].toArray().size(), 4);
        QVERIFY(record["fresh_seeds"][0].toInt() > record["seeds"].toArray().last().toInt());

        study.search.seed = 2;
        QVERIFY(tune(study).history[1].values[0] != rowsOf(folder.read("one/trials.csv"))[2][1].toDouble());
    }

    void itSaysWhenTheGoalWasNotReached() {
        const StudyFolder folder(speedStudy(9));
        const Outcome outcome = folder.throng({"tune", "study.json", "-o", "out"});
        QCOMPARE(outcome.status, 1);
        THRONG_VERIFY_CONTAINS(outcome.out, "The goal was not reached after a search of ");
        THRONG_VERIFY_CONTAINS(outcome.out, " and not 9 ± 0.9.");
        THRONG_VERIFY_CONTAINS(outcome.out, "at the end of the range of zombie.max_speed");
        Warnings warnings;
        THRONG_VERIFY_NEAR(
            loadScenario(folder.pathOf("out/best.json"), warnings).species[0].behaviour.maxSpeed, 4, 0.02);
        THRONG_VERIFY_CONTAINS(folder.throng({"tune", "out/verdict.json", "-o", "out"}).err,
                               "it is also the study");
    }

    void aCancelKeepsTheBestSoFarAndSpoilsNoEarlierWinner() {
        const Folder folder;
        tune(speedStudy(2.5), {.folder = folder.pathOf("out")});
        const QByteArray winner = folder.read("out/best.json");

        Study study = speedStudy(9);
        study.search.runs = limits::studyRuns;
        std::size_t trials = 0;
        const Tuning tuning =
            tune(study, {.folder = folder.pathOf("out"),
                         .isCancelled = [&] { return trials > 1; },
                         .onProgress = [&](const auto&, const auto& soFar) { trials = soFar.size(); }});
        QCOMPARE(tuning.outcome, TuningOutcome::Cancelled);
        QVERIFY(tuning.goals.empty() && tuning.values.size() == 1 && tuning.verdict.starts_with("Cancelled"));
        QCOMPARE(folder.read("out/best.json"), winner);
        QCOMPARE(folder.read("out/best-so-far.json").toStdString(), toJson(tuning.best));
        QVERIFY(tune(study, {.isCancelled = [] { return true; }}).values.empty());
    }

    void aRecordingIsAGoal() {
        const StudyFolder folder(speedStudy(0));
        QCOMPARE(folder
                     .throng({"run", "yard.json", "--ticks", "60", "--set", "zombie.max_speed=3", "--record",
                              "like.throng"})
                     .status,
                 0);
        const QByteArray keys =
            R"("ticks": 60, "warmup": 20, "vary": {"zombie.max_speed": [0.2, 4]}, "goal": )";
        folder.write(
            "like.json",
            studyWith(keys + R"({"recording": {"file": "like.throng", "metrics": ["speed_mean"]}})"));
        const Outcome outcome = folder.throng({"tune", "like.json", "-o", "out"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        Warnings warnings;
        THRONG_VERIFY_NEAR(
            loadScenario(folder.pathOf("out/best.json"), warnings).species[0].behaviour.maxSpeed, 3, 0.08);

        folder.write("like.json", studyWith(keys + R"({"recording": "like.throng", "milling": 0.9})"));
        const std::vector<Goal> goals = loadStudy(folder.pathOf("like.json"), warnings).goal;
        QCOMPARE(goals.size(), behaviourMetrics().size());
        QCOMPARE(goals[0].value, 0.9);
    }

    void itReplacesAnEarlierTuningButNoOtherFile() {
        Study study = smallStudy();
        study.goal = {{.metric = "speed_mean", .value = 1, .within = 5}};
        const StudyFolder folder(study);
        folder.write("best.json", "mine");
        THRONG_VERIFY_CONTAINS(folder.throng({"tune", "study.json", "-o", "."}).err,
                               "best.json: it is not from");
        QCOMPARE(folder.read("best.json"), QByteArray("mine"));
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(folder.throng({"tune", "study.json", "-o", "out"}).status, 0);
        }
    }

    void aRecordingsGoalsAreItsMeansBetweenTheWarmUpAndTheLastTick() {
        const StudyFolder folder;
        folder.throng({"run", "yard.json", "--ticks", "60", "--metrics", "m.csv", "--record", "a.throng"});
        const std::string file = folder.pathOf("a.throng");
        const std::vector<Goal> goals = goalsOfRecording(file, 24, {}, {}, 40);
        QCOMPARE(goals.size(), behaviourMetrics().size());
        for (const auto& [metric, value, within] : goals) {
            THRONG_VERIFY_NEAR(value, meanAtSamples(folder.read("m.csv"), metric, file, {25, 40}), 1e-6);
        }

        const auto errorWith = [&](std::uint64_t warmup, const std::string& metric) {
            return errorOf([&] { goalsOfRecording(file, warmup, {metric}); });
        };
        THRONG_VERIFY_CONTAINS(errorWith(60, "milling"), "it has nothing after a warm-up of 60 ticks");
        THRONG_VERIFY_CONTAINS(errorWith(0, "miling"), R"(did you mean "milling"?)");
        THRONG_VERIFY_CONTAINS(errorWith(0, "zombie.milling"), "over all agents, not for one species");
    }

    void anotherRevisionsRecordingGivesTheGoalsThatItStoresAndSaysSo() {
        const StudyFolder folder;
        const QStringList run{"run", "yard.json", "--ticks", "60", "--metrics"};
        folder.throng(run + QStringList{"m.csv", "--record", "whole.throng"});
        folder.throng(run + QStringList{"few.csv", "--every", "60", "--record", "sparse.throng"});
        const auto studyOf = [&](const QByteArray& recording, Warnings& warnings) {
            const QByteArray keys =
                R"("warmup": 24, "vary": {"zombie.wander": [0, 1]}, "goal": {"recording": )" + recording +
                "}";
            return studyFromJson(studyWith(keys).toStdString(), folder.pathOf("."), warnings);
        };
        const std::pair<QByteArray, QString> cases[] = {
            {"whole.throng", "polarisation milling speed_mean neighbours_mean nearest_mean density_mean"},
            {"sparse.throng", "polarisation speed_mean neighbours_mean density_mean"}};
        for (const auto& [name, expected] : cases) {
            const std::string file = folder.pathOf(name);
            // Another revision's states mean nothing to this one.
            runSql(file, "UPDATE recording SET model_revision = 1; UPDATE ticks SET fingerprint = '0';"
                         "UPDATE snapshots SET data = (SELECT data FROM frames)");
            Warnings warnings;
            const Study study = studyOf("\"" + name + "\"", warnings);
            QStringList metrics;
            for (const Goal& goal : study.goal) {
                metrics << goal.metric.c_str();
                THRONG_VERIFY_NEAR(goal.value,
                                   meanAtSamples(folder.read("m.csv"), goal.metric, file, {25, 60}), 1e-6);
            }
            QCOMPARE(metrics.join(' '), expected);
            QCOMPARE(warnings.size(), name == "sparse.throng" ? 1U : 0U);
            for (const std::string& warning : warnings) {
                THRONG_VERIFY_CONTAINS(QString::fromStdString(warning),
                                       "does not store are left out of the goal");
            }
        }
        Warnings none;
        THRONG_VERIFY_CONTAINS(
            errorOf([&] { studyOf(R"({"file": "sparse.throng", "metrics": "milling"})", none); }),
            "it does not store milling. It comes from model revision 1");
    }
};

THRONG_TEST_SUITE(GoalTuningTest)
#include "goal_tuning_test.moc"
