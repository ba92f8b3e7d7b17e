#include "limit_trials.h"
#include "support/suite.h"

#include <QTest>

using namespace throng::test;

namespace {

std::vector<Limit> allLimits();

} // namespace

class SlowLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void itWorksAtTheLimitAndIsRefusedBeyond_data() { addRowsFor(allLimits()); }

    void itWorksAtTheLimitAndIsRefusedBeyond() {
        QFETCH(int, index);
        tryLimit(allLimits()[index]);
    }
};

namespace {

std::vector<Limit> ofScenarios() {
    const QByteArray inWaves = scenarioWith(R"("arena": {"max": [3000, 3000, 9]},
        "spawns": [{"species": "z", "count": 3000000}, {"species": "z", "count": VALUE, "time": 0.01}])");
    const auto obstacle = [](int index) {
        return R"({"polygon": )" + squareAt(index, 500, jsonSquare) + "}";
    };
    const Input terrain = [](const QString& rows) {
        const QByteArray row = "[" + QByteArray("0,0.25,").repeated(1024) + "0]";
        return listing(arenaWith(R"("terrain": {"heights": [ITEMS]})"),
                       [&](int) { return QByteArray(row); })(rows);
    };
    const Input bytes = [](const QString& size) {
        return scenarioWith(R"("arena": {})").leftJustified(size.toInt(), ' ');
    };
    const Input values = [](const QString& count) {
        constexpr int others = 8;
        return scenarioWith(R"("arena": {}, "extra": [0)" +
                            QByteArray(",0").repeated(count.toInt() - others - 1) + "]");
    };
    return {{"agents, recorded", "1000000", "1000001", filledIn(inWaves),
             "run in --ticks 2 --threads 1 --record out", "4,000,000 agents",
             "4,000,001 agents in all; the limit is 4,000,000", 3072, 120},
            {"wall edges", "250000", "250001", listing(arenaWith(R"("obstacles": [ITEMS])"), obstacle), runIt,
             "1,000,000 wall edges", "1,000,004 wall edges; the limit is 1,000,000", 1024, 60},
            {"terrain", "2049", "2050", terrain, runIt, "2049 × 2049 heights", "must have 2 to 2,049 rows",
             512, 60},
            {"bytes", "268435456", "268435457", bytes, runIt, "2 ticks", "larger than 256 MB", 2048, 60},
            {"values", "40000000", "40000001", values, runIt, "2 ticks", "more than 40,000,000 values", 3072,
             60}};
}

std::vector<Limit> ofLevels() {
    // In rows of 500 lone cells.
    const Input cells = [](const QString& count) {
        const QByteArray free = QByteArray(1000, '.') + '\n';
        return "height 1001\nwidth 1000\nmap\n" +
               (QByteArray("@.").repeated(500) + '\n' + free).repeated(500) +
               QByteArray("@.").repeated(count.toInt() - 250'000).leftJustified(1000, '.');
    };
    const auto onABorder = [](int index) { return QByteArray::number(index * 0.015625, 'f', 6) + " 0"; };
    const auto object = [](int index) {
        return squareAt(index, 500, "<object x='%1' y='%2' width='1' height='1' name='%3 %4'/>");
    };
    const QByteArray map = "<map width='1600' height='1600' tilewidth='1' tileheight='1'>";
    const Input tags = [map](const QString& count) {
        constexpr int others = 6;
        return map + "<layer><data>" + QByteArray("<tile/>").repeated(count.toInt() - others) +
               "</data></layer></map>";
    };
    const Input picture = [](const QString& height) { return pictureOf(16'385, height.toInt()); };
    return {{"a map's wall edges", "250000", "250001", cells, importIt, "1,000,000 wall edges",
             "more than 1,000,000 wall edges", 1024, 60},
            {"WKT's points", "999998", "999999", listing("POLYGON((ITEMS, 0 9, 0 0))", onABorder), importIt,
             "15625 × 9 m", "more than 1,000,000 points", 512, 60},
            {"Tiled's points", "250000", "250001",
             listing(map + "<objectgroup>ITEMS</objectgroup></map>", object), importIt,
             "1,000,000 wall edges", "more than 1,000,000 points", 1024, 60},
            {"Tiled's tags", "5000000", "5000001", tags, importIt, "1600 × 1600 m",
             "more than 5,000,000 tags", 1024, 60},
            {"a picture", "16385", "16386", picture, importIt, "2049 × 2049 heights",
             "each side must be from 2 to 16,385", 512, 60}};
}

std::vector<Limit> ofRuns() {
    const Input empty = filledIn(scenarioWith(R"("arena": {})"));
    const Input crowd =
        filledIn(arenaWith(R"("edges": "wrap")").replace("\"count\": 20", "\"count\": 20000"));
    const Input packed = [](const QString& bytes) {
        return recordingThatUnpacksTo(bytes.toLongLong(), 9'000'000);
    };
    const Input study =
        filledIn(R"({"format": "throng-study", "version": 1, "ticks": 1, "seeds": VALUE, "scenario": )" +
                 scenarioWith(R"("arena": {})") + "}");
    // Each thread has a stack, which the cap counts whether it is used or not.
    return {{"--threads", "1024", "1025", crowd, "run in --ticks 9 --threads VALUE", "on 1,024 threads",
             "from 0 to 1024", 8192, 60},
            {"runs", "1000000", "1000001", study, "sweep in -o out --jobs 1", "1,000,000 runs",
             "the limit is 1,000,000", 1024, 120},
            {"an export's ticks", "1000000", "1000001", empty, "export in --target json -o out --ticks VALUE",
             "after 1,000,000 ticks", "from 0 to 1000000", 1024, 60},
            {"a part of a recording", "1073741824", "1073741825", packed, "check in", "a valid recording",
             "the snapshot of tick 0 cannot be unpacked", 1280, 60}};
}

std::vector<Limit> allLimits() {
    return joined({ofScenarios(), ofLevels(), ofRuns()});
}

} // namespace

THRONG_TEST_SUITE(SlowLimitsTest)
#include "slow_limits_test.moc"
