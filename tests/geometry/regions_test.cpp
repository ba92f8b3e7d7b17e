#include "geometry/regions.h"
#include "plain_geometry.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

using Regions = std::vector<Region>;

Ring turned(Ring ring, double degrees, glm::dvec2 shift = {}) {
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    for (glm::vec2& point : ring) {
        point = shift + glm::dvec2(point.x * cosine - point.y * sine, point.x * sine + point.y * cosine);
    }
    return ring;
}

// The points of each outline and hole, such as "4 | 4+3", or else the first flaw.
QString pointsOf(const Regions& regions) {
    QStringList counts;
    for (const Region& region : regions) {
        if (const auto flaw = flawOf(region)) {
            return QString::fromStdString(*flaw);
        }
        counts << QString::number(region.polygon.size());
        for (const Ring& hole : region.holes) {
            counts.back() += "+" + QString::number(hole.size());
        }
    }
    return counts.join(" | ");
}

bool isNearAnEdge(const Regions& regions, glm::dvec2 point, double reach) {
    for (const Region& region : regions) {
        const Ring& ring = region.polygon;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (distanceToSegment(point, ring[i], ring[(i + 1) % ring.size()]) < reach) {
                return true;
            }
        }
    }
    return false;
}

// Boxes and triangles on a coarse grid, so that many edges and corners coincide, all turned alike.
Regions shapesOnAGrid(Dice& dice, std::size_t count, double degrees, glm::dvec2 shift) {
    Regions shapes;
    while (shapes.size() < count) {
        const auto x = static_cast<float>(dice.below(8));
        const auto y = static_cast<float>(dice.below(8));
        Ring ring = box(x, y, x + 1 + dice.below(4), y + 1 + dice.below(4));
        if (dice.oneIn(4)) {
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(dice.below(4)));
        }
        shapes.push_back({turned(ring, dice.oneIn(8) ? degrees + dice.between(-9, 9) : degrees, shift)});
    }
    return shapes;
}

// Small ones, which leave holes and islands.
Regions specksOnAGrid(Dice& dice, std::size_t count, float side, double degrees, glm::dvec2 shift) {
    Regions specks;
    while (specks.size() < count) {
        const float x = static_cast<float>(dice.below(20)) / 2;
        const float y = static_cast<float>(dice.below(20)) / 2;
        specks.push_back({turned(box(x, y, x + side, y + (dice.oneIn(9) ? 3 : side)), degrees, shift)});
    }
    return specks;
}

} // namespace

class RegionsTest : public QObject {
    Q_OBJECT

private slots:
    void anyPointsAtAllGetAVerdict() {
        QVERIFY(!flawOf({box(0, 0, 4, 4), {box(1, 1, 2, 2)}}));
        QCOMPARE(pointsOf({{}}), "needs at least 3 points");
        QCOMPARE(pointsOf({{{{0, 0}, {1, 0}, {NAN, 1}}}}), "has a point that is not a finite number");
        QCOMPARE(pointsOf({{{{10, 3}, {14, 6}, {14, 3}, {10, 6}}}}), "crosses itself near (12, 4.5)");
        QCOMPARE(pointsOf({{box(0, 0, 4, 4), {{}}}}), "has a hole that needs at least 3 points");
    }

    void aHoleIsOutsideTheRegion() {
        const Region frame{box(0, 0, 10, 10), {box(2, 2, 8, 8)}};
        QCOMPARE(areaOf(frame), 64.0);
        QCOMPARE(distanceTo(frame, {1, 5}), 0.0);
        QCOMPARE(distanceTo(frame, {4, 5}), 2.0);
        QCOMPARE(distanceTo(frame, {13, 14}), 5.0);
        QVERIFY(!intersect(frame, {box(3, 3, 7, 7)}));
        QVERIFY(intersect(frame, {box(3, 3, 9, 7)}));
        QVERIFY(intersect(frame, {box(-1, -1, 11, 11)}));
    }

    void boxesThatShareAnEdgeBecomeOneAndThoseThatShareACornerDoNot() {
        QCOMPARE(pointsOf(unionOf({{box(0, 0, 2, 1)}, {box(4, 0, 5, 1)}, {box(2, 0, 4, 1)}})), "4");
        QCOMPARE(pointsOf(unionOf({{box(0, 0, 2, 1)}, {box(0, 0, 2, 1)}})), "4");
        QCOMPARE(pointsOf(unionOf({{box(0, 0, 1, 1)}, {box(1, 1, 2, 2)}})), "4 | 4");
    }

    void whatACutterMissesIsKeptExactly() {
        const Regions wall{{turned(box(0, 0, 9, 0.3F), 20)}};
        QVERIFY(differenceOf(wall, {{box(0, 2, 1, 3)}}) == wall);
        QCOMPARE(pointsOf(differenceOf(wall, wall)), "");
    }

    void aDoorwayFlushWithATurnedWallLeavesNoSliver() {
        for (int degrees = 0; degrees < 360; degrees += 7) {
            const glm::dvec2 shift(degrees * 1.7, -33.3);
            const Regions pieces = differenceOf({{turned(box(0, 0, 10, 0.3F), degrees, shift)}},
                                                {{turned(box(4, 0, 5, 0.3F), degrees, shift)}});
            QCOMPARE(pointsOf(pieces), "4 | 4");
            THRONG_VERIFY_NEAR(plainArea(pieces), 2.7, 1e-3);
            QCOMPARE(pointsOf(unionOf({pieces[0], {turned(box(4, 0, 5, 0.3F), degrees, shift)}, pieces[1]})),
                     "4");
        }
    }

    void aBandHasMitredCornersAndFlatEnds() {
        for (int degrees = 0; degrees < 360; degrees += 15) {
            const Regions bend =
                thickened(turned({{0, 0}, {3, 0}, {3, 0}, {6, 0}, {6, 4}}, degrees), false, 0.5F);
            QCOMPARE(pointsOf(bend), "6");
            THRONG_VERIFY_NEAR(plainArea(bend), 10 * 0.5, 1e-4);
            const Regions room = thickened(turned(box(0, 0, 6, 4), degrees), true, 0.5F);
            QCOMPARE(pointsOf(room), "4+4");
            THRONG_VERIFY_NEAR(plainArea(room), 6.5 * 4.5 - 5.5 * 3.5, 1e-4);
        }
        QCOMPARE(pointsOf(thickened({{0, 0}, {6, 0}, {2, 0}}, false, 1)), "4");
        QCOMPARE(pointsOf(thickened({{1, 1}, {1, 1}}, false, 1)), "");
    }

    void aScribbledBandCoversItsLineAndLittleElse() {
        for (unsigned seed = 0; seed < 100; ++seed) {
            Dice dice(seed);
            std::vector<glm::vec2> line(2 + dice.below(9));
            for (glm::vec2& point : line) {
                point = seed % 2 == 0 ? glm::vec2{dice.below(6), dice.below(6)} * 2.0F
                                      : glm::vec2{dice.between(0, 10), dice.between(0, 10)};
            }
            const float thickness = seed % 4 < 2 ? 0.4F : 2.0F;
            Regions band;
            QVERIFY2(errorOf([&] { band = thickened(line, true, thickness); }) == "no error",
                     qPrintable(QString::number(seed)));
            QVERIFY(std::none_of(band.begin(), band.end(), flawOf));
            for (int sample = 0; sample < 100; ++sample) {
                const glm::dvec2 point{dice.between(-3, 13), dice.between(-3, 13)};
                QVERIFY(isNearAnEdge({{line}}, point, 2 * thickness) || countCovering(band, point) == 0);
                const std::size_t i = dice.below(line.size());
                const glm::vec2 run = line[(i + 1) % line.size()] - line[i];
                if (glm::length(run) > 0.1F) {
                    const glm::vec2 along = line[i] + run * dice.between(0.02F, 0.98F);
                    const glm::vec2 across = glm::normalize(glm::vec2(-run.y, run.x)) * thickness;
                    QCOMPARE(countCovering(band, along + across * dice.between(-0.49F, 0.49F)), 1);
                }
            }
        }
    }

    void unionsAndDifferencesAgreeWithSampledPoints() {
        for (unsigned seed = 0; seed < 170; ++seed) {
            Dice dice(seed);
            const double degrees = seed % 3 == 0 ? 0 : dice.between(0, 360);
            const glm::dvec2 shift =
                glm::dvec2{dice.between(-1, 1), dice.between(-1, 1)} * (seed % 5 == 0 ? 5000.0 : 50.0);
            Regions solids = shapesOnAGrid(dice, 10, degrees, shift);
            Regions cutters = shapesOnAGrid(dice, 4, degrees, shift);
            if (seed >= 150) { // so many are united by halves, and cut with the holes set aside
                solids = specksOnAGrid(dice, 150, 1, degrees, shift);
                cutters = specksOnAGrid(dice, 50, 0.5F, degrees, shift);
            }
            Regions united;
            Regions cut;
            const QString error = errorOf([&] {
                united = unionOf(solids);
                cut = differenceOf(solids, cutters);
            });
            const QByteArray place = "seed " + QByteArray::number(seed);
            QVERIFY2(error == "no error", place);
            QVERIFY2(std::none_of(united.begin(), united.end(), flawOf), place);
            QVERIFY2(std::none_of(cut.begin(), cut.end(), flawOf), place);
            for (int sample = 0; sample < 300; ++sample) {
                const glm::dvec2 point =
                    turned({{dice.between(-1, 12), dice.between(-1, 12)}}, degrees, shift)[0];
                if (isNearAnEdge(solids, point, 0.03) || isNearAnEdge(cutters, point, 0.03)) {
                    continue;
                }
                const bool solid = countCovering(solids, point) > 0;
                QVERIFY2(countCovering(united, point) == (solid ? 1 : 0), place);
                QVERIFY2(countCovering(cut, point) == (solid && countCovering(cutters, point) == 0 ? 1 : 0),
                         place);
            }
        }
    }
};

THRONG_TEST_SUITE(RegionsTest)
#include "regions_test.moc"
