#include "geometry/polygon_check.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

namespace {

QString verdictOn(Ring polygon, std::vector<Ring> holes = {}) {
    Scenario scenario = field(30, 30);
    addObstacle(scenario, box(0, 0, 5, 5));
    addObstacle(scenario, std::move(polygon), std::move(holes));
    return errorOf([&] { checkPolygons(scenario); });
}

} // namespace

class PolygonCheckTest : public QObject {
    Q_OBJECT

private slots:
    void eitherDirectionRepeatedPointsAndOverlapsAreFine() {
        QCOMPARE(verdictOn(box(1, 1, 9, 9), {box(2, 2, 3, 3), box(5, 4, 4, 5)}), "no error");
        QCOMPARE(verdictOn({{1, 1}, {1, 9}, {1, 9}, {5, 9}, {9, 9}, {9, 1}}), "no error");
    }

    void aCrossingIsNamedWithItsPlace() {
        QCOMPARE(verdictOn({{10, 3}, {14, 6}, {14, 3}, {10, 6}}),
                 "arena.obstacles[1].polygon crosses itself near (12, 4.5)");
        QCOMPARE(verdictOn({{0, 0}, {8, 8}, {8, 2}, {0, 2}}),
                 "arena.obstacles[1].polygon crosses itself near (2, 2)");
    }

    void aPolygonWithoutAreaIsRefused() {
        THRONG_VERIFY_CONTAINS(verdictOn({{1, 1}, {2, 2}, {3, 3}}),
                               "arena.obstacles[1].polygon doubles back on itself near");
        QCOMPARE(verdictOn({{1, 1}, {1, 1}, {1, 1}}), "arena.obstacles[1].polygon has no area");
    }

    void aStrayHoleIsRefused() {
        THRONG_VERIFY_CONTAINS(verdictOn(box(1, 1, 9, 9), {box(20, 20, 22, 22)}),
                               "a hole outside the polygon");
        THRONG_VERIFY_CONTAINS(verdictOn(box(1, 1, 9, 9), {box(8, 4, 12, 5)}), "crosses the outline");
        THRONG_VERIFY_CONTAINS(verdictOn(box(1, 1, 9, 9), {box(2, 2, 8, 8), box(4, 4, 5, 5)}),
                               "a hole within another");
    }

    void aStrayHoleIsFoundAmongManyInALongOutline() {
        Ring comb{{1000, 0}, {0, 0}}; // its teeth are 2 m wide and apart, from y = 20 up to 30
        std::vector<Ring> holes;
        for (int tooth = 0; tooth < 250; ++tooth) {
            const auto x = static_cast<float>(4 * tooth);
            comb.insert(comb.end(), {{x, 30}, {x + 2, 30}, {x + 2, 20}, {x + 4, 20}});
            holes.push_back(box(x + 1, 5, x + 3, 7));
        }
        const auto verdictWith = [&](const Ring& hole) {
            std::vector<Ring> all = holes;
            all.push_back(hole);
            return verdictOn(comb, all);
        };
        QCOMPARE(verdictWith(box(400.5F, 22, 401.5F, 23)), "no error");
        QCOMPARE(verdictWith({{400, 25}, {401, 24}, {401, 26}}), "no error");
        THRONG_VERIFY_CONTAINS(verdictWith(box(402.5F, 22, 403.5F, 23)), "a hole outside the polygon");
        THRONG_VERIFY_CONTAINS(verdictWith(box(400, 40, 401, 41)), "a hole outside the polygon");
        THRONG_VERIFY_CONTAINS(verdictWith(box(401, 22, 403, 23)), "crosses the outline or another hole");
        THRONG_VERIFY_CONTAINS(verdictWith(box(402, 6, 404, 8)), "crosses the outline or another hole");
        THRONG_VERIFY_CONTAINS(verdictWith(box(401.5F, 5.5F, 402, 6)), "a hole within another");
    }

    void spawnZonesAreCheckedToo() {
        Scenario scenario = field(30, 30);
        addCrowd(scenario, 1, {{0, 0}, {2, 2}, {2, 0}, {0, 2}});
        QCOMPARE(errorOf([&] { checkPolygons(scenario); }), "spawns[0].polygon crosses itself near (1, 1)");
    }
};

THRONG_TEST_SUITE(PolygonCheckTest)
#include "polygon_check_test.moc"
