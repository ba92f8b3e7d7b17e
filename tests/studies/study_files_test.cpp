#include "lab/built_in.h"
#include "lab/embedded_files.h"
#include "model/assignment.h"
#include "small_studies.h"
#include "studies/plan.h"
#include "studies/variables.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QDir>

#include <set>

using namespace throng;
using namespace throng::test;

namespace {

Study read(const QByteArray& keys, Warnings& warnings) {
    const StudyFolder folder;
    return studyFromJson(studyWith(keys).toStdString(), folder.pathOf("."), warnings);
}

Study read(const QByteArray& keys) {
    Warnings warnings;
    return read(keys, warnings);
}

} // namespace

class StudyFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aGridKeepsTheFilesOrderAndItsLastFactorChangesFastest() {
        const Study study = read(R"("seeds": 2, "vary": {"zombie.wander": [0.3, 0.1],
            "update_budget": {"from": 50, "to": 400, "steps": 3}, "budget_schedule": ["near_player"],
            "zombie.body_contact": [false]})");
        const std::vector<StudyPoint> expected{{0.3, 50, 1, 0}, {0.3, 225, 1, 0}, {0.3, 400, 1, 0},
                                               {0.1, 50, 1, 0}, {0.1, 225, 1, 0}, {0.1, 400, 1, 0}};
        QVERIFY(pointsOf(study) == expected);
        QCOMPARE(runCount(study), 12.0);

        Scenario scenario = yard();
        for (const char* assignment : {"zombie.wander=0.1", "update_budget=225",
                                       "budget_schedule=near_player", "zombie.body_contact=false"}) {
            assign(scenario, assignment);
        }
        scenario.seed += 1;
        QVERIFY(scenarioOfRun(study, 9) == scenario);
    }

    void rangesGiveRoundValues() {
        const Study study = read(R"("vary": {"zombie.wander": {"from": 0.1, "to": 0.5, "steps": 5},
            "zombie.cohesion": {"from": 0.01, "to": 10, "steps": 4, "log": true}})");
        QVERIFY(levelsOf(study, study.vary[0]) == std::vector({0.1, 0.2, 0.3, 0.4, 0.5}));
        QVERIFY(levelsOf(study, study.vary[1]) == std::vector({0.01, 0.1, 1.0, 10.0}));
    }

    void aHypercubeUsesEachPartOfEachRangeOnce() {
        Study study = read(R"("hypercube": 20, "vary": {"zombie.wander": {"from": 1, "to": 3},
            "zombie.cohesion": {"from": 1, "to": 3}, "update_budget": {"from": 1, "to": 20},
            "zombie.body_contact": [false, true]})");
        const std::vector<StudyPoint> points = pointsOf(study);
        std::array<std::set<int>, 3> parts;
        int switchedOn = 0;
        int onDiagonal = 0;
        for (const StudyPoint& point : points) {
            parts[0].insert(static_cast<int>((point[0] - 1) * 10));
            parts[1].insert(static_cast<int>((point[1] - 1) * 10));
            parts[2].insert(static_cast<int>(point[2] - 1));
            switchedOn += static_cast<int>(point[3]);
            onDiagonal += std::abs(point[0] - point[1]) < 0.1 ? 1 : 0;
        }
        QCOMPARE(points.size(), 20U);
        for (const std::set<int>& used : parts) {
            QVERIFY(used.size() == 20 && *used.begin() == 0 && *used.rbegin() == 19);
        }
        QCOMPARE(switchedOn, 10);
        THRONG_VERIFY_BELOW(onDiagonal, 8);
        QVERIFY(pointsOf(study) == points);
        study.firstSeed = 77;
        QVERIFY(pointsOf(study) != points);
    }

    void everyVariableIsAPathThatSetTakes() {
        for (const auto& [key, original] : builtInScenarios()) {
            Scenario scenario = original;
            for (const Variable& variable : variablesOf(original)) {
                assign(scenario, variable.path + "=" + valueText(*variable.parameter, variable.value));
                QCOMPARE(variableAt(original, variable.path).owner, variable.owner);
            }
            QVERIFY2(scenario == original, key.c_str());
        }
    }

    void aSavedStudyComesBackEqual() {
        Study study = smallStudy();
        study.name = "A \"name\"";
        study.description = "Two\nlines";
        study.set = {{"zombie.scent_steering", 1}, {"zombie.drag", 0.1 + 0.2}};
        study.sampleEvery = 4;
        study.firstSeed = ~std::uint64_t{0} - 9;
        study.bySpecies = true;
        study.vary.push_back({.path = "zombie.cohesion", .interval = Interval{0.01, 1, 0, true}});
        study.vary.push_back({.path = "zombie.body_contact", .values = {1, 0}});
        study.hypercube = 12;
        study.plot = {"zombie.milling"};
        study.goal = {{"speed_mean", 1.0 / 3}, {"polarisation", 0.6, 0.01}};
        study.search = {.runs = 77, .freshSeeds = 3, .seed = 9};
        const StudyFolder folder;
        for (const char* source : {"", "yard.json"}) {
            study.scenarioSource = source;
            saveStudy(folder.pathOf("saved.json"), study);
            Warnings warnings;
            QVERIFY(loadStudy(folder.pathOf("saved.json"), warnings) == study);
            QVERIFY(warnings.empty());
        }
    }

    void theScenarioIsAFileBesideTheStudyOrElseBuiltIn() {
        const StudyFolder folder;
        QVERIFY(QDir().mkpath(folder.pathOf("far").c_str()));
        folder.write("far/study.json", R"({"format": "throng-study", "version": 1, "scenario": "old-town"})");
        Warnings warnings;
        QVERIFY(loadStudy(folder.pathOf("far/study.json"), warnings).scenario == builtInScenario("old-town"));
        folder.write("far/old-town", folder.read("yard.json"));
        QVERIFY(loadStudy(folder.pathOf("far/study.json"), warnings).scenario == yard());
    }

    void anUnknownKeyIsWarnedOf() {
        Warnings warnings;
        read(R"("warmpu": 5, "vary": {"zombie.wander": {"from": 0, "to": 1, "steps": 2, "lgo": true}})",
             warnings);
        QCOMPARE(warnings.size(), 2U);
        THRONG_VERIFY_CONTAINS(warnings[0].c_str(), R"(did you mean "warmup"?)");
        THRONG_VERIFY_CONTAINS(warnings[1].c_str(), R"(vary.zombie.wander: unknown key "lgo")");
    }

    void aBadStudyIsRefusedWithTheCauseAndNothingIsWritten_data() {
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* keys, const char* cause) {
            QTest::newRow(keys) << QByteArray(keys) << cause;
        };
        row(R"("vary": {"zombie.cohesian": [1]})",
            R"(vary.zombie.cohesian: unknown parameter "cohesian"; did you mean "cohesion"?)");
        row(R"("vary": {"zomby.cohesion": [1]})", R"(unknown species "zomby"; did you mean "zombie"?)");
        row(R"("vary": {"player.speed": [1]})", "the scenario has no player");
        row(R"("set": {"cohesion": 1})", R"(did you mean "zombie.cohesion"?)");
        row(R"("vary": {"zombie.wander": []})", "vary.zombie.wander is an empty list");
        row(R"("vary": {"zombie.wander": {"from": 2, "to": 1, "steps": 3}})", "is an empty range: from is 2");
        row(R"("vary": {"zombie.wander": {"from": 1, "to": 1, "steps": 3}})", "is an empty range");
        row(R"("vary": {"zombie.wander": {"from": 1, "to": 2, "steps": 0}})",
            "is an empty range: it has 0 steps");
        row(R"("vary": {"zombie.wander": {"from": 1, "to": 2}})", R"(needs "steps")");
        row(R"("vary": {"zombie.wander": {"from": 0, "to": 2, "steps": 2, "log": true}})", "must be above 0");
        row(R"("vary": {"zombie.wander": [1, -1]})", "vary.zombie.wander[1] must be from 0");
        row(R"("vary": {"zombie.wander": [1, 2, 1]})", "gives the value 1 twice");
        row(R"("vary": {"zombie.wander": 1})", "must be a list");
        row(R"("vary": {"update_budget": {"from": 1, "to": 3, "steps": 9}})", "twice; take fewer steps");
        row(R"("vary": {"update_budget": [1.5]})", "must be a whole number");
        row(R"("vary": {"budget_schedule": ["fair"]})", "must be round_robin or near_player");
        row(R"("vary": {"zombie.body_contact": {"from": 0, "to": 1, "steps": 2}})", "is a switch");
        row(R"("vary": [])", "vary must be an object");
        row(R"("set": {"zombie.wander": 1}, "vary": {"zombie.wander": [2]})", "is already set or varied");
        row(R"("seeds": 1000000000)", "asks for 1,000,000,000 runs, and the limit is 1,000,000");
        row(R"("seeds": 1, "vary": {"zombie.wander": {"from": 0, "to": 1, "steps": 1000},
            "zombie.drag": {"from": 0, "to": 1, "steps": 1000}, "zombie.chase": {"from": 0, "to": 1, "steps": 1000}},
            "goal": {"speed_mean": 1})",
            "asks for 1,000,000,000 runs");
        row(R"("seeds": 4294967296, "vary": {"zombie.wander": {"from": 0, "to": 1, "steps": 4294967296}})",
            "more than a billion billion runs");
        row(R"("hypercube": 1e9, "vary": {"zombie.wander": {"from": 0, "to": 1}})", "5,000,000,000 runs");
        row(R"("vary": {"zombie.wander": {"from": 0, "to": 1, "steps": 1e12}, "zombie.drag": {"from": 0, "to": 1}})",
            R"(needs "steps")");
        row(R"("seeds": 0)", "seeds must be 1 or more");
        row(R"("ticks": 100, "warmup": 100)", "warmup must be less than the 100 ticks");
        row(R"("plot": ["polarization"])", R"(did you mean "polarisation"?)");
        row(R"("goal": {"speed": 1})", R"(goal: unknown metric "speed")");
        row(R"("goal": {"recording": "gone.throng"})", "gone.throng");
    }

    void aBadStudyIsRefusedWithTheCauseAndNothingIsWritten() {
        QFETCH(QByteArray, keys);
        QFETCH(QString, cause);
        const StudyFolder folder;
        folder.write("bad.json", studyWith(keys));
        for (const QStringList& arguments :
             {QStringList{"check", "bad.json"}, {"sweep", "bad.json", "-o", "out"}}) {
            const Outcome outcome = folder.throng(arguments);
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.err.startsWith("error: bad.json: "), qPrintable(outcome.err));
            THRONG_VERIFY_CONTAINS(outcome.err, cause);
        }
        QVERIFY(!folder.files().contains("out"));
    }

    void checkSaysWhatAStudyIsGoodFor() {
        const StudyFolder folder;
        THRONG_VERIFY_CONTAINS(folder.throng({"check", "study.json"}).out,
                               "a valid study: a sweep of 18 runs,");
        THRONG_VERIFY_CONTAINS(folder.throng({"tune", "study.json", "-o", "out"}).err,
                               "a tuning needs a goal");
        folder.write(
            "goal.json",
            studyWith(R"("vary": {"zombie.wander": {"from": 0, "to": 1}}, "goal": {"speed_mean": 1})"));
        THRONG_VERIFY_CONTAINS(folder.throng({"check", "goal.json"}).out, "a valid study: a tuning of up to");
    }

    void builtInStudiesAreValidAndFoundByName() {
        QVERIFY(!builtInStudyKeys().empty());
        for (const EmbeddedFile& file : embeddedFiles()) {
            Warnings warnings;
            if (file.folder == "studies") {
                studyFromJson(file.text, {}, warnings);
            }
            QVERIFY2(warnings.empty(), file.key.data());
        }
        const Folder folder;
        for (const std::string_view key : builtInStudyKeys()) {
            QVERIFY(!builtInStudy(key).name.empty());
            const Outcome outcome = folder.throng({"check", std::string(key).c_str()});
            QCOMPARE(outcome.err, "");
            QCOMPARE(outcome.status, 0);
        }
        THRONG_VERIFY_CONTAINS(folder.throng({"sweep", "nothing", "-o", "out"}).err,
                               R"(unknown file or built-in study "nothing")");
    }
};

THRONG_TEST_SUITE(StudyFilesTest)
#include "study_files_test.moc"
