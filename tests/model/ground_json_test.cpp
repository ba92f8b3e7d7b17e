#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/suite.h"
#include "support/uneven.h"

using namespace throng;
using namespace throng::test;

namespace {

Arena arenaWith(const QString& members) {
    Warnings warnings;
    const QString text = R"({"format": "throng-scenario", "version": 1, "arena": {)" + members + "}}";
    return scenarioFromJson(text.toStdString(), warnings).arena;
}

} // namespace

class GroundJsonTest : public QObject {
    Q_OBJECT

private slots:
    void writtenGroundReadsBackEqual() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            Scenario scenario = randomUnevenScenario(seed);
            scenario.arena.slopes[0].name = "a \"ramp\"\n é";
            Warnings warnings;
            QVERIFY(scenarioFromJson(toJson(scenario), warnings) == scenario && warnings.empty());
        }
    }

    void aTerrainHasNorthAtTheTopAndCoversTheArena() {
        const Arena arena = arenaWith(R"("terrain": {"heights": [[1, 2], [3, 4]]})");
        QCOMPARE(referenceHeight(arena, {0, 40}), 1.0);
        QCOMPARE(referenceHeight(arena, {60, 0}), 4.0);
    }

    void badGroundNamesThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& members, const char* message) {
            QTest::newRow(message) << members << message;
        };
        const QString slope = R"("slopes": [{"polygon": [[0, 0], [4, 0], [4, 4]], )";
        row(slope + R"("from": [0, 0, 0]}])", R"(arena.slopes[0] needs the key "to")");
        row(slope + R"("from": [0, 0], "to": [4, 0, 1]}])", "arena.slopes[0].from must be [x, y, z]");
        row(slope + R"("from": [0, 0, 0], "to": [0, 0, 1]}])", "arena.slopes[0].to lies straight above");
        row(R"("hills": [{"centre": [0, 0], "radius": 0, "height": 1}])", "arena.hills[0].radius must be");
        row(R"("hills": [{"centre": [0, 0], "radius": 1, "height": -1}])", "arena.hills[0].height must be");
        row(R"("terrain": {"heights": [[1, 2], [3]]})", "arena.terrain.heights[1] has 1 heights");
        row(R"("terrain": {"heights": [[1, 2]]})", "arena.terrain.heights must have 2 to 2,049");
        row(R"("terrain": {"heights": [[1, -2], [3, 4]]})", "arena.terrain.heights[0][1]");
    }

    void badGroundNamesThePlaceAndTheCause() {
        QFETCH(QString, members);
        QFETCH(QString, message);
        THRONG_VERIFY_CONTAINS(errorOf([&] { arenaWith(members); }), message);
    }
};

THRONG_TEST_SUITE(GroundJsonTest)
#include "ground_json_test.moc"
