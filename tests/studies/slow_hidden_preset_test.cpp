#include "studies/study_files.h"
#include "studies/sweep.h"
#include "studies/tuning.h"
#include "support/checks.h"
#include "support/suite.h"

using namespace throng;

namespace {

// The means of the shipped study's goal metrics, on 200 seeds that no search comes near.
std::vector<double> metricsOf(const Scenario& scenario, std::uint64_t firstSeed) {
    Study study = builtInStudy("horde-tuning");
    study.scenario = scenario;
    study.vary.clear();
    study.seeds = 200;
    study.firstSeed = firstSeed;
    const PointSummary summary = summarise(sweep(study))[0];
    std::vector<double> means;
    means.reserve(study.goal.size());
    for (const Goal& goal : study.goal) {
        means.push_back(summary.metrics[metricIndex(study, goal.metric)].mean);
    }
    return means;
}

// For each goal, as a share of it, from the least to the greatest.
std::vector<double> missesOf(const Scenario& scenario, const std::vector<Goal>& goals) {
    std::vector<double> misses = metricsOf(scenario, 2'000'000);
    for (std::size_t i = 0; i < misses.size(); ++i) {
        misses[i] = std::abs(misses[i] / goals[i].value - 1);
    }
    std::sort(misses.begin(), misses.end());
    return misses;
}

} // namespace

class SlowHiddenPresetTest : public QObject {
    Q_OBJECT

private slots:
    void tuningFourParametersComesWithinTenPercentAndBeatsRandomSearch() {
        Study study = builtInStudy("horde-tuning");
        Scenario hidden = study.scenario;
        Behaviour& secret = hidden.species[0].behaviour;
        secret.alignment = 1.5F;
        secret.cohesion = 0.8F;
        secret.maxSpeed = 2.2F;
        secret.wander = 0.9F;
        const std::vector<double> measured = metricsOf(hidden, 1'000'000);
        for (std::size_t i = 0; i < measured.size(); ++i) { // the study's goal is these, to three digits
            THRONG_VERIFY_NEAR(study.goal[i].value, measured[i], 0.005 * measured[i]);
        }
        const std::vector<double> defaults = missesOf(study.scenario, study.goal);
        qInfo("the defaults miss by %.0f%% to %.0f%%", 100 * defaults.front(), 100 * defaults.back());
        QVERIFY(defaults.front() >= 0.3);

        study.search.freshSeeds = 1; // missesOf() judges instead
        constexpr std::uint32_t searches = 10;
        double worstOfAll = 0;
        std::uint32_t wins = 0;
        for (study.search.seed = 1; study.search.seed <= searches; ++study.search.seed) {
            const Tuning tuned = tune(study);
            Study equal = study;
            equal.search.runs = tuned.runs;
            const Tuning random = tune(equal, {.method = SearchMethod::Random});
            const double miss = missesOf(tuned.best, study.goal).back();
            const double randomMiss = missesOf(random.best, study.goal).back();
            qInfo("search seed %u: the tuning misses by %.1f%% in %zu runs, random search by %.1f%% in %zu",
                  study.search.seed, 100 * miss, tuned.runs, 100 * randomMiss, random.runs);
            worstOfAll = std::max(worstOfAll, miss);
            wins += miss < randomMiss ? 1 : 0;
        }
        THRONG_VERIFY_BELOW(worstOfAll, 0.1);
        QVERIFY(wins >= searches - 1); // which chance alone would give once in a hundred times
    }
};

THRONG_TEST_SUITE(SlowHiddenPresetTest)
#include "slow_hidden_preset_test.moc"
