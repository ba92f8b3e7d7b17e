#include "geometry/import/level.h"
#include "geometry/polygon_check.h"
#include "support/checks.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

namespace {

Scenario imported(const QString& text, const ImportOptions& options = {}) {
    return importLevel(readLevel(text.toStdString(), "small.map", {}), options).scenario;
}

constexpr const char* smallMap = "type octile\nheight 3\nwidth 4\nmap\n@T..\n.GS.\n...W\n";

} // namespace

class MovingAiTest : public QObject {
    Q_OBJECT

private slots:
    void theTopRowIsNorthAndCellsAreMerged() {
        const Scenario scenario = imported(smallMap, {.cellSize = 2, .height = 5, .agents = 7});
        QVERIFY(scenario.arena.bounds == (Bounds{{0, 0, 0}, {8, 6, 10}, Edges::Solid}));
        QCOMPARE(scenario.arena.obstacles.size(), 2U);
        QVERIFY(scenario.arena.obstacles[1] == (Obstacle{1, {{4, 4}, {4, 6}, {0, 6}, {0, 4}}, {}, 5}));
        QCOMPARE(scenario.species.at(0).name, "zombie");
        QCOMPARE(World(scenario).agentCount(), 7U);
    }

    void randomMapsGiveValidOutlinesOfExactlyTheSolidCells() {
        std::size_t holes = 0;
        for (unsigned seed = 0; seed < 150; ++seed) {
            Dice dice(seed);
            const int width = static_cast<int>(1 + dice.below(14));
            const int height = static_cast<int>(1 + dice.below(14));
            const float solidShare = dice.between(0.3F, 0.9F);
            QStringList rows(height);
            for (QString& row : rows) {
                while (row.size() < width) {
                    row += dice.between(0, 1) < solidShare ? '@' : '.';
                }
            }
            const Scenario scenario = imported(
                QString("type octile\nheight %1\nwidth %2\nmap\n").arg(height).arg(width) + rows.join('\n'));
            QCOMPARE(errorOf([&] { checkPolygons(scenario); }), "no error");
            for (int row = 0; row < height; ++row) {
                for (int column = 0; column < width; ++column) {
                    QCOMPARE(distanceToWalls(scenario.arena, {column + 0.5, height - row - 0.5}) < 0,
                             rows[row][column] == '@');
                }
            }
            for (const Obstacle& obstacle : scenario.arena.obstacles) {
                holes += obstacle.holes.size();
            }
        }
        QVERIFY(holes > 100);
    }

    void usualVariantsReadAsTheCleanMap() {
        for (const QString& variant :
             {QString(smallMap).replace("\n", "\r\n"), QString(smallMap).replace("\n", "\r"),
              QString(smallMap).replace("\n", " \n\n"), QString(smallMap).trimmed(),
              QString("WIDTH\t4\nHeight  3.0\nMap\n@T..\n.GS.\n...W\n")}) {
            QVERIFY2(imported(variant) == imported(smallMap), qPrintable(variant));
        }
    }

    void anUnknownCellIsAWallWithAWarning() {
        const Level level = readLevel(QString(smallMap).replace('W', '#').toStdString(), "small.map", {});
        QVERIFY(importLevel(level, {}).scenario == imported(smallMap));
        THRONG_VERIFY_CONTAINS(level.notes.at(0).c_str(), "line 7, column 4: \"#\" is no known cell");
    }

    void aBadMapNamesTheLineAndTheCause() {
        const auto errorWith = [](const char* part, const char* replacement) {
            return errorOf([&] { imported(QString(smallMap).replace(part, replacement)); });
        };
        THRONG_VERIFY_CONTAINS(errorWith("...W\n", ""), "line 6: the file ends after 2 of 3 rows");
        THRONG_VERIFY_CONTAINS(errorWith(".GS.", ".GS"), "line 6: the row has 3 cells, but the width is 4");
        THRONG_VERIFY_CONTAINS(errorWith("height 3", "height 2"),
                               "line 7: there are more rows than the height");
        THRONG_VERIFY_CONTAINS(errorWith("height 3", "height 4000000000"),
                               "line 2: height must be a whole number");
        THRONG_VERIFY_CONTAINS(errorWith("width 4\n", ""), "line 3: the header gives no width");
        THRONG_VERIFY_CONTAINS(errorWith("type octile", "version 1"), "line 1: a Moving AI map starts with");
        THRONG_VERIFY_CONTAINS(errorOf([] { imported(smallMap, {.cellSize = 6000}); }),
                               "the map is 24000 by 18000 m");
    }
};

THRONG_TEST_SUITE(MovingAiTest)
#include "moving_ai_test.moc"
