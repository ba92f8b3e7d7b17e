#include "geometry/free_area.h"
#include "geometry/plain_geometry.h"
#include "geometry/plain_png.h"
#include "lab/scenario_files.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QDir>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace throng;
using namespace throng::test;

namespace {

struct Shape {
    Ring polygon;
    std::vector<Ring> holes;
};

// What a file says, read without the product's code.
struct Truth {
    glm::vec2 min{};
    glm::vec2 max{};
    double freeArea = 0;
    std::function<bool(glm::dvec2)> isFree;
};

Ring pointsIn(const QString& text) {
    Ring ring;
    const QStringList numbers = text.split(QRegularExpression("[ ,]+"), Qt::SkipEmptyParts);
    for (qsizetype i = 0; i + 1 < numbers.size(); i += 2) {
        ring.emplace_back(numbers[i].toFloat(), numbers[i + 1].toFloat());
    }
    return ring;
}

Truth truthOfGrid(const QByteArray& text) {
    const QByteArrayList rows = text.simplified().split(' ').mid(7);
    return {{0, 0},
            {rows[0].size(), rows.size()},
            static_cast<double>(text.count('.')),
            [rows](glm::dvec2 point) {
                return rows[rows.size() - 1 - static_cast<int>(point.y)][static_cast<int>(point.x)] == '.';
            }};
}

// The first ring is the outline, and the others are its holes.
Truth truthOfWkt(const QByteArray& text) {
    Shape area;
    for (const auto& ring : QRegularExpression(R"(\(([^()]+)\))").globalMatch(text)) {
        (area.polygon.empty() ? area.polygon : area.holes.emplace_back()) = pointsIn(ring.captured(1));
    }
    const std::vector areas{area};
    Truth truth{area.polygon[0], area.polygon[0], plainArea(areas),
                [areas](glm::dvec2 point) { return countCovering(areas, point) > 0; }};
    for (const glm::vec2 point : area.polygon) {
        truth.min = glm::min(truth.min, point);
        truth.max = glm::max(truth.max, point);
    }
    return truth;
}

// The walls of these maps are their static bodies. None is turned.
Truth truthOfTiled(const QByteArray& text) {
    glm::vec2 pixels(0);
    float tile = 1;
    std::vector<Shape> walls;
    Ring object;
    glm::vec2 position(0);
    bool isStatic = false;
    for (QXmlStreamReader xml(text); !xml.atEnd(); xml.readNext()) {
        const QXmlStreamAttributes values = xml.attributes();
        const auto pair = [&](const char* x, const char* y) {
            return glm::vec2(values.value(x).toFloat(), values.value(y).toFloat());
        };
        const QString tag = (xml.isEndElement() ? "/" : "") + xml.name().toString();
        if (tag == "map") {
            tile = values.value("tilewidth").toFloat();
            pixels = pair("width", "height") * tile;
        } else if (tag == "object") {
            const glm::vec2 size = pair("width", "height");
            position = pair("x", "y") - glm::vec2(0, values.hasAttribute("gid") ? size.y : 0);
            object = box(0, 0, size.x, size.y);
            isStatic = false;
        } else if (tag == "polygon") {
            object = pointsIn(values.value("points").toString());
        } else if (tag == "property") {
            isStatic = isStatic || values.value("name") == u"static" || values.value("value") == u"static";
        } else if (tag == "/object" && isStatic) {
            for (glm::vec2& point : object) {
                point = glm::vec2(position.x + point.x, pixels.y - position.y - point.y) / tile;
            }
            walls.push_back({object});
        }
    }
    Truth truth{
        {0, 0}, pixels / tile, 0, [walls](glm::dvec2 point) { return countCovering(walls, point) == 0; }};
    for (int y = 0; y < pixels.y; ++y) {
        for (int x = 0; x < pixels.x; ++x) {
            // Off the middle, through which many edges run.
            truth.freeArea +=
                truth.isFree(glm::dvec2(x + 0.501, y + 0.5) / double{tile}) ? 1.0 / tile / tile : 0;
        }
    }
    return truth;
}

void listFiles(const QStringList& names) {
    QTest::addColumn<QString>("path");
    for (const QString& name : names) {
        QTest::newRow(qPrintable(name)) << THRONG_DATA_DIR "/" + name;
    }
}

Scenario importedByTheProgram(const QString& path, const QStringList& flags = {}) {
    const Folder folder;
    const Outcome outcome = folder.throng(QStringList{"import", path, "-o", "level.json"} + flags);
    qInfo("%s", qPrintable(outcome.status == 0 ? outcome.out.trimmed() : outcome.err));
    Warnings warnings;
    return loadScenario(folder.pathOf("level.json"), warnings);
}

// Between the lowest and the highest of the four heights around it.
bool standsOn(const Terrain& terrain, glm::vec3 position) {
    const glm::vec2 squares(terrain.columns - 1, terrain.rows() - 1);
    const glm::vec2 place = (glm::vec2(position) - terrain.min) / (terrain.max - terrain.min) * squares;
    const glm::uvec2 square(glm::clamp(place, glm::vec2(0), squares - 1.0F));
    const auto [lowest, highest] =
        std::minmax({terrain.at(square.x, square.y), terrain.at(square.x + 1, square.y),
                     terrain.at(square.x, square.y + 1), terrain.at(square.x + 1, square.y + 1)});
    return position.z > lowest - 0.001F && position.z < highest + 0.001F;
}

// All of the default crowd finds room, most of it moves, and none of it strays.
void checkThatItRuns(const Scenario& scenario, const std::function<bool(glm::dvec2)>& isFree) {
    World world(scenario);
    run(world, 60);
    QVERIFY(world.agentCount() > 50);
    QCOMPARE(world.agentCount(), scenario.spawns.at(0).count);
    std::size_t moving = 0;
    std::size_t standing = 0;
    for (std::size_t i = 0; i < world.agentCount(); ++i) {
        const Agent agent = world.agent(i);
        QVERIFY(glm::clamp(agent.position, scenario.arena.bounds.min, scenario.arena.bounds.max) ==
                agent.position);
        QVERIFY(isFree(glm::dvec2(agent.position)));
        moving += glm::length(agent.velocity) > 0.01 ? 1 : 0;
        const auto& terrain = scenario.arena.terrain;
        standing += (terrain ? standsOn(*terrain, agent.position) : agent.position.z == 0) ? 1 : 0;
    }
    QVERIFY(moving > world.agentCount() / 2);
    QVERIFY(standing > world.agentCount() * 95 / 100); // some are falling
}

} // namespace

class RealLevelsTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        QFETCH(QString, path);
        if (!QFile::exists(path)) {
            QSKIP(qPrintable(path + " is absent."));
        }
    }

    void aLevelIsTheRightWayRoundWithTheRightFreeAreaAndRuns_data() {
        listFiles({"maps/arena.map", "maps/den312d.map", "maps/Berlin_0_256.map", "wkt/bottleneck.wkt",
                   "wkt/BUW.wkt", "tiled/orthogonal-outside.tmx", "tiled/sticker-knight/sandbox.tmx"});
    }

    void aLevelIsTheRightWayRoundWithTheRightFreeAreaAndRuns() {
        QFETCH(QString, path);
        const auto read = path.endsWith(".map")   ? truthOfGrid
                          : path.endsWith(".wkt") ? truthOfWkt
                                                  : truthOfTiled;
        const Truth truth = read(readFile(path));
        const Scenario scenario = importedByTheProgram(path);
        const Arena& arena = scenario.arena;
        QVERIFY(glm::vec2(arena.bounds.min) == truth.min && glm::vec2(arena.bounds.max) == truth.max);
        THRONG_VERIFY_NEAR(freeAreaOf(arena), truth.freeArea, 0.05);
        Dice dice(1);
        int walls = 0;
        for (int i = 0; i < 10'000; ++i) {
            const glm::dvec2 point{dice.between(truth.min.x, truth.max.x),
                                   dice.between(truth.min.y, truth.max.y)};
            QCOMPARE(countCovering(arena.obstacles, point) == 0, truth.isFree(point));
            walls += truth.isFree(point) ? 0 : 1;
        }
        QVERIFY(walls > 100);
        checkThatItRuns(scenario, truth.isFree);
    }

    void aHeightmapIsTheRightWayRoundAndRuns_data() {
        listFiles({"heightmaps/iceland.png", "heightmaps/mt_fuji_none.png"});
    }

    void aHeightmapIsTheRightWayRoundAndRuns() {
        QFETCH(QString, path);
        const std::vector<std::vector<int>> greys = greysOfPng(readFile(path));
        double darkest = 65'535;
        double brightest = 0;
        for (const std::vector<int>& row : greys) {
            darkest = std::min<double>(darkest, *std::min_element(row.begin(), row.end()));
            brightest = std::max<double>(brightest, *std::max_element(row.begin(), row.end()));
        }
        const Arena arena =
            importedByTheProgram(path, {"--cell-size", "2", "--height", "50", "--keep-spikes"}).arena;
        THRONG_VERIFY_NEAR(freeAreaOf(arena), 4.0 * greys.size() * greys[0].size(), 0.01);
        for (std::size_t row = 0; row < greys.size(); ++row) {
            for (std::size_t column = 0; column < greys[0].size(); ++column) {
                const double expected = (greys[row][column] - darkest) / (brightest - darkest) * 50;
                THRONG_VERIFY_NEAR(arena.terrain->at(column, greys.size() - 1 - row), expected, 0.0051);
            }
        }
        checkThatItRuns(importedByTheProgram(path), [](glm::dvec2) { return true; });
    }
};

THRONG_TEST_SUITE(RealLevelsTest)
#include "real_levels_test.moc"
