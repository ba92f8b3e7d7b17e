#include "model/assignment.h"
#include "model/parameter.h"
#include "model/population.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

class ParametersTest : public QObject {
    Q_OBJECT

private slots:
    void everyRowIsCompleteAndHasAFieldOfItsOwn() {
        std::vector tables{settingParameters(), playerParameters()};
        std::transform(allModels.begin(), allModels.end(), std::back_inserter(tables), parametersOf);
        for (const auto table : tables) {
            for (const Parameter& row : table) {
                QVERIFY2(!row.label.empty() && !row.group.empty() && row.help.ends_with('.'), row.key.data());
                QVERIFY2(row.allowed.min <= row.slider.min && row.slider.min <= row.initial &&
                             row.initial <= row.slider.max && row.slider.max <= row.allowed.max,
                         row.key.data());
                QCOMPARE(std::count_if(table.begin(), table.end(),
                                       [&](const Parameter& other) {
                                           return other.key == row.key || other.field == row.field;
                                       }),
                         1);
            }
        }
    }

    void anAssignmentSetsOneValue() {
        Scenario scenario = field(10, 10);
        scenario.species.push_back({"mk=2.5", Behaviour()});
        scenario.player.emplace();
        Scenario expected = scenario;
        expected.player->speed = 6;
        expected.settings.budgetSchedule = BudgetSchedule::NearPlayer;
        expected.species[0].behaviour.scentSteering = ScentSteering::Align;
        expected.settings.updateBudget = 200;
        expected.species[0].behaviour.cohesion = 0.5F;
        expected.species[0].behaviour.radius = 0.01F;
        expected.species[1].behaviour.bodyContact = false;
        for (const char* assignment :
             {"update_budget=2e2", "zombie.cohesion=.5", "zombie.radius=0.01", "mk=2.5.body_contact=false",
              "player.speed=6", "budget_schedule=near_player", "zombie.scent_steering=Align"}) {
            assign(scenario, assignment);
        }
        QVERIFY(scenario == expected);
    }

    void aBadAssignmentSaysWhatToDo() {
        const std::pair<const char*, const char*> cases[] = {
            {"zombie.cohesion", "expected PATH=VALUE"},
            {"zombi.cohesion=1", "did you mean \"zombie\"?"},
            {"zombie.cohesian=1", "did you mean \"cohesion\"?"},
            {"cohesion=1", "did you mean \"zombie.cohesion\"?"},
            {"zombie.cohesion=0,5", "must be a number such as 0.5, not \"0,5\""},
            {"zombie.cohesion=nan", "must be a number"},
            {"zombie.cohesion=", "must be a number"},
            {"zombie.field_of_view=361", "field_of_view must be from 0 to 360, not 361"},
            {"zombie.body_contact=2", "must be true or false"},
            {"zombie.scent_steering=1", "scent_steering must be aim or align, not \"1\""},
            {"player.speed=1", "the scenario has no player"},
            {"update_budget=1.5", "must be a whole number"},
        };
        for (const auto& bad : cases) {
            Scenario scenario = field(10, 10);
            THRONG_VERIFY_CONTAINS(errorOf([&] { assign(scenario, bad.first); }), bad.second);
            QVERIFY(scenario == field(10, 10));
        }
    }

    void aPopulationIsSharedAmongZonesInProportion() {
        Scenario scenario = field(10, 10);
        addCrowd(scenario, 30, box(0, 0, 5, 5));
        addAgents(scenario, {{1, 1, 0}, {2, 2, 0}}, {{1, 0, 0}, {0, 1, 0}});
        addCrowd(scenario, 10);
        addCrowd(scenario, 99);
        scenario.spawns[3].time = 5;
        for (std::size_t count = 0; count < 200; ++count) {
            Scenario changed = scenario;
            setPopulation(changed, 0, count);
            QCOMPARE(populationOf(changed, 0), count);
            QCOMPARE(changed.spawns.back().count, 99U);
            THRONG_VERIFY_NEAR(double(changed.spawns[0].count), 0.75 * std::max(count - 2.0, 0.0), 0.5);
            QCOMPARE(World(changed).agentsById().empty(), count == 0);
        }
    }
};

THRONG_TEST_SUITE(ParametersTest)
#include "parameters_test.moc"
