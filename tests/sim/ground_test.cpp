#include "sim/surroundings.h"
#include "support/checks.h"
#include "support/reference.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

using namespace throng;
using namespace throng::test;

namespace {

Point anywhereIn(const Bounds& bounds, Dice& dice) {
    return {dice.between(bounds.min.x, bounds.max.x), dice.between(bounds.min.y, bounds.max.y)};
}

// How far the ground rises above the line between two pairs of eyes, sampled every `spacing`.
double riseAboveSight(const Arena& arena, glm::dvec3 eyes, glm::dvec3 offset, double spacing) {
    const int pieces = 1 + static_cast<int>(glm::length(offset) / spacing);
    double rise = -1e9;
    for (int piece = 0; piece <= pieces; ++piece) {
        const glm::dvec3 place = eyes + offset * (static_cast<double>(piece) / pieces);
        rise = std::max(rise, referenceHeight(arena, place) - place.z);
    }
    return rise;
}

bool firstSeesSecond(Scenario scenario, glm::vec3 first, glm::vec3 second) {
    scenario.species[0].behaviour.senseRadius = 25;
    scenario.species[0].behaviour.fieldOfView = 360;
    addAgents(scenario, {first, second});
    return !World(scenario).explain(0).value_or(Decision()).neighbours.empty();
}

} // namespace

class GroundTest : public QObject {
    Q_OBJECT

private slots:
    void heightsAndGradientsEqualBruteForce() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            const Arena arena = randomUnevenScenario(seed).arena;
            const Ground ground(arena);
            Dice dice(seed + 1000);
            for (int trial = 0; trial < 200; ++trial) {
                const Point point = anywhereIn(arena.bounds, dice) + Point(dice.between(-9, 9), 0.123);
                const GroundSample sample = ground.at(point);
                THRONG_VERIFY_NEAR(sample.height, referenceHeight(arena, point), 1e-6);
                THRONG_VERIFY_BELOW(lengthOf(sample.gradient - referenceGradient(arena, point)), 1e-4);
                const Relief bound = ground.reliefIn(Box::around(point, dice.between(0, 3)));
                THRONG_VERIFY_BELOW(bound.lowest - 1e-4, sample.height);
                THRONG_VERIFY_BELOW(sample.height, bound.highest + 1e-4);
                THRONG_VERIFY_BELOW(lengthOf(sample.gradient), bound.steepest + 1e-4);
            }
        }
    }

    void theSteepestGradientIsTheTangent() {
        for (const float degrees : {0.0F, 1.0F, 30.0F, 45.0F, 60.0F, 89.0F}) {
            const double tangent = std::tan(glm::radians(double{degrees}));
            QVERIFY(gradientLimit(degrees) >= tangent);
            THRONG_VERIFY_NEAR(gradientLimit(degrees), tangent * 1.001, 1e-5 * tangent);
        }
    }

    void cliffsAreTheOutlineOfWhatIsRaised() {
        Scenario scenario = field(40, 40);
        addRamp(scenario, 5, 10, 15, 14, 2);
        addPlatform(scenario, box(15, 8, 25, 16), 2);
        addPlatform(scenario, box(17, 9, 20, 12), 1); // buried
        NearWalls scratch;
        std::vector<Cliff> cliffs;
        Surroundings(scenario.arena).cliffs.find({{0, 0}, {40, 40}}, scratch, cliffs);
        double faces = 0;
        for (const Cliff& cliff : cliffs) {
            faces += lengthOf(cliff.line.b - cliff.line.a) * dot(cliff.top - cliff.foot, {0.5, 0.5});
        }
        // Two triangles, and the platform's sides less where the ramp joins it.
        THRONG_VERIFY_NEAR(faces, 2 * 10.0 + (36 - 4) * 2.0, 0.02);
    }

    void theGroundHidesThoseBeyondIt() {
        Scenario hill = field(40, 40);
        addHill(hill, {20, 20}, 5, 1.6F);
        QVERIFY(!firstSeesSecond(hill, {12, 20, 0}, {28, 20, 0}));
        QVERIFY(firstSeesSecond(hill, {12, 20, 0}, {20, 20, 0}));
        hill.species[0].behaviour.eyeHeight = 1.7F;
        QVERIFY(firstSeesSecond(hill, {12, 20, 0}, {28, 20, 0}));

        Scenario mesa = field(40, 40);
        addPlatform(mesa, box(15, 10, 30, 30), 4);
        QVERIFY(firstSeesSecond(mesa, {10, 20, 0}, {17.9F, 20, 0})); // the line grazes the rim at 18
        QVERIFY(!firstSeesSecond(mesa, {10, 20, 0}, {18.1F, 20, 0}));
        QVERIFY(!firstSeesSecond(mesa, {18.1F, 20, 0}, {10, 20, 0}));
        mesa.species[0].behaviour.wallsBlockSight = false;
        QVERIFY(firstSeesSecond(mesa, {10, 20, 0}, {18.1F, 20, 0}));
    }

    void anObstacleOnHighGroundStillHides() {
        Scenario scenario = field(40, 40);
        addPlatform(scenario, box(5, 5, 35, 35), 6);
        addObstacle(scenario, box(19, 10, 21, 30));
        QVERIFY(!firstSeesSecond(scenario, {15, 20, 0}, {25, 20, 0}));
    }

    void sightEqualsAFineMarchAlongTheLine() {
        int hidden = 0;
        int seen = 0;
        for (unsigned seed = 0; seed < 24; ++seed) {
            Scenario scenario = randomUnevenScenario(seed);
            scenario.arena.obstacles.clear();
            for (auto& [name, behaviour] : scenario.species) {
                behaviour.senseRadius = 5;
                behaviour.fieldOfView = 360;
                behaviour.maxNeighbours = 0;
                behaviour.wallsBlockSight = true;
            }
            const World world(scenario);
            const std::vector<Agent> agents = world.agentsById();
            for (std::size_t i = 0; i < agents.size(); i += 7) {
                const auto neighbours = world.explain(agents[i].id).value_or(Decision()).neighbours;
                glm::dvec3 eyes = agents[i].position;
                eyes.z += scenario.species[agents[i].species].behaviour.eyeHeight;
                for (const Agent& other : agents) {
                    const glm::dvec3 offset =
                        offsetBetween(scenario.arena.bounds, agents[i].position, other.position);
                    if (other.id == agents[i].id || glm::length(offset) > 4.99) {
                        continue;
                    }
                    // The product samples every 0.25 m, and the march can miss the very tip of a corner.
                    const bool sees = std::binary_search(neighbours.begin(), neighbours.end(), other.id);
                    double rise = riseAboveSight(scenario.arena, eyes, offset, 0.05);
                    if (!sees && rise < 0) {
                        rise = riseAboveSight(scenario.arena, eyes, offset, 0.0005);
                    }
                    QVERIFY2(sees ? rise < 0.15 : rise > -0.01,
                             qPrintable(
                                 QString("seed %1, %2 to %3: %4").arg(seed).arg(i).arg(other.id).arg(rise)));
                    ++(sees ? seen : hidden);
                }
            }
        }
        QVERIFY2(hidden > 300 && seen > 300, qPrintable(QString("%1, %2").arg(hidden).arg(seen)));
    }
};

THRONG_TEST_SUITE(GroundTest)
#include "ground_test.moc"
