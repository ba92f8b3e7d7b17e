#include "limit_trials.h"
#include "support/suite.h"

#include <QTest>

using namespace throng::test;

namespace {

std::vector<Limit> allLimits();

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void itWorksAtTheLimitAndIsRefusedBeyond_data() { addRowsFor(allLimits()); }

    void itWorksAtTheLimitAndIsRefusedBeyond() {
        QFETCH(int, index);
        tryLimit(allLimits()[index]);
    }
};

namespace {

QByteArray zero(int /*index*/) {
    return "0";
}

// A saw's teeth, from south to north.
QByteArray toothAt(int index) {
    return "[" + QByteArray::number(2 + index % 2) + "," + QByteArray::number(index * 0.025) + "]";
}

std::vector<Limit> ofScenarios() {
    const auto slope = [](int index) {
        return R"({"from": [0, 0, 1], "to": [1, 0, 1], "polygon": )" + squareAt(index, 64, jsonSquare) + "}";
    };
    const Input teeth = listing(
        arenaWith(
            R"("slopes": [{"from": [0, 0, 1], "to": [1, 0, 1], "polygon": [ITEMS, [0, 1999], [0, 0]]}])"),
        toothAt);
    const Input teethToTheEast = listing(
        arenaWith(
            R"("slopes": [{"from": [0, 0, 1], "to": [1, 0, 1], "polygon": [ITEMS, [1999, 0], [0, 0]]}])"),
        [](int index) -> QByteArray {
            return "[" + QByteArray::number(index * 0.025) + "," + QByteArray::number(2 + index % 2) + "]";
        });
    const auto hill = [](int index) {
        return squareAt(index, 64, R"({"centre": [%1, %2], "name": "%3 %4", "radius": 2, "height": 1})");
    };
    const auto species = [](int index) { return R"({"name": "s)" + QByteArray::number(index) + "\"}"; };
    const auto spawn = [](int) { return QByteArray(R"({"species": "z", "count": 1})"); };
    const Input nested = [](const QString& levels) {
        const int lists = levels.toInt() - 1;
        return scenarioWith(R"("arena": {}, "extra": )" + QByteArray(lists, '[') + QByteArray(lists, ']'));
    };
    const auto withSpawn = [](const QByteArray& members) {
        return filledIn(scenarioWith(R"("arena": {}, "spawns": [{"species": "z", )" + members + "}]"));
    };
    const auto withBox = [](const QByteArray& members) {
        return filledIn(
            scenarioWith(R"("spawns": [{"species": "z", "count": 1}], "arena": {)" + members + "}"));
    };
    return {
        {"slopes", "4096", "4097", listing(arenaWith(R"("slopes": [ITEMS])"), slope), runIt, "4,096 slopes",
         "4,097 slopes; the limit is 4,096"},
        {"slopes' edges", "65534", "65535", teeth, runIt, "1 slope", "65,537 edges; the limit is 65,536"},
        {"slopes' edges, side by side", "65534", "65535", teethToTheEast, runIt, "1 slope",
         "65,537 edges; the limit is 65,536"},
        {"slopes' edges, exported", "65534", "65535", teeth, "export in --target json --ticks 1 -o out",
         "9 files", "65,537 edges; the limit is 65,536"},
        {"hills", "4096", "4097", listing(arenaWith(R"("hills": [ITEMS])"), hill), runIt, "4,096 hills",
         "4,097 hills; the limit is 4,096"},
        {"terrain's columns", "2049", "2050",
         listing(arenaWith(R"("terrain": {"heights": [[ITEMS], [ITEMS]]})"), zero), runIt, "2049 × 2 heights",
         "must have 2 to 2,049 rows"},
        {"species", "256", "257",
         listing(R"({"format": "throng-scenario", "version": 1, "arena": {}, "species": [ITEMS],
                     "spawns": [{"species": "s255", "count": 9}]})",
                 species),
         runIt, "256 species, 9 agents", "257 species; the limit is 256"},
        {"spawns", "10000", "10001",
         listing(scenarioWith(R"("arena": {"max": [200, 200, 9]}, "spawns": [ITEMS])"), spawn), runIt,
         "10,000 agents", "10,001 spawns; the limit is 10,000"},
        {"route", "100000", "100001",
         listing(scenarioWith(
                     R"("arena": {"max": [9, 2600, 9]}, "player": {"position": [1, 1], "route": [ITEMS]})"),
                 toothAt),
         runIt, "2 ticks", "100,001 points; the limit is 100,000"},
        {"largest arena", "20000", "20000.01", withBox(R"("max": [VALUE, VALUE, VALUE])"), runIt,
         "20000 × 20000 m", "must lie 0.1 to 20000 m beyond"},
        {"smallest arena", "0.1", "0.09", withBox(R"("max": [VALUE, VALUE, 1])"), runIt, "0.1 × 0.1 m",
         "must lie 0.1 to 20000 m beyond"},
        {"coordinates", "30000", "30000.01",
         withBox(R"("min": [-VALUE, 29990, 0], "max": [-29990, VALUE, 9])"), runIt, "10 × 10 m",
         "from -30000 to 30000 m"},
        {"reach beyond a wrapping arena", "120", "120.01",
         withBox(R"("edges": "wrap", "obstacles": [{"polygon": [[1, 1], [VALUE, 1], [1, 2]]}])"), runIt,
         "1 obstacle", "too far to wrap"},
        {"velocity", "1000", "1000.1", withSpawn(R"("positions": [[1, 1]], "velocities": [[VALUE, 0]])"),
         runIt, "1 agent", "from -1000 to 1000 m/s"},
        {"a wave's time", "1000000", "1000001", withSpawn(R"("count": 1, "time": VALUE)"), runIt, "0 agents",
         "must be from 0 to 1000000"},
        {"seed", "18446744073709551615", "18446744073709551616",
         filledIn(scenarioWith(R"("arena": {}, "seed": VALUE)")), "run in --json", "18446744073709551615",
         "seed must be from 0 to 18446744073709551615"},
        {"nesting", "64", "65", nested, runIt, "2 ticks", "more than 64 levels deep"}};
}

std::vector<Limit> ofLevels() {
    const Input row = [](const QString& width) {
        return "type octile\nheight 1\nwidth " + width.toUtf8() + "\nmap\n" + QByteArray(width.toInt(), '.');
    };
    const Input rows = [](const QString& width) {
        return "height 5\nwidth " + width.toUtf8() + "\nmap\n" +
               (QByteArray(width.toInt(), '.') + '\n').repeated(5);
    };
    const auto apart = [](int index) { return squareAt(index, 32, wktSquare); };
    const auto inARow = [](int index) {
        return QString(wktSquare).arg(index).arg(0).arg(index + 1).arg(1).toUtf8();
    };
    const Input collections = [](const QString& depth) {
        const int around = depth.toInt() - 1;
        return QByteArray("GEOMETRYCOLLECTION(").repeated(around) + "POLYGON" + squareAt(0, 1, wktSquare) +
               QByteArray(around, ')');
    };
    const Input groups = [](const QString& depth) {
        const int count = depth.toInt() - 1;
        return "<map width='9' height='9' tilewidth='8' tileheight='8'>" +
               QByteArray("<group>").repeated(count) + QByteArray("</group>").repeated(count) + "</map>";
    };
    const Input small = filledIn(row("9"));
    return {{"a level's size", "20000", "20001", row, importIt, "20000 × 1 m", "must be from 0.1 to 20000 m"},
            {"a map's cells", "1000000", "1000001", rows, "import in -o out --cell-size 0.02 --agents 0",
             "20000 × 0.1 m", "width must be a whole number from 1 to 1000000"},
            {"WKT's polygons", "10000", "10001", listing("MULTIPOLYGON(ITEMS)", inARow), importIt,
             "10000 × 1 m with 10,000 m² free", "more than 10,000 polygons"},
            {"WKT's separate areas", "1000", "1001", listing("MULTIPOLYGON(ITEMS)", apart), importIt,
             "with 1,000 m² free", "there must be from 1 to 1,000"},
            {"WKT's nesting", "64", "65", collections, importIt, "1 × 1 m", "nested more than 64 deep"},
            {"Tiled's nesting", "64", "65", groups, importIt, "9 × 9 m", "more than 64 levels deep"},
            {"a picture's width", "16385", "16386",
             [](const QString& width) { return pictureOf(width.toInt(), 32); }, importIt, "2049 × 4 heights",
             "each side must be from 2 to 16,385"},
            {"greatest --height", "20000", "20001", small, "import in -o out --height VALUE", "9 × 1 m",
             "must be from 0.001 to 20000 metres"},
            {"least --height", "0.001", "0.0009", small, "import in -o out --height VALUE", "9 × 1 m",
             "must be from 0.001 to 20000 metres"}};
}

QByteArray studyWith(const QByteArray& members) {
    return R"({"format": "throng-study", "version": 1, "scenario": {"format": "throng-scenario", "version": 1,
               "arena": {}, "species": [{"name": "0"}, {"name": "1"}, {"name": "2"}, {"name": "3"},
                                        {"name": "4"}, {"name": "5"}]}, )" +
           members + "}";
}

std::vector<Limit> ofStudies() {
    const auto path = [](int index) {
        const QByteArrayList keys{"alignment",         "cohesion", "separation",    "wander", "chase",
                                  "follow_scent",      "flee",     "follow_leader", "hunt",   "drag",
                                  "obstacle_avoidance"};
        return '"' + QByteArray::number(index % 6) + '.' + keys[index / 6] + R"(": {"from": 1, "to": 2})";
    };
    return {
        {"varied paths", "64", "65",
         listing(studyWith(R"("ticks": 1, "seeds": 1, "hypercube": 2, "plot": "agents", "vary": {ITEMS})"),
                 path),
         "sweep in -o out --jobs 1", "2 runs", "more than 64 parameters"},
        {"runs", "1000000", "1000001", filledIn(studyWith(R"("seeds": VALUE)")), "check in", "1,000,000 runs",
         "1,000,001 runs, and the limit is 1,000,000"},
        {"numbers", "500000", "500001",
         filledIn(studyWith(R"("seeds": VALUE, "by_species": true, "vary": {"0.drag": [1]})")), "check in",
         "500,000 runs", "of 100 columns, and the limit is 50,000,000 numbers"},
        {"a study's ticks", "1000000000", "1000000001", filledIn(studyWith(R"("ticks": VALUE)")), "check in",
         "1,000,000,000 ticks", "ticks must be from 1 to 1,000,000,000"},
        {"--jobs", "1024", "1025", filledIn(studyWith(R"("ticks": 1)")), "sweep in -o out --jobs VALUE",
         "5 runs", "from 0 to 1024"}};
}

std::vector<Limit> ofRuns() {
    const Input crowd = filledIn(scenarioWith(R"("arena": {}, "spawns": [{"species": "z", "count": 400}])"));
    const char* const largest = "18446744073709551615";
    const char* const tooLarge = "18446744073709551616";
    // 1 MB, and 128 times the 57 bytes that it is packed into.
    const Input packed = [](const QString& bytes) { return recordingThatUnpacksTo(bytes.toLongLong(), 0); };
    return {{"--seed", largest, tooLarge, crowd, "run in --ticks 1 --json --seed VALUE", largest,
             "a whole number from 0"},
            {"--every", largest, tooLarge, crowd, "run in --ticks 1 --metrics out --every VALUE",
             "400 agents", "a whole number from 1"},
            {"tick rate", "1000", "1001", crowd, "run in --ticks 9 --record out --set tick_rate=VALUE",
             "0.009 s simulated", "tick_rate must be from 1 to 1000"},
            {"neighbours", "256", "257", crowd, "run in --ticks 9 --set z.max_neighbours=VALUE", "400 agents",
             "max_neighbours must be from 0 to 256"},
            {"how well a recording packs", "1055872", "1055873", packed, "check in", "a valid recording",
             "the snapshot of tick 0 cannot be unpacked"}};
}

std::vector<Limit> allLimits() {
    return joined({ofScenarios(), ofLevels(), ofStudies(), ofRuns()});
}

} // namespace

THRONG_TEST_SUITE(LimitsTest)
#include "limits_test.moc"
