#include "dialogs.h"
#include "researcher.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "studies/budget.h"
#include "studies/sweep.h"

#include <QDoubleSpinBox>
#include <QPushButton>
#include <QSettings>

namespace throng::studio::test {

using throng::test::Folder;

// The price of a budget, and auto-tuning.
class ExperimentsTuningTest : public QObject {
    Q_OBJECT

    static constexpr int ticks = 90;
    static constexpr int warmup = 45;

    static Scenario yardAt(float topSpeed, std::uint64_t seed = yard().seed) {
        Scenario scenario = yard();
        scenario.seed = seed;
        scenario.species[0].behaviour.maxSpeed = topSpeed;
        return scenario;
    }

    static double speedOf(const Scenario& scenario) {
        return meanOf(&Metrics::speedMean, scenario, ticks, warmup);
    }

    // Only the top speed may move, and the only goal is the mean speed.
    struct Tuner : Researcher {
        Tuner() {
            trigger("autoTune");
            QVERIFY(finish());
            setLength(2, ticks, warmup);
            type("runs", "80");
            for (const QString button : {"removeFactor", "removeFactor", "removeGoal", "removeGoal"}) {
                click(button);
            }
            setRange(0, "zombie.max_speed", 0.2, 2);
            choose("metric", "speed_mean");
        }

        double goal(int row = 0) const { return part<QDoubleSpinBox>("value", row).value(); }
        float topSpeed() const { return document.scenario().species[0].behaviour.maxSpeed; }
    };

    static void priceQuickly(Researcher& studio) {
        studio.press(Qt::Key_F8);
        QTest::mouseClick(&studio.find<QWidget>("budgetPageTab"), Qt::LeftButton);
        studio.setLength(4, ticks, warmup);
        studio.trigger("priceBudget");
        QVERIFY(studio.page().isRunning());
        QVERIFY(studio.finish());
    }

private slots:
    void init() { QSettings().clear(); }

    void budgetIsPlottedRecommendedAndAppliedAsOneStep() {
        Researcher studio;
        priceQuickly(studio);
        const BudgetPrice price = priceOfBudget(sweep(studio.page().study()));
        const int budget = price.steps[price.recommended].budget;
        QVERIFY(budget > 0);
        QCOMPARE(studio.text("headline"), QString("A budget of %1 is enough").arg(budget));
        THRONG_VERIFY_CONTAINS(studio.text("verdict"), "seed-to-seed spread");
        QCOMPARE(studio.curve("budgetCost", "Mean").size(), std::ssize(price.steps));

        // At the smallest budget, the drift in spreads of two standard deviations, from plain runs.
        double all = 0;
        double squares = 0;
        double few = 0;
        for (std::uint64_t seed = 7; seed < 11; ++seed) {
            Scenario scenario = yardAt(Behaviour().maxSpeed, seed);
            const double speed = speedOf(scenario);
            all += speed;
            squares += speed * speed;
            scenario.settings.updateBudget = 1;
            few += speedOf(scenario);
        }
        const double drift = (few - all) / 4 / (2 * std::sqrt((squares - all * all / 4) / 3));
        THRONG_VERIFY_NEAR(std::sinh(studio.curve("budgetDrift", "Mean speed").value(0).y()), drift, 1e-3);
        QCOMPARE(studio.clippedParts(), QStringList());

        studio.click("apply");
        QCOMPARE(studio.document.scenario().settings.updateBudget, budget);
        QVERIFY(!studio.part("apply").isEnabled());
        QCOMPARE(studio.document.history().count(), 1);
        studio.document.undo();
        QVERIFY(studio.document.scenario() == yard());
    }

    void budgetGoesToTheUsersScenarioWhileARunIsOnShow() {
        Researcher studio;
        priceQuickly(studio);
        studio.clickPlot("budgetCost", studio.curve("budgetCost", "Mean").value(0));
        Scenario cheapest = yard();
        cheapest.settings.updateBudget = 1;
        QCOMPARE(studio.hashAt(20), unwatched(cheapest, 20).hash());
        studio.trigger("applyOutcome");
        QVERIFY(!studio.document.isVisiting());
        QVERIFY(studio.document.scenario().settings.updateBudget > 0);
        QCOMPARE(studio.document.history().count(), 1);
    }

    void cancelledBudgetRecommendsNothing() {
        Researcher studio;
        priceQuickly(studio);
        studio.setLength(4, 1'000'000'000, 0);
        studio.click("run");
        studio.trigger("cancelExperiments");
        QVERIFY(studio.finish());
        QCOMPARE(studio.text("headline"), "No recommendation");
        QVERIFY(!studio.part("apply").isEnabled());
    }

    void budgetIsMeasuredOverAMinuteAtAnyTickRate() {
        Researcher studio;
        studio.press(Qt::Key_F8);
        QTest::mouseClick(&studio.find<QWidget>("budgetPageTab"), Qt::LeftButton);
        QCOMPARE(studio.page().study().ticks, 3600U);
        studio.document.edit("Slow", [](Scenario& scenario) { scenario.settings.tickRate = 10; });
        QCOMPARE(studio.page().study().ticks, 600U);
        studio.setLength(4, ticks, warmup);
        studio.document.edit("Rename", [](Scenario& scenario) { scenario.name = "Edited"; });
        QCOMPARE(studio.page().study().warmup, std::uint64_t{warmup});
    }

    void scenarioWithoutAgentsHasNoPrice() {
        Researcher studio(Scenario{});
        studio.trigger("priceBudget");
        QVERIFY(!studio.page().isRunning());
        THRONG_VERIFY_CONTAINS(studio.text("status"), "fewer than two agents");
    }

    void goalsStartFromThePresentValues() {
        Tuner studio;
        studio.type("value", "9");
        studio.click("presentValues");
        QVERIFY(studio.finish());
        const double present = (speedOf(yard()) + speedOf(yardAt(Behaviour().maxSpeed, 8))) / 2;
        THRONG_VERIFY_NEAR(studio.goal(), present, 0.006);
        THRONG_VERIFY_NEAR(studio.text("present").toDouble(), present, 0.006);
    }

    void tunedValuesMeetTheGoalAndJoinLaterEditsAsOneStep() {
        Tuner studio;
        const double goal = speedOf(yardAt(0.5F));
        studio.type("value", QString::number(goal, 'f', 4));
        studio.click("run");
        studio.document.edit("Rename", [](Scenario& scenario) { scenario.name = "Edited"; });
        const Scenario edited = studio.document.scenario();
        QVERIFY(studio.finish());
        QCOMPARE(studio.text("headline"), "Goal reached");
        THRONG_VERIFY_CONTAINS(studio.text("verdict"), "fresh seeds");
        THRONG_VERIFY_CONTAINS(studio.text("outdated"), "differs");
        const QList<QPointF> best = studio.curve("tuningProgress", "Best so far");
        QVERIFY(best.size() > 1 && best.front().y() > 1 && best.back().y() < 1);

        studio.click("apply");
        QCOMPARE(studio.document.scenario().name, "Edited");
        THRONG_VERIFY_NEAR(speedOf(yardAt(studio.topSpeed(), 12'345)), goal, 0.1 * goal);
        QCOMPARE(studio.document.history().count(), 2);
        studio.document.undo();
        QVERIFY(studio.document.scenario() == edited);
    }

    void goalOutOfReachIsCalledSo() {
        Tuner studio;
        studio.type("value", "30");
        QVERIFY(studio.run());
        QCOMPARE(studio.text("headline"), "Goal not reached");
        THRONG_VERIFY_CONTAINS(studio.text("outcome", 1), "missed");
        THRONG_VERIFY_CONTAINS(studio.text("verdict"), "“Mean speed” is ");
        QCOMPARE(studio.part<QPushButton>("apply").text(), "Apply the Best Found");
    }

    void usualFormAndItsVerdictFitTheScreen() {
        Researcher studio;
        studio.trigger("autoTune");
        QVERIFY(studio.finish());
        QCOMPARE(studio.page().study().goal.at(0).metric, "speed_mean");
        studio.setLength(2, 20, 10);
        studio.type("runs", "20");
        for (int row = 0; row < 3; ++row) {
            studio.type("value", "30", row);
        }
        QVERIFY(studio.run());
        QCOMPARE(studio.clippedParts(), QStringList());
    }

    void recordingGivesTheGoal() {
        const Folder folder;
        saveScenario(folder.pathOf("slow.json"), yardAt(0.5F));
        QCOMPARE(folder.throng({"run", "slow.json", "--ticks", "120", "--record", "slow.throng"}).status, 0);
        folder.write("bad.throng", "not a recording");
        Tuner studio;
        const Dialogs dialogs({QString::fromStdString(folder.pathOf("bad.throng")),
                               QString::fromStdString(folder.pathOf("slow.throng"))});
        studio.trigger("tuneToRecording");
        QVERIFY(studio.finish());
        THRONG_VERIFY_CONTAINS(studio.text("failure"), "bad.throng");

        studio.trigger("tuneToRecording");
        QVERIFY(studio.finish());
        const Study study = studio.page().study();
        QCOMPARE(study.ticks, 120U);
        const auto speed = std::ranges::find(study.goal, "speed_mean", &Goal::metric);
        QVERIFY(speed != study.goal.end());
        THRONG_VERIFY_NEAR(speed->value, meanOf(&Metrics::speedMean, yardAt(0.5F), 120, warmup), 0.005);
    }

    void cancelledSearchOffersItsBestButNotToAnotherScenario() {
        Tuner studio;
        studio.type("value", "30");
        studio.type("runs", "1000000");
        studio.click("run");
        QVERIFY(eventually([&] { return studio.curve("tuningProgress", "Trials").size() > 3; }));
        const Scenario tank{.species = {{"fish", Behaviour(Model::Fish)}}, .spawns = {{.count = 20}}};
        studio.document.replace(tank);
        studio.click("cancel");
        QVERIFY(studio.finish());
        QCOMPARE(studio.text("headline"), "Cancelled");
        studio.click("apply");
        QVERIFY(studio.document.scenario() == tank);
        THRONG_VERIFY_CONTAINS(studio.find<QLabel>("notices").text(), "do not fit this scenario");

        studio.document.replace(yard());
        studio.click("apply");
        QVERIFY(studio.topSpeed() != Behaviour().maxSpeed);
    }

    void windowClosesWhileAllThreeRun() {
        Tuner studio;
        for (const char* action : {"autoTune", "setUpSweep", "priceBudget"}) {
            studio.trigger(action);
            studio.page().cancel();
            QVERIFY(studio.finish());
            studio.setLength(2, 1'000'000'000, 999'999'999);
            studio.click("run");
            QVERIFY(studio.page().isRunning());
        }
        QVERIFY(studio.window.close());
    }
};

THRONG_TEST_SUITE(ExperimentsTuningTest)

} // namespace throng::studio::test

#include "experiments_tuning_test.moc"
