#include "lab/metrics.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/reference.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>

#include <set>

using namespace throng;
using namespace throng::test;

namespace {

// Three rooms. The way leads east through one door, north round a corner, and back west through another.
Scenario twoDoors(unsigned seed, float scentWeight) {
    Scenario scenario = field(40, 30);
    scenario.seed = seed;
    for (const Ring& wall : {box(19.8F, 0, 20.2F, 6.25F), box(19.8F, 7.75F, 20.2F, 22.25F),
                             box(19.8F, 23.75F, 20.2F, 30), box(0, 14.8F, 30, 15.2F)}) {
        addObstacle(scenario, wall);
    }
    Behaviour& zombie = scenario.species[0].behaviour;
    zombie.alignment = zombie.cohesion = zombie.wander = zombie.chase = zombie.followLeader = 0;
    zombie.followScent = scentWeight;
    addPlayer(scenario, {2, 7}, {{34, 7}, {34, 23}, {4, 23}}).scentLifetime = 300;
    addCrowd(scenario, 200, box(2, 2, 14, 12));
    return scenario;
}

// Positions that floats can hold both here and far away.
Scenario onCoarseGrid(const Scenario& scenario, glm::vec2 far) {
    return movedBy(movedBy(scenario, far), -far);
}

} // namespace

class HuntTest : public QObject {
    Q_OBJECT

private slots:
    void theRulesEqualBruteForce() {
        std::map<std::string_view, std::size_t> active;
        std::size_t compared = 0;
        std::size_t skipped = 0;
        std::size_t hiddenScents = 0;
        for (unsigned seed = 0; seed < 90; ++seed) {
            World world(withRandomHunt(randomScenario(seed), seed));
            run(world, 10 + static_cast<int>(seed % 5) * 20);
            const std::vector<Agent> agents = world.agentsById();
            for (const Agent& agent : agents) {
                if (world.scenario().species[agent.species].behaviour.model != Model::Horde) {
                    continue;
                }
                const ReferenceDecision expected =
                    referenceDecision(world.scenario(), agents, agent, world.player(), world.scents());
                if (expected.borderline) {
                    ++skipped;
                    continue;
                }
                const Decision actual = *world.explain(agent.id);
                const QByteArray where = QString("seed %1, agent %2 ").arg(seed).arg(agent.id).toUtf8();
                for (const auto& [rule, direction] : expected.directions) {
                    QVERIFY2(glm::distance(directionOf(actual, rule), direction) < 1e-3,
                             where + std::string(rule).c_str());
                    active[rule] += direction != glm::dvec2(0) ? 1 : 0;
                }
                QVERIFY2(actual.blocked == expected.blocked && actual.lunging == expected.lunging, where);
                std::vector<bool> hidden;
                for (const ScentInRange& scent : actual.scents) {
                    hidden.push_back(scent.hidden);
                    hiddenScents += scent.hidden ? 1 : 0;
                }
                QVERIFY2(hidden == expected.hiddenScents, where);
                ++compared;
            }
        }
        qInfo("%zu decisions compared; %zu borderline", compared, skipped);
        QVERIFY(compared > 9'000 && skipped < compared / 25 && hiddenScents > 1000);
        for (const auto& [rule, count] : active) {
            QVERIFY2(count > 500, rule.data());
        }
    }

    // explain() steers one agent alone, and a tick steers it in a full batch.
    void aTickMakesTheDecisionThatWasExplained() {
        for (unsigned seed = 200; seed < 240; ++seed) {
            Scenario scenario =
                withRandomHunt(seed % 4 == 0 ? randomUnevenScenario(seed) : randomScenario(seed), seed);
            scenario.player->scentLifetime = 30;
            World world(scenario);
            run(world, 40);
            world.apply({DrivePlayer{glm::vec2(0)}});
            run(world, 90); // the player may be falling
            std::vector<Decision> explained;
            for (const Agent& agent : world.agentsById()) {
                explained.push_back(*world.explain(agent.id));
            }
            world.step();
            for (const Agent& agent : world.agentsById()) {
                if (scenario.species[agent.species].behaviour.model == Model::Horde) {
                    QVERIFY(glm::vec3(agent.wish, 0) == explained[agent.id].wish);
                    QCOMPARE(agent.lunging, explained[agent.id].lunging);
                }
            }
        }
    }

    void aSceneFarFromTheOriginGivesTheSameRun() {
        const glm::vec2 far(9000, -7000); // where floats are a millimetre apart
        for (const ScentSteering steering : {ScentSteering::Aim, ScentSteering::Align}) {
            Scenario scenario = field(60, 40);
            Behaviour& zombie = scenario.species[0].behaviour;
            zombie.scentSteering = steering;
            scenario.species.push_back({"survivor", Behaviour()});
            scenario.species.push_back({"brute", Behaviour(Model::Leader)});
            scenario.species[2].behaviour.maxSpeed = 0;
            scenario.relations = {{0, Attitude::Hunts, 1}, {1, Attitude::Flees, 0}};
            addObstacle(scenario, box(20, 18, 26, 19));
            addPlayer(scenario, {5, 15}, {{55, 15}});
            addAgents(scenario, {{4, 10, 0}, {23, 21, 0}, {14, 12, 0}, {50, 33, 0}, {8, 33, 0}},
                      {{0, 1, 0}, {0, -1, 0}, {-1, 0, 0}, {-1, 0, 0}, {1, 0, 0}});
            addAgents(scenario, {{46, 32, 0}}, {{1, 0, 0}}, 1);
            addAgents(scenario, {{16, 35, 0}}, {}, 2);
            World here(onCoarseGrid(scenario, far));
            World there(movedBy(scenario, far));
            std::set<std::string_view> used;
            for (int tick = 0; tick < 180; ++tick) {
                here.step();
                there.step();
                for (const Agent& agent : here.agentsById()) {
                    const glm::dvec2 moved =
                        glm::dvec2(there.agentsById()[agent.id].position) - glm::dvec2(far);
                    THRONG_VERIFY_BELOW(glm::distance(glm::dvec2(agent.position), moved), 0.02);
                    for (const RuleShare& share : here.explain(agent.id).value_or(Decision()).rules) {
                        used.insert(share.direction == glm::vec3(0) ? "" : share.rule);
                    }
                }
            }
            for (const char* rule : {"chase", "follow_scent", "follow_leader", "flee", "hunt"}) {
                QVERIFY2(used.contains(rule), rule);
            }
            QCOMPARE(there.scents().size(), here.scents().size());
            THRONG_VERIFY_NEAR(there.player()->position.x - far.x, here.player()->position.x, 0.002);
        }
    }

    void scentLeadsAHordeThroughTwoDoorsAndRoundACorner() {
        const auto arrivals = [](unsigned seed, float scentWeight) {
            World world(twoDoors(seed, scentWeight));
            run(world, 240 * 60);
            const std::vector<Agent> agents = world.agentsById();
            return std::count_if(agents.begin(), agents.end(), [](const Agent& agent) {
                return agent.position.x < 19.8F && agent.position.y > 15.2F;
            });
        };
        for (unsigned seed = 1; seed <= 5; ++seed) {
            const auto following = arrivals(seed, Behaviour().followScent);
            const auto unscented = arrivals(seed, 0);
            qInfo("seed %u: %td of 200 arrive, and %td with the weight at 0", seed, following, unscented);
            QVERIFY(following >= 160 && unscented <= 10);
        }
    }

    void aPlayerBehindAWallChangesNoTrajectory_data() {
        QTest::addColumn<int>("budget");
        QTest::addColumn<bool>("wallsBlockSight");
        QTest::newRow("all steered") << 0 << true;
        QTest::newRow("budget") << 37 << true;
        QTest::newRow("senses its kind through walls") << 37 << false;
    }

    // The wall is so thin that the player is within chasing, smelling and all but touching distance.
    void aPlayerBehindAWallChangesNoTrajectory() {
        QFETCH(int, budget);
        QFETCH(bool, wallsBlockSight);
        const auto trajectories = [&](std::vector<glm::vec2> route, bool walled, BudgetSchedule schedule) {
            Scenario scenario = field(24, 16);
            scenario.settings.updateBudget = budget;
            scenario.settings.budgetSchedule = schedule;
            scenario.species[0].behaviour.wallsBlockSight = wallsBlockSight;
            scenario.species[0].behaviour.obstacleAvoidance = 0;
            addObstacle(scenario, box(11.995F, 0, 12.005F, walled ? 16 : 13));
            addCrowd(scenario, 200, box(0, 0, 12, 16));
            Player& player = addPlayer(scenario, {20, 8}, std::move(route));
            player.loop = player.bodyContact = true;
            World world(scenario);
            std::vector<std::vector<Agent>> states;
            for (int tick = 0; tick < 900; ++tick) {
                world.step();
                states.push_back(world.agentsById());
            }
            return states;
        };
        const std::vector<glm::vec2> alongTheWall{{12.256F, 0.5F}, {12.256F, 15.5F}};
        const auto differ = [&](bool walled, BudgetSchedule schedule) {
            return trajectories({}, walled, schedule) != trajectories(alongTheWall, walled, schedule);
        };
        QVERIFY(!differ(true, BudgetSchedule::RoundRobin));
        QVERIFY(differ(false, BudgetSchedule::RoundRobin));
        QCOMPARE(differ(true, BudgetSchedule::NearPlayer), budget > 0);
    }

    void aLungeRaisesTheTopSpeedAndLastsUntilTheNextDecision() {
        for (const bool uneven : {false, true}) {
            Scenario scenario = field(100, 20);
            scenario.settings.updateBudget = 1;
            Behaviour& zombie = scenario.species[0].behaviour;
            zombie.acceleration = 50;
            zombie.chaseRadius = 30;
            zombie.lunge = 2.5F;
            addAgents(scenario, {{5, 10, 0}}, {{1, 0, 0}});
            addCrowd(scenario, 29, box(90, 0, 100, 20));
            addPlayer(scenario, {30, 10});
            if (uneven) {
                addHill(scenario, {70, 10}, 3, 1);
            }
            World world(scenario);
            do {
                run(world, 1);
            } while (world.tick() < 60 || world.agentsById()[0].ticksSinceSteered != 0);
            world.apply({SetPlayer{}});
            run(world, 29);
            THRONG_VERIFY_NEAR(glm::length(world.agentsById()[0].velocity), 1.4 * 2.5, 1e-4);
            world.step();
            QVERIFY(!world.agentsById()[0].lunging);
            THRONG_VERIFY_BELOW(glm::length(world.agentsById()[0].velocity), 1.4001);
        }
    }

    void aLedgeHidesScentOnlyFromThoseWhoCannotClimbIt() {
        const auto smells = [](float ledge, float playerX, float zombieX) {
            Scenario scenario = field(20, 20);
            addPlatform(scenario, box(10, 0, 20, 20), ledge);
            addPlayer(scenario, {playerX, 8}, {{playerX, 12}});
            scenario.species[0].behaviour.maxSpeed = 0;
            addAgents(scenario, {{zombieX, 10, 0}});
            World world(scenario);
            run(world, 70);
            return directionOf(*world.explain(0), "follow_scent") != glm::dvec2(0);
        };
        QVERIFY(smells(0.3F, 11, 7));
        QVERIFY(!smells(1, 11, 7));
        QVERIFY(smells(1, 7, 11));
    }

    void aHillHidesThePlayer() {
        const auto sees = [](float hill) {
            Scenario scenario = field(20, 20);
            addHill(scenario, {10, 10}, 3, hill);
            addPlayer(scenario, {13.5F, 10});
            addAgents(scenario, {{6.5F, 10, 0}}, {{1, 0, 0}});
            return World(scenario).explain(0)->lunging;
        };
        QVERIFY(sees(1.4F) && !sees(1.6F));
    }

    void aCrushRoundThePlayerIsACalmQueue() {
        for (const bool playerHasBody : {false, true}) {
            Scenario scenario = field(40, 40);
            Behaviour& zombie = scenario.species[0].behaviour;
            zombie.chaseRadius = 60;
            zombie.fieldOfView = 360;
            zombie.wander = 0;
            addPlayer(scenario, {20, 20}).bodyContact = playerHasBody;
            addCrowd(scenario, 1000);
            World world(scenario);
            run(world, 40 * 60);
            const Metrics metrics = measure(world).all;
            double nearest = 1e9;
            double atPlayer = 0;
            for (const Agent& agent : world.agentsById()) {
                const double distance = glm::distance(glm::dvec2(agent.position), glm::dvec2(20));
                nearest = std::min(nearest, distance);
                atPlayer += distance <= 1 ? 1 : 0;
            }
            qInfo("%.3f m apart, at %.3f m/s", metrics.nearestMean, metrics.speedMean);
            THRONG_VERIFY_NEAR(metrics.nearestMean, 0.51, 0.03);
            THRONG_VERIFY_BELOW(metrics.speedMean, 0.05);
            QCOMPARE(nearest > 0.49, playerHasBody);
            QVERIFY(atPlayer >= 6 && metrics.atPlayer == atPlayer && world.player()->reached >= atPlayer);
        }
    }

    void survivorsKeepAwayFromTheZombiesThatHuntThem() {
        const auto closeCalls = [](std::vector<Relation> relations) {
            Scenario scenario = field(60, 60);
            scenario.arena.bounds.edges = Edges::Wrap;
            scenario.species.push_back({"survivor", Behaviour()});
            scenario.species[1].behaviour.maxSpeed = 3;
            scenario.species[1].behaviour.fieldOfView = 360;
            scenario.relations = std::move(relations);
            addCrowd(scenario, 60);
            addCrowd(scenario, 30, {}, 1);
            World world(scenario);
            int calls = 0;
            for (int second = 0; second < 40; ++second) {
                run(world, 60);
                const std::vector<Agent> agents = world.agentsById();
                for (std::size_t survivor = 60; survivor < agents.size(); ++survivor) {
                    calls += std::any_of(agents.begin(), agents.begin() + 60, [&](const Agent& zombie) {
                        return glm::distance(zombie.position, agents[survivor].position) < 2;
                    });
                }
            }
            return calls;
        };
        const int indifferent = closeCalls({});
        const int hunted = closeCalls({{0, Attitude::Hunts, 1}});
        QVERIFY(hunted > 1.5 * indifferent);
        QVERIFY(closeCalls({{0, Attitude::Hunts, 1}, {1, Attitude::Flees, 0}}) < indifferent / 2);
    }
};

THRONG_TEST_SUITE(HuntTest)
#include "hunt_test.moc"
