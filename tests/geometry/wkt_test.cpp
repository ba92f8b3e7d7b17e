#include "geometry/polygon_check.h"
#include "imports.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

namespace {

// An L whose foot points east, with a pillar in its upright.
constexpr const char* hall = "POLYGON ((-2 0, 8 0, 8 2, 2 2, 2 6, -2 6, -2 0), (-1 4, 0 4, 0 5, -1 5, -1 4))";

} // namespace

class WktTest : public QObject {
    Q_OBJECT

private slots:
    void holesAndAllThatLiesOutsideAreObstacles() {
        const Import result = imported(hall, {.height = 2});
        QCOMPARE(notesOf(result), "");
        QVERIFY(result.scenario.arena.bounds == (Bounds{{-2, 0, 0}, {8, 6, 10}, Edges::Solid}));
        THRONG_VERIFY_NEAR(result.freeArea, 35, 1e-6);
        QVERIFY(isWall(result, {7, 5}) && isWall(result, {-0.5, 4.5}));
        QVERIFY(!isWall(result, {7, 1}) && !isWall(result, {1, 5}));
        QCOMPARE(result.scenario.arena.obstacles.at(1).height, 2);
        QCOMPARE(World(result.scenario).agentCount(), 17U);
        THRONG_VERIFY_NEAR(imported(hall, {.cellSize = 0.5}).freeArea, 35 / 4.0, 1e-6);
    }

    void anAreaInDegreesIsSaidToHaveNoRoom() {
        THRONG_VERIFY_CONTAINS(notesOf(imported("POLYGON ((6.1 50.1, 6.4 50.1, 6.4 50.4, 6.1 50.1))")),
                               "no room for agents");
    }

    void theRoomsOfACollectionJoinWithNoWallBetween() {
        const Import result =
            imported("GEOMETRYCOLLECTION (POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0)), POINT (9 9), POLYGON EMPTY,"
                     "MULTIPOLYGON (((4 0, 4 4, 6 4, 6 0, 4 0)), ((5 0, 8 0, 8 4, 5 4, 5 0))))");
        QVERIFY(result.scenario.arena.obstacles.empty());
        THRONG_VERIFY_NEAR(result.freeArea, 32, 1e-6);
        QCOMPARE(notesOf(result), "left out: points and lines, which have no area (1)\n");
    }

    void randomRoomsKeepTheirShapeAndArea() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            Ring room;
            QByteArrayList points;
            float angle = 0;
            while (angle < 6.2F) {
                room.push_back(glm::vec2(std::cos(angle), std::sin(angle)) * dice.between(2, 30));
                points.append(QByteArray::number(room.back().x, 'g', 9) + " " +
                              QByteArray::number(room.back().y, 'g', 9));
                angle += dice.between(0.1F, 1);
            }
            const Import result = imported("POLYGON((" + points.join(',') + "," + points[0] + "))");
            QCOMPARE(errorOf([&] { checkPolygons(result.scenario); }), "no error");
            THRONG_VERIFY_NEAR(result.freeArea, shoelace(room), 0.01);
            const Bounds& bounds = result.scenario.arena.bounds;
            for (int i = 0; i < 50; ++i) {
                const glm::dvec2 point{dice.between(bounds.min.x, bounds.max.x),
                                       dice.between(bounds.min.y, bounds.max.y)};
                QCOMPARE(isWall(result, point), !encloses(room, point));
            }
        }
    }

    void surveyedCoordinatesAreMovedAndKeepTheirMillimetres() {
        const Import result = imported("SRID=25832;POLYGON Z ((370000.125 5680000 9, 370010.126 5680000 9, "
                                       "370010.126 5680005 9, 370000.125 5680005 9, 370000.125 5680000 9))");
        THRONG_VERIFY_NEAR(result.scenario.arena.bounds.max.x, 10.126, 1e-5);
        THRONG_VERIFY_CONTAINS(notesOf(result), "moved by (-370000, -5680000) m");
        THRONG_VERIFY_CONTAINS(notesOf(result), "left out: the points' Z or M values");
    }

    void holesThatOverlapAreAllObstacles() {
        const Import result = imported(
            "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (1 1, 4 1, 4 4, 1 4, 1 1), (3 3, 6 3, 6 6, 3 6, 3 3))");
        THRONG_VERIFY_NEAR(result.freeArea, 81 - 17, 1e-6);
        THRONG_VERIFY_CONTAINS(notesOf(result), "line 1: the polygon's holes overlap");
    }

    void badTextNamesTheLineAndTheCause() {
        const std::vector<std::pair<const char*, const char*>> cases{
            {"POLYGON ((0 0, 4 0,\n4 4", "line 2: the file ends too soon"},
            {"POLYGON ((0 0, 4,5 0, 4 4, 0 0))", "line 1: a point has 1 number instead of 2"},
            {"POLYGON ((0 0, 4 0 4 4, 0 0))", "a point has 4 numbers instead of 2"},
            {"POLYGON ((0 0,\r\n\r\n4 nan, 4 4, 0 0))", R"(line 3: expected a number, not "nan")"},
            {"POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))", "line 1: the polygon crosses itself near (2, 2)"},
            {"GEOMETRYCOLLECTION (LINESTRING (0 0, 1 1))", "the file holds no polygon"},
            {"SRID=4326;POLYGON ((7 51, 8 51, 8 52, 7 51))", "degrees of longitude and latitude"},
            {"POLYGON ((0 0, 50000 0, 0 900, 0 0))", "at 1 m a unit, the map is 50000 by 900 m"}};
        for (const auto& bad : cases) {
            THRONG_VERIFY_CONTAINS(errorOf([&] { imported(bad.first); }), bad.second);
        }
        THRONG_VERIFY_CONTAINS(errorOf([] { imported(QByteArray("GEOMETRYCOLLECTION(").repeated(100'000)); }),
                               "nested more than 64 deep");
    }
};

THRONG_TEST_SUITE(WktTest)
#include "wkt_test.moc"
