#include "sim/grid_layout.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/reference.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

// Nobody touches and nobody is fast, so one sort serves several ticks.
Scenario sortedSeldom(unsigned seed) {
    Scenario scenario = withRandomHunt(randomScenario(seed), seed);
    for (Species& species : scenario.species) {
        Behaviour& behaviour = species.behaviour;
        behaviour.bodyContact = false;
        behaviour.senseRadius = 2.5F;
        behaviour.maxSpeed = 2;
        behaviour.lunge = std::min(behaviour.lunge, 1.0F);
    }
    scenario.player->bodyContact = false;
    return scenario;
}

bool isInCellOrder(const World& world) {
    std::vector<std::uint32_t> cells;
    cells.reserve(world.agentCount());
    for (std::size_t index = 0; index < world.agentCount(); ++index) {
        cells.push_back(
            world.gridLayout().slotAt(world.agent(index).position.x, world.agent(index).position.y));
    }
    return std::is_sorted(cells.begin(), cells.end());
}

// How many agents sense other neighbours than brute force says.
int misperceptions(const World& world) {
    const std::vector<Agent> agents = world.agentsById();
    return static_cast<int>(std::count_if(agents.begin(), agents.end(), [&](const Agent& agent) {
        const ReferenceDecision expected = referenceDecision(world.scenario(), agents, agent);
        return !expected.borderline && world.explain(agent.id)->neighbours != expected.neighbours;
    }));
}

} // namespace

// The short cuts that make a tick fast must not show in what agents perceive.
class SortingTest : public QObject {
    Q_OBJECT

private slots:
    void neighboursEqualBruteForceBetweenTwoSorts() {
        int unsorted = 0;
        for (unsigned seed = 0; seed < 30; ++seed) {
            World world(sortedSeldom(seed));
            run(world, 39);
            unsorted += isInCellOrder(world) ? 0 : 1;
            QCOMPARE(misperceptions(world), 0);
            world.step();
            QVERIFY(isInCellOrder(world));
        }
        QVERIFY(unsorted > 20);
    }

    // They start just over a cell's height apart, and close in at full speed.
    void twoWhoMeetBetweenSortsSeeEachOtherAtOnce() {
        for (int offset = 0; offset < 300; ++offset) {
            Scenario scenario = field(20, 20);
            Behaviour& walker = scenario.species[0].behaviour = coasting();
            walker.maxSpeed = 2;
            const float y = 5 + 0.01F * static_cast<float>(offset);
            addAgents(scenario, {{10, y, 0}, {10, y + 2.69F, 0}}, {{0, 2, 0}, {0, -2, 0}});
            World world(scenario);
            run(world, 3);
            QCOMPARE(world.explain(0)->neighbours.size(), 1U);
        }
    }

    void aWorldRestoredBetweenTwoSortsHasTheSameFuture() {
        for (unsigned seed = 0; seed < 24; ++seed) {
            Scenario scenario = sortedSeldom(seed);
            scenario.settings.updateBudget = seed % 3 == 0 ? 17 : 0;
            World original(scenario);
            run(original, 20 + static_cast<int>(seed % 4));
            World restored = World::restore(original.save(), {nullptr, allInstructionSets[seed / 4 % 4]});
            run(original, 30);
            run(restored, 30);
            QVERIFY(restored.save() == original.save());
        }
    }

    void anEditThatMovesNobodyLeavesTheRunAsItIs() {
        Scenario scenario = field(30, 30);
        scenario.species[0].behaviour.bodyContact = false;
        addObstacle(scenario, box(5, 5, 8, 8));
        addCrowd(scenario, 1500);
        World edited(scenario);
        World untouched(scenario);
        for (int tick = 0; tick < 30; ++tick) {
            Obstacle renamed = scenario.arena.obstacles[0];
            renamed.name = std::to_string(tick);
            edited.apply({PutObstacle{renamed}, SetSetting{"density_cell", 1.0 + tick}});
            edited.step();
            untouched.step();
        }
        QCOMPARE(edited.hash(), untouched.hash());
    }

    void outlinesOfAnyFormHideAsBruteForceSays() {
        Ring star;
        for (int point = 0; point < 5; ++point) {
            const float angle = 4 * std::numbers::pi_v<float> * static_cast<float>(point) / 5;
            star.emplace_back(8 + 6 * std::cos(angle), 8 + 6 * std::sin(angle));
        }
        const Ring bowTie{{3, 3}, {13, 12}, {13, 3}, {3, 12}};
        const Ring comb{{3, 3}, {13, 3}, {13, 12}, {12.8F, 12}, {12.8F, 4},
                        {8, 4}, {8, 12}, {7, 12},  {7, 4},      {3, 4}};
        const Ring sliver{{3, 8}, {13, 8}, {6, 8}};
        const Ring yard = box(4, 4, 12, 12);
        const std::vector<Obstacle> forms{{0, star},
                                          {0, bowTie},
                                          {0, comb},
                                          {0, sliver},
                                          {0, box(3.5F, 3.5F, 13, 13), {yard}},
                                          {0, box(3.5F, 3.5F, 13, 13), {{yard.rbegin(), yard.rend()}}}};
        for (Obstacle form : forms) {
            for (int turn = 0; turn < 2; ++turn) {
                std::reverse(form.polygon.begin(), form.polygon.end());
                Scenario scenario = field(16, 16);
                scenario.species[0].behaviour.senseRadius = 6;
                scenario.arena.obstacles = {form};
                addCrowd(scenario, 120);
                QCOMPARE(misperceptions(World(scenario)), 0);
            }
        }
    }

    void theCellsOfADenseSchoolShrinkAndAStragglerStillFindsItsClosest() {
        Scenario scenario = field(30, 30);
        scenario.species[0].behaviour = Behaviour(Model::Fish);
        Dice dice(3);
        std::vector<glm::vec3> places{{19.3F, 15, 5}, {26, 15, 5}};
        while (places.size() < 2000) {
            const glm::vec3 place{dice.between(13, 17), dice.between(13, 17), dice.between(3, 7)};
            places.push_back(place);
        }
        addAgents(scenario, places);
        World world(scenario);
        const double before = world.gridLayout().rows.cellWidth();
        run(world, 7);
        THRONG_VERIFY_BELOW(world.gridLayout().rows.cellWidth(), before / 3);
        const std::vector<Agent> agents = world.agentsById();
        for (std::size_t id = 0; id < agents.size(); id += id < 2 ? 1 : 9) {
            std::optional<std::uint32_t> closest;
            float least = 2.5F;
            for (const Agent& other : agents) {
                if (const float distance = glm::distance(other.position, agents[id].position);
                    other.id != id && distance < least) {
                    closest = other.id;
                    least = distance;
                }
            }
            QCOMPARE(closest.has_value(), id != 1);
            QVERIFY(world.explain(id)->closest == closest);
        }
    }
};

THRONG_TEST_SUITE(SortingTest)
#include "sorting_test.moc"
