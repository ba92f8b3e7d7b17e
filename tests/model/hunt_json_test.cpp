#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

namespace {

std::string fileWith(const std::string& members) {
    return R"({"format": "throng-scenario", "version": 1, "arena": {"min": [0, 0, -1]},
               "species": [{"name": "zombie"}, {"name": "brute", "model": "leader"}, {"name": "cod", "model": "fish", "parameters": {"guide": "Group"}}], )" +
           members + "}";
}

} // namespace

class HuntJsonTest : public QObject {
    Q_OBJECT

private slots:
    void aHandWrittenFileIsReadAsItsKeysSay() {
        Warnings warnings;
        const Scenario scenario = scenarioFromJson(fileWith(R"(
            "budget_schedule": "near_player", "target": [1, 2, 3],
            "spawns": [{"species": "zombie", "count": 5, "start": "cleared"}],
            "relations": [{"species": "cod", "flees": "zombie"}, {"species": "zombie", "hunts": "cod"}],
            "player": {"position": [30, 20], "speed": 5, "route": [[55, 35], [55, 5, 0]], "loop": true, "scent_spacing": 2, "scent_lifetime": 9})"),
                                                   warnings);
        QVERIFY(warnings.empty());
        Player player;
        player.position = {30, 20, -1};
        player.route = {{55, 35}, {55, 5}};
        player.loop = true;
        player.speed = 5;
        player.scentSpacing = 2;
        player.scentLifetime = 9;
        QVERIFY(scenario.player == player && scenario.target == glm::vec3(1, 2, 3));
        QVERIFY(
            (scenario.relations == std::vector<Relation>{{2, Attitude::Flees, 0}, {0, Attitude::Hunts, 2}}));
        QVERIFY(scenario.spawns[0].start == SpawnStart::Cleared && scenario.spawns[0].isWave());
        QVERIFY(scenario.settings.budgetSchedule == BudgetSchedule::NearPlayer);
        QVERIFY(scenario.species[2].behaviour.guide == Guide::Group);
        QVERIFY(scenarioFromJson(toJson(scenario), warnings) == scenario);
    }

    void aRandomHuntReadsBackEqual() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const Scenario scenario = withRandomHunt(randomScenario(seed), seed);
            Warnings warnings;
            QVERIFY(scenarioFromJson(toJson(scenario), warnings) == scenario && warnings.empty());
        }
    }

    void badInputNamesThePlaceAndTheCause() {
        const std::pair<const char*, const char*> cases[] = {
            {R"("player": {})", "position"},
            {R"("player": {"position": [1, 1], "speed": -1})", "player.speed must be from 0 to 1000, not -1"},
            {R"("player": {"position": [1, 1], "route": [[1]]})", "player.route[0] must be [x, y]"},
            {R"("player": {"position": [1, 1], "route": [[1, 1e6]]})",
             "player.route[0] must have components"},
            {R"("target": [1, 2])", "target must be [x, y, z]"},
            {R"("budget_schedule": "near")",
             "budget_schedule must be round_robin or near_player, not \"near\""},
            {R"("spawns": [{"species": "cod", "count": 1, "start": "clear"}])", "did you mean \"cleared\"?"},
            {R"("relations": [{"species": "cod"}])", "relations[0] needs either"},
            {R"("relations": [{"species": "cod", "flees": "zombi"}])", "relations[0].flees: unknown species"},
            {R"("relations": [{"species": "cod", "hunts": "cod"}])", "cannot flee or hunt its own kind"},
            {R"("relations": [{"species": "brute", "hunts": "cod"}])", "is a leader"},
            {R"("relations": [{"species": "cod", "hunts": "brute"}, {"species": "cod", "flees": "brute"}])",
             "relations[1]: \"cod\" already"},
        };
        for (const auto& bad : cases) {
            Warnings warnings;
            THRONG_VERIFY_CONTAINS(errorOf([&] { scenarioFromJson(fileWith(bad.first), warnings); }),
                                   bad.second);
        }
    }

    void relationsFollowTheirSpeciesThroughEdits() {
        Scenario scenario = field(10, 10);
        scenario.species.insert(scenario.species.end(), {{"cat", Behaviour()}, {"mouse", Behaviour()}});
        scenario.relations = {{1, Attitude::Flees, 0}, {1, Attitude::Hunts, 2}};
        World world(scenario);
        world.apply({SetSpecies{{{scenario.species[1], 1}, {scenario.species[2], 2}}}});
        QVERIFY((world.scenario().relations == std::vector<Relation>{{0, Attitude::Hunts, 1}}));
        world.apply(changeBetween(world.scenario(), scenario).commands);
        QVERIFY(world.scenario() == scenario);
    }
};

THRONG_TEST_SUITE(HuntJsonTest)
#include "hunt_json_test.moc"
