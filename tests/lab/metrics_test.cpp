#include "lab/density.h"
#include "support/checks.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

// The first column that differs, or nothing.
QString differenceBetween(const Metrics& actual, Metrics expected) {
    expected.steered = actual.steered;
    for (const MetricColumn& column : metricColumns()) {
        const double got = actual.*column.value;
        const double wanted = expected.*column.value;
        if (!(std::abs(got - wanted) <= 1e-5 * std::max(1.0, wanted))) {
            return QString("%1 is %2, not %3").arg(std::string(column.name).c_str()).arg(got).arg(wanted);
        }
    }
    return {};
}

} // namespace

class MetricsTest : public QObject {
    Q_OBJECT

private slots:
    void everyMetricEqualsBruteForce() {
        for (unsigned seed = 0; seed < 90; ++seed) {
            Scenario scenario = randomScenario(seed);
            if (seed % 5 == 0) { // a few loners, far from everyone
                scenario.arena.bounds.max += glm::vec3(9000, 700, 0);
                addCrowd(scenario, 6);
            }
            World world(scenario);
            run(world, static_cast<int>(seed % 20));
            const std::vector<Agent> agents = world.agentsById();
            const Measurement actual = measure(world);
            QCOMPARE(differenceBetween(actual.all, referenceMetrics(scenario, agents, -1)), QString());
            QCOMPARE(actual.all.steered, world.tick() == 0 ? 0 : actual.all.agents);
            for (std::size_t species = 0; species < scenario.species.size(); ++species) {
                QCOMPARE(differenceBetween(actual.bySpecies.at(species),
                                           referenceMetrics(scenario, agents, static_cast<int>(species))),
                         QString());
            }

            double counted = 0;
            double neighbours = 0;
            for (std::size_t n = 0; n < actual.neighbourHistogram.size(); ++n) {
                counted += actual.neighbourHistogram[n];
                neighbours += n * actual.neighbourHistogram[n];
            }
            QCOMPARE(counted, actual.all.agents);
            QCOMPARE(neighbours / counted, actual.all.neighboursMean);
        }
    }

    // Enough swimmers for several layers of cells, over walkers that they count as neighbours.
    void aDeepSchoolOverWalkersEqualsBruteForce() {
        for (const Edges edges : {Edges::Solid, Edges::Wrap}) {
            Scenario scenario = field(24, 18);
            scenario.arena.bounds.max.z = 14;
            scenario.arena.bounds.edges = edges;
            addCrowd(scenario, 200);
            scenario.species.push_back({"cod", Behaviour(Model::Fish)});
            scenario.species[1].behaviour.senseRadius = edges == Edges::Wrap ? 1.5F : 4;
            addCrowd(scenario, 4'200, {}, 1);
            World world(scenario);
            run(world, 2);
            const Measurement actual = measure(world);
            QCOMPARE(actual.bySpecies.at(1).agents, 4'200.0);
            Metrics expected = referenceMetrics(scenario, world.agentsById(), -1);
            // The reference knows only the density of walkers.
            std::map<std::array<int, 3>, double> counts;
            for (const Agent& agent : world.agentsById()) {
                const glm::ivec3 cell(agent.position / 2.0F);
                ++counts[{cell.x, cell.y, agent.species == 1 ? cell.z : -1}];
            }
            expected.densityMean = expected.densityMax = 0;
            for (const auto& [cell, count] : counts) {
                const double density = count / (cell[2] < 0 ? 4 : 8);
                expected.densityMean += count * density / expected.agents;
                expected.densityMax = std::max(expected.densityMax, density);
            }
            QCOMPARE(differenceBetween(actual.all, expected), QString());
        }
    }

    void thePlotsGetTheSameNumbersWithoutTheShapeOfTheCrowd() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            World world(randomScenario(seed));
            run(world, 5);
            Measurement whole = measure(world);
            const Measurement light = measureForPlots(world);
            const auto dropShape = [](Metrics& metrics) {
                metrics.milling = metrics.nearestMean = metrics.clusters = metrics.largestCluster = 0;
            };
            dropShape(whole.all);
            std::ranges::for_each(whole.bySpecies, dropShape);
            QVERIFY(light.all == whole.all && light.bySpecies == whole.bySpecies);
            QVERIFY(light.neighbourHistogram == whole.neighbourHistogram);
        }
    }

    void aTurningRingMillsAndIsNotPolarised() {
        Scenario scenario = field(40, 40);
        for (int i = 0; i < 60; ++i) {
            const glm::vec3 out(std::cos(i * std::numbers::pi / 30), std::sin(i * std::numbers::pi / 30), 0);
            addAgents(scenario, {glm::vec3(20, 20, 0) + out * 10.0F}, {{-out.y, out.x, 0}});
        }
        const Metrics metrics = measure(World(scenario)).all;
        THRONG_VERIFY_NEAR(metrics.milling, 1, 1e-6);
        THRONG_VERIFY_NEAR(metrics.polarisation, 0, 1e-6);
        THRONG_VERIFY_NEAR(metrics.nearestMean, 20 * std::sin(std::numbers::pi / 60), 1e-5);
        QCOMPARE(metrics.clusters, 1.0);
    }

    void nobodyOrOneAgentGivesZerosAndNoNan() {
        Scenario scenario = field(10, 10);
        QVERIFY(measure(World(scenario)).all == Metrics());
        addAgents(scenario, {{5, 5, 0}});
        QVERIFY(
            measure(World(scenario)).all ==
            (Metrics{
                .agents = 1, .densityMean = 0.25, .densityMax = 0.25, .clusters = 1, .largestCluster = 1}));
    }

    void theDensityMapListsTheOccupiedCells() {
        Scenario scenario = field(10, 10);
        scenario.arena.bounds.edges = Edges::Open;
        addAgents(scenario, {{4.5, 2.5, 0}, {5.5, 3.5, 0}, {-0.5, 7, 0}});
        const DensityMap map = measureDensity(World(scenario));
        std::map<std::pair<int, int>, float> cells;
        for (const DensityMap::Cell& cell : map.cells) {
            cells[{cell.column, cell.row}] = cell.density;
        }
        QVERIFY((cells == std::map<std::pair<int, int>, float>{{{2, 1}, 0.5F}, {{-1, 3}, 0.25F}}));
    }

    void aZombieTrappedInAUIsStuckAndOneAtRestIsNot() {
        Scenario scenario = field(40, 20);
        Behaviour& behaviour = scenario.species[0].behaviour;
        behaviour.wander = behaviour.alignment = behaviour.obstacleAvoidance = 0;
        behaviour.cohesion = 1;
        behaviour.senseRadius = 8;
        behaviour.fieldOfView = 360;
        behaviour.wallsBlockSight = false;
        addObstacle(scenario, {{5, 7}, {10, 7}, {10, 13}, {5, 13}, {5, 12}, {9, 12}, {9, 8}, {5, 8}});
        addAgents(scenario, {{8.7F, 10, 0}, {10.3F, 10, 0}, {35, 10, 0}});
        World world(scenario);
        run(world, 179);
        QCOMPARE(measure(world).all.stuck, 0.0);
        world.step();
        QCOMPARE(measure(world).all.stuck, 2.0);
        QVERIFY(!world.agentsById()[2].stuck);
        world.apply({SetParameter{0, "cohesion", 0}});
        world.step();
        QCOMPARE(measure(world).all.stuck, 0.0);
    }

    void stuckEqualsAReplayOfEachAgentsPath() {
        Scenario scenario = field(9, 9);
        scenario.species[0].behaviour.obstacleAvoidance = 0;
        addCrowd(scenario, 170);
        World world(scenario);
        std::vector<std::pair<glm::vec3, int>> anchors; // by id: where and when it was last free
        for (const Agent& agent : world.agentsById()) {
            anchors.emplace_back(agent.position, 0);
        }
        double total = 0;
        for (int tick = 1; tick <= 900; ++tick) {
            world.step();
            double stuck = 0;
            for (const Agent& agent : world.agentsById()) {
                const bool wantsToMove = glm::length(agent.wish) * 3 / 1.5 > 0.5 / 3; // acceleration / drag
                if (!wantsToMove || glm::distance(agent.position, anchors[agent.id].first) >= 0.5) {
                    anchors[agent.id] = {agent.position, tick};
                }
                stuck += tick - anchors[agent.id].second >= 180 ? 1 : 0;
            }
            QCOMPARE(measure(world).all.stuck, stuck);
            total += stuck;
        }
        QVERIFY(total > 100);
    }
};

THRONG_TEST_SUITE(MetricsTest)
#include "metrics_test.moc"
