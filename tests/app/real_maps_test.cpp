#include "lab/execution.h"
#include "lab/scenario_files.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QDir>

using namespace throng;
using namespace throng::test;

namespace {

// The map as its file gives it, to check against without any of our geometry.
class RawMap {
public:
    explicit RawMap(const QString& path) {
        for (const QByteArray& line : readFile(path).split('\n').mid(4)) {
            if (!line.trimmed().isEmpty()) {
                rows_.push_back(line.trimmed().toStdString());
            }
        }
    }

    std::size_t count(bool free) const {
        std::size_t cells = 0;
        for (const std::string& row : rows_) {
            cells += std::count_if(row.begin(), row.end(), [&](char cell) { return (cell == '.') == free; });
        }
        return cells;
    }

    // Beyond the map counts as blocked.
    bool overlapsBlocked(double x, double y, double radius) const {
        for (int north = static_cast<int>(std::floor(y - radius)); north <= y + radius; ++north) {
            for (int east = static_cast<int>(std::floor(x - radius)); east <= x + radius; ++east) {
                const double dx = x - std::clamp<double>(x, east, east + 1);
                const double dy = y - std::clamp<double>(y, north, north + 1);
                if (dx * dx + dy * dy < radius * radius &&
                    !isFree(east, static_cast<int>(rows_.size()) - 1 - north)) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    bool isFree(int column, int row) const {
        return row >= 0 && row < std::ssize(rows_) && column >= 0 && column < std::ssize(rows_[row]) &&
               rows_[row][column] == '.';
    }

    std::vector<std::string> rows_;
};

} // namespace

class RealMapsTest : public QObject {
    Q_OBJECT

private slots:
    void aMinuteOfAHordeStaysOutOfTheWalls_data() {
        QTest::addColumn<QString>("path");
        const QFileInfoList maps = QDir(THRONG_DATA_DIR "/maps").entryInfoList({"*.map"});
        if (maps.isEmpty()) {
            QSKIP("The Moving AI maps are not in " THRONG_DATA_DIR "/maps.");
        }
        for (const QFileInfo& map : maps) {
            QTest::newRow(qPrintable(map.baseName())) << map.absoluteFilePath();
        }
    }

    void aMinuteOfAHordeStaysOutOfTheWalls() {
        QFETCH(QString, path);
        const RawMap map(path);
        const std::size_t count = std::min<std::size_t>(map.count(true), 10'000);
        const Folder folder;
        const Outcome outcome =
            folder.throng({"import", path, "-o", "level.json", "--agents", QString::number(count)});
        QCOMPARE(outcome.err, "");
        QCOMPARE(outcome.status, 0);
        Warnings warnings;
        World world(loadScenario(folder.pathOf("level.json"), warnings), makeExecution());
        qInfo("%zu blocked cells became %s", map.count(false), qPrintable(outcome.out.trimmed()));
        THRONG_VERIFY_BELOW(world.scenario().arena.obstacles.size(), map.count(false) / 20);

        for (int tick = 0; tick <= 3600; ++tick, world.step()) {
            QCOMPARE(world.agentCount(), count);
            for (std::size_t i = 0; i < count; ++i) {
                const Agent agent = world.agent(i);
                const glm::vec3 sum =
                    agent.position + agent.velocity + agent.heading + glm::vec3(agent.wish, 0);
                if (!std::isfinite(sum.x + sum.y + sum.z) ||
                    map.overlapsBlocked(agent.position.x, agent.position.y, 0.25)) {
                    QFAIL(qPrintable(QString("agent %1 at tick %2").arg(agent.id).arg(tick)));
                }
            }
        }
    }
};

THRONG_TEST_SUITE(RealMapsTest)
#include "real_maps_test.moc"
