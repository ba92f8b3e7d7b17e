#include "geometry/free_area.h"
#include "plain_geometry.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

class FreeAreaTest : public QObject {
    Q_OBJECT

private slots:
    void overlapsHolesAndWhatSticksOutCountOnce() {
        Scenario scenario = field(20, 10);
        QCOMPARE(freeAreaOf(scenario.arena), 200);
        addObstacle(scenario, box(1, 1, 7, 7), {box(2, 2, 6, 6)});
        addObstacle(scenario, box(4, 4, 9, 5));
        addObstacle(scenario, {{18, 0}, {18, 4}, {22, 0}});
        THRONG_VERIFY_NEAR(freeAreaOf(scenario.arena), 200 - 20 - 4 - 6, 1e-6);
        scenario.arena.bounds.edges = Edges::Wrap;
        THRONG_VERIFY_NEAR(freeAreaOf(scenario.arena), 200 - 20 - 4 - 8, 1e-6);
    }

    void randomTrianglesLeaveWhatSampledPointsFind() {
        constexpr int side = 300;
        for (unsigned seed = 0; seed < 10; ++seed) {
            Dice dice(seed);
            const auto point = [&] { return glm::vec2{dice.between(-2, 12), dice.between(-2, 12)}; };
            Scenario scenario = field(10, 10);
            for (int i = 0; i < 6; ++i) {
                addObstacle(scenario, {point(), point(), point()});
            }
            double sampled = 0;
            for (int i = 0; i < side * side; ++i) {
                const glm::dvec2 place =
                    (glm::dvec2(glm::ivec2(i % side, i / side)) + 0.5) * 10.0 / double{side};
                sampled += countCovering(scenario.arena.obstacles, place) == 0 ? 100.0 / side / side : 0;
            }
            THRONG_VERIFY_NEAR(freeAreaOf(scenario.arena), sampled, 0.1);
        }
    }
};

THRONG_TEST_SUITE(FreeAreaTest)
#include "free_area_test.moc"
