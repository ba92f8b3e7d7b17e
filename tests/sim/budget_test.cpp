#include "support/checks.h"
#include "support/hunts.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

namespace {

bool wasJustSteered(const Agent& agent) {
    return agent.everSteered && agent.ticksSinceSteered == 0;
}

std::size_t turnLength(const World& world) {
    const auto budget = static_cast<std::size_t>(world.scenario().settings.updateBudget);
    return (world.agentCount() + budget - 1) / budget;
}

World crowdWithBudget(std::size_t count, int budget) {
    Scenario scenario = field(60, 60);
    scenario.settings.updateBudget = budget;
    addCrowd(scenario, count);
    return World(scenario);
}

} // namespace

class BudgetTest : public QObject {
    Q_OBJECT

private slots:
    void exactlyTheBudgetIsSteeredAndTheRestKeepTheirWish() {
        World world = crowdWithBudget(500, 70);
        for (int tick = 0; tick < 40; ++tick) {
            const std::vector<Agent> before = world.agentsById();
            world.step();
            int changed = 0;
            for (const Agent& agent : world.agentsById()) {
                QCOMPARE(agent.wish != before[agent.id].wish, wasJustSteered(agent));
                changed += wasJustSteered(agent) ? 1 : 0;
                QVERIFY(agent.ticksSinceSteered < 8); // ceil(500 / 70)
            }
            QCOMPARE(changed, 70);
            QCOMPARE(measure(world).all.steered, 70.0);
        }
    }

    void nearPlayerSpendsTheSameCountMostlyNearThePlayerAndBoundsEveryWait() {
        for (const int budget : {1, 7, 200}) {
            Scenario scenario = field(100, 100);
            scenario.settings.updateBudget = budget;
            scenario.settings.budgetSchedule = BudgetSchedule::NearPlayer;
            addCrowd(scenario, 2000);
            addPlayer(scenario, {20, 20}, {{80, 80}});
            World world(scenario);
            const std::uint32_t quarter = (budget + 3) / 4;
            double steeredNear = 0;
            double near = 0;
            for (int tick = 0; tick < (budget == 1 ? 2100 : 1100); ++tick) {
                world.step();
                int steered = 0;
                for (std::size_t index = 0; index < world.agentCount(); ++index) {
                    const Agent agent = world.agent(index);
                    const bool isNear = glm::distance(agent.position, world.player()->position) < 25;
                    steered += wasJustSteered(agent) ? 1 : 0;
                    steeredNear += isNear && wasJustSteered(agent) ? 1 : 0;
                    near += isNear ? 1 : 0;
                    QVERIFY(agent.ticksSinceSteered < (2000 + quarter - 1) / quarter);
                }
                QCOMPARE(steered, budget);
            }
            const double ticks = static_cast<double>(world.tick());
            THRONG_VERIFY_BELOW(near / ticks / 2000, 0.25);
            QVERIFY(budget == 1 || steeredNear / ticks / budget > 0.5);
        }
    }

    void nearPlayerWithNoPlayerIsRoundRobin() {
        World inTurn = crowdWithBudget(300, 40);
        World nearNobody = crowdWithBudget(300, 40);
        nearNobody.apply({SetSetting{"budget_schedule", 1}});
        run(inTurn, 30);
        run(nearNobody, 30);
        QCOMPARE(nearNobody.hash(), inTurn.hash());
    }

    void aBudgetForEveryoneEqualsNoBudget() {
        World all = crowdWithBudget(300, 0);
        World enough = crowdWithBudget(300, 300);
        run(all, 30);
        run(enough, 30);
        QCOMPARE(enough.hash(), all.hash());
    }

    // The bound that applies to a wait is the loosest that held during it.
    void nobodyWaitsBeyondTheBoundWhileAgentsComeAndGo() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            World world = crowdWithBudget(20 + dice.below(150), static_cast<int>(1 + dice.below(25)));
            std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> waits; // by id: ticks, bound
            for (int tick = 0; tick < 300; ++tick) {
                if (dice.oneIn(1 + seed % 7)) {
                    const std::size_t now = world.agentCount();
                    const std::size_t fewer =
                        dice.oneIn(40) ? dice.below(now + 1) : now - std::min(now, dice.below(12));
                    world.apply({SetPopulation{0, fewer}, SetPopulation{0, fewer + dice.below(14)}});
                }
                world.step();
                for (const Agent& agent : world.agentsById()) {
                    auto& [ticks, bound] = waits[agent.id];
                    bound = std::max(bound, turnLength(world));
                    QVERIFY2(++ticks <= bound, qPrintable(QString("seed %1, tick %2").arg(seed).arg(tick)));
                    if (wasJustSteered(agent)) {
                        waits.erase(agent.id);
                    }
                }
            }
        }
    }

    void aNewAgentGoesFirstUnlessSomeoneIsOverdue() {
        World roomy = crowdWithBudget(100, 10);
        run(roomy, 25);
        roomy.apply({SetPopulation{0, 104}}); // a turn now takes 11 ticks, so nobody is due
        roomy.step();
        const std::vector<Agent> agents = roomy.agentsById();
        QVERIFY(std::all_of(agents.begin() + 100, agents.end(), wasJustSteered));

        World tight = crowdWithBudget(100, 10);
        run(tight, 25);
        const std::vector<Agent> before = tight.agentsById();
        tight.apply({SetPopulation{0, 99}, SetPopulation{0, 100}});
        tight.step();
        for (const Agent& agent : tight.agentsById()) {
            QCOMPARE(wasJustSteered(agent), agent.id < 100 ? before[agent.id].ticksSinceSteered == 9
                                                           : before[99].ticksSinceSteered == 9);
        }
    }

    void thoseSteeredTogetherStandTogether() {
        World world = crowdWithBudget(3000, 290);
        run(world, 1800);
        std::vector<float> northings;
        for (const Agent& agent : world.agentsById()) {
            if (wasJustSteered(agent)) {
                northings.push_back(agent.position.y);
            }
        }
        // Drawn at random, the densest 12 m strip of the 60 would hold little over a fifth of them.
        std::sort(northings.begin(), northings.end());
        std::ptrdiff_t most = 0;
        for (auto first = northings.begin(); first != northings.end(); ++first) {
            most = std::max(most, std::upper_bound(first, northings.end(), *first + 12) - first);
        }
        THRONG_VERIFY_BELOW(290 * 0.7, most);
    }
};

THRONG_TEST_SUITE(BudgetTest)
#include "budget_test.moc"
