#include "small_studies.h"
#include "studies/budget.h"
#include "support/checks.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

namespace {

// Made-up results for 200 agents. On each budget's three seeds the speed is its mean less 0.1, its mean, and
// its mean plus 0.1, so the spread is 0.2.
SweepResults resultsWithSpeeds(const std::vector<double>& budgets, const std::vector<double>& speeds) {
    SweepResults results{budgetStudy(yard(200))};
    Study& study = results.study;
    study.seeds = 3;
    study.vary[0].values = budgets;
    for (std::size_t run = 0; run < 3 * budgets.size(); ++run) {
        std::vector<double> means(metricNames(study).size(), 1);
        const double luck = 0.1 * (static_cast<double>(run % 3) - 1);
        means[metricIndex(study, "agents")] = 200;
        means[metricIndex(study, "speed_mean")] = speeds[run / 3] + luck;
        means[metricIndex(study, "polarisation")] = 0.15 + luck;
        results.runs.push_back(
            {.run = run, .means = means, .tickSeconds = budgets[run / 3] == 0 ? 4e-3 : 1e-3});
    }
    return results;
}

} // namespace

class BudgetPriceTest : public QObject {
    Q_OBJECT

private slots:
    void budgetsAreSharesOfTheAgentsThatCome() {
        Scenario scenario = yard(100);
        for (const float time : {10.0F, 500.0F}) {
            addCrowd(scenario, 100);
            scenario.spawns.back().time = time;
        }
        QVERIFY(budgetStudy(scenario).vary[0].values == std::vector<double>({0, 100, 50, 20, 10, 4, 2}));
        QVERIFY(budgetStudy(scenario, 300).vary[0].values == std::vector<double>({0, 50, 25, 10, 5, 2, 1}));
        QVERIFY(budgetStudy(yard(4)).vary[0].values == std::vector<double>({0, 2, 1}));
        THRONG_VERIFY_CONTAINS(errorOf([] { budgetStudy(yard(1)); }), "fewer than two agents");
    }

    void itRecommendsTheSmallestBudgetBeforeTheFirstDrift() {
        const BudgetPrice price =
            priceOfBudget(resultsWithSpeeds({2, 20, 0, 100, 10}, {1, 0.85, 1, 1.1, 0.7}));
        std::vector<int> budgets;
        budgets.reserve(price.steps.size());
        for (const BudgetStep& step : price.steps) {
            budgets.push_back(step.budget);
        }
        QVERIFY(budgets == std::vector({0, 100, 20, 10, 2}));
        QCOMPARE(price.yardsticks[2].metric, "speed_mean");
        THRONG_VERIFY_NEAR(price.yardsticks[2].spread, 0.2, 1e-12);
        THRONG_VERIFY_NEAR(price.steps[3].drifts[2], -1.5, 1e-12);
        QVERIFY(price.steps[4].withinSpread);
        QCOMPARE(price.recommended, 2U);
        QCOMPARE(
            price.verdict.c_str(),
            "A budget of 20 (10% of the agents) is the smallest that stays within the seed-to-seed spread. A "
            "tick then takes 1 ms instead of 4 ms. At 10 (5% of the agents), speed_mean drifts beyond it. "
            "Too "
            "noisy to judge by: polarisation.");
    }

    void itSaysWhenNoBudgetWillDoOrTooLittleIsKnown() {
        SweepResults results = resultsWithSpeeds({0, 100}, {1, 2});
        QCOMPARE(priceOfBudget(results).recommended, 0U);
        QVERIFY(priceOfBudget(results).verdict.starts_with("Steer all agents"));
        QVERIFY(priceOfBudget(resultsWithSpeeds({0, 500, 10}, {1, 1, 2})).verdict.starts_with("Steer all"));
        results.runs.resize(2);
        QVERIFY(priceOfBudget(results).verdict.starts_with("Not all runs are done."));
        results.runs.resize(1);
        QVERIFY(priceOfBudget(results).steps.empty());
    }

    void oneCommandPricesARealCrowd() {
        const StudyFolder folder({.scenario = yard(100)});
        const Outcome outcome =
            folder.throng({"budget", "yard.json", "-o", "out", "--ticks", "450", "--seeds", "4", "--budgets",
                           "1,100", "--metrics", "speed_mean,nearest_mean"});
        QCOMPARE(outcome.status, 0);
        THRONG_VERIFY_CONTAINS(outcome.out, "Steer all agents: no smaller budget");
        const auto rows = rowsOf(folder.read("out/budget.csv"));
        QCOMPARE(rows[0].join(' '), "update_budget share tick_ms within_spread recommended speed_mean "
                                    "speed_mean_drift nearest_mean nearest_mean_drift");
        QCOMPARE(rows[2][6], "0"); // a budget for everyone is no budget
        QCOMPARE(rows[3][0] + " " + rows[3][1] + " " + rows[3][3], "1 0.01 false");
        QVERIFY(rows[3][2].toDouble() > 0);
        QVERIFY(folder.read("out/budget.svg").contains("time for a tick (ms)"));
        THRONG_VERIFY_CONTAINS(
            folder.throng({"budget", "yard.json", "-o", "bad", "--metrics", "sped_mean"}).err,
            R"(--metrics: unknown metric "sped_mean"; did you mean "speed_mean"?)");
    }
};

THRONG_TEST_SUITE(BudgetPriceTest)
#include "budget_price_test.moc"
