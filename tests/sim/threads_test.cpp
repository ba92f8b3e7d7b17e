#include "lab/execution.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/scenes.h"
#include "support/suite.h"
#include "support/uneven.h"

using namespace throng;
using namespace throng::test;

namespace {

// Enough agents for every stage to be cut into several tasks.
Scenario crowdOf(Model model) {
    Scenario scenario = field(200, 200);
    addObstacle(scenario, box(20, 20, 180, 24));
    scenario.species = {{"many", Behaviour(model)}, {"brute", Behaviour(Model::Leader)}};
    scenario.relations = {{0, Attitude::Flees, 1}};
    addCrowd(scenario, 18'000);
    addCrowd(scenario, 60, {}, 1);
    addPlayer(scenario, {100, 100}, {{10, 100}});
    return scenario;
}

} // namespace

// It is short, so that ThreadSanitizer can watch each stage of each model.
class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void fourThreadsDoWhatOneDoes() {
        std::vector<Scenario> scenarios;
        for (const Model model : {Model::Horde, Model::Fish, Model::Vicsek, Model::Couzin}) {
            scenarios.push_back(crowdOf(model));
        }
        addHill(scenarios.emplace_back(crowdOf(Model::Horde)), {100, 100}, 60, 8);
        scenarios.emplace_back(crowdOf(Model::Horde)).settings.updateBudget = 5'000;

        for (const Scenario& scenario : scenarios) {
            World alone(scenario);
            World shared(scenario, makeExecution(4));
            run(alone, 5);
            run(shared, 5);
            QCOMPARE(shared.hash(), alone.hash());
            QCOMPARE(shared.fingerprint(), alone.fingerprint());
        }
    }
};

THRONG_TEST_SUITE(ThreadsTest)
#include "threads_test.moc"
