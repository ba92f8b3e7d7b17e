#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

#include "lab/insight/occupancy.h"

#include <map>

namespace throng::test {

class RunHeatTest : public QObject {
    Q_OBJECT

    struct Recording {
        Occupancy occupancy;
        std::vector<Agent> sightings;
        int ticks;

        Recording(const Scenario& scenario, int length) : ticks(length) {
            World world(scenario);
            for (int tick = 0; tick < ticks; ++tick) {
                world.step();
                occupancy.count(world);
                std::ranges::copy(world.agentsById(), std::back_inserter(sightings));
            }
        }
    };

    static void compareWithCount(const Recording& recording, RunHeat kind) {
        const Patchwork map = recording.occupancy.map(kind);
        std::vector<double> expected(map.values.size());
        for (const Agent& agent : recording.sightings) {
            QVERIFY(map.area.holds(Box::around(Point(agent.position), 0)));
            const glm::ivec2 cell((Point(agent.position) - map.area.min) / map.cellSize);
            expected.at(cell.y * map.cells.x + cell.x) +=
                (kind == RunHeat::Density ? 1 : glm::length(glm::dvec3(agent.velocity))) /
                (recording.ticks * map.cellSize.x * map.cellSize.y);
        }
        for (std::size_t cell = 0; cell < expected.size(); ++cell) {
            THRONG_VERIFY_NEAR(map.values[cell], expected[cell], 1e-5 * expected[cell]);
        }
    }

    static Point peakOf(const Patchwork& map) {
        const auto cell = static_cast<int>(std::ranges::max_element(map.values) - map.values.begin());
        const glm::ivec2 place(cell % map.cells.x, cell / map.cells.x);
        return map.area.min + (Point(place) + 0.5) * map.cellSize;
    }

private slots:
    // A crowd is driven east through a 1.5 m doorway at (15, 10), by ground that falls that way.
    void bothMapsPeakAtADoorwayAndEqualAPlainCount() {
        Scenario scenario = field(60, 20);
        scenario.arena.slopes = {{.polygon = box(0, 0, 60, 20), .from = {60, 10, 0}, .to = {0, 10, 6}}};
        addObstacle(scenario, {{5, 0}, {15.5F, 0}, {15.5F, 9.25F}, {14.5F, 9.25F}});
        addObstacle(scenario, {{5, 20}, {14.5F, 10.75F}, {15.5F, 10.75F}, {15.5F, 20}});
        scenario.species[0].behaviour.uphill = -40;
        addCrowd(scenario, 120, box(1, 4, 9, 16));
        const Recording recording(scenario, 1'500);

        THRONG_VERIFY_BELOW(lengthOf(peakOf(recording.occupancy.map(RunHeat::Traffic)) - Point(15, 10)), 1.0);
        THRONG_VERIFY_BELOW(lengthOf(peakOf(recording.occupancy.map(RunHeat::Density)) - Point(15, 10)), 3.0);
        QCOMPARE(recording.occupancy.map(RunHeat::Density).cellSize.x, 0.5);
        compareWithCount(recording, RunHeat::Density);
        compareWithCount(recording, RunHeat::Traffic);
    }

    void squaresMergeAsACrowdSpreadsAndNobodyIsLost() {
        Scenario scenario = field(10, 10);
        scenario.arena.bounds.edges = Edges::Open;
        scenario.species[0].behaviour = coasting();
        addAgents(scenario, {{1, 1, 0}, {5, 5, 0}, {9, 2, 0}}, {{-900, -70, 0}, {0.5F, 0, 0}, {310, 450, 0}});
        const Recording recording(scenario, 400);

        const Patchwork map = recording.occupancy.map(RunHeat::Density);
        QCOMPARE(map.cellSize.x, 16.0);
        QVERIFY(std::max(map.cells.x, map.cells.y) <= Occupancy::mostAcross);
        compareWithCount(recording, RunHeat::Density);
        compareWithCount(recording, RunHeat::Traffic);
    }

    void aSmallCrowdInAHugeArenaKeepsFineSquares() {
        Scenario scenario = field(20'000, 20'000);
        addCrowd(scenario, 50, box(17'000, 300, 17'020, 320));
        const Recording recording(scenario, 30);
        QCOMPARE(recording.occupancy.map(RunHeat::Density).cellSize.x, 0.5);
        compareWithCount(recording, RunHeat::Density);
    }

    void aLargeCrowdIsCountedLessOftenButInFull() {
        Scenario scenario = field(150, 150);
        addCrowd(scenario, 9'000);
        const Patchwork map = Recording(scenario, 12).occupancy.map(RunHeat::Density);
        double agents = 0;
        for (const float density : map.values) {
            agents += density * map.cellSize.x * map.cellSize.y;
        }
        THRONG_VERIFY_NEAR(agents, 9'000, 0.01);
    }

    void aRunWithNobodyHasNoMap() {
        QVERIFY(Recording(field(10, 10), 3).occupancy.map(RunHeat::Traffic).values.empty());
    }
};

THRONG_TEST_SUITE(RunHeatTest)

} // namespace throng::test

#include "run_heat_test.moc"
