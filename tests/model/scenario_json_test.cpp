#include "model/limits.h"
#include "model/parameter.h"
#include "model/scenario_json.h"
#include "model/validation.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QJsonDocument>

using namespace throng;
using namespace throng::test;

namespace {

std::string withHeader(const QString& members) {
    return R"({"format": "throng-scenario", "version": 1, )" + members.toStdString() + "}";
}

Scenario parse(std::string_view text) {
    Warnings warnings;
    return scenarioFromJson(text, warnings);
}

} // namespace

class ScenarioJsonTest : public QObject {
    Q_OBJECT

private slots:
    void aWrittenScenarioReadsBackEqual() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            Scenario scenario = randomScenario(seed);
            scenario.name = "a \"name\"\n\\ </script> é";
            scenario.seed = ~std::uint64_t{seed};
            const float x = scenario.arena.bounds.min.x;
            const float y = scenario.arena.bounds.min.y;
            addObstacle(scenario, box(x, y, x + 9, y + 9),
                        {box(x + 1, y + 1, x + 2, y + 2), box(x + 3, y + 3, x + 4, y + 4)});
            addCrowd(scenario, 100'000, box(0, 0, 0.1F, 1e-5F));
            scenario.spawns.back().time = 1.0F / 3;
            const std::string text = toJson(scenario);
            QVERIFY(parse(text) == scenario);
            QCOMPARE(QJsonDocument::fromJson(text.c_str())["name"].toString().toStdString(), scenario.name);
        }
    }

    void aPresetListsEveryParameterInFewDigits() {
        Preset preset{"Quick", Behaviour()};
        preset.behaviour.maxSpeed = 3.3F;
        const std::string text = toJson(preset);
        Warnings warnings;
        QVERIFY(presetFromJson(text, warnings) == preset);
        QCOMPARE(QJsonDocument::fromJson(text.c_str())["parameters"].toObject().size(),
                 std::ssize(parametersOf(Model::Horde)));
        THRONG_VERIFY_CONTAINS(text.c_str(), "\"max_speed\": 3.3,");
    }

    // Files of a released version must open whole for good.
    void theFirstVersionOfTheFormatOpensWhole() {
        Warnings warnings;
        const Scenario yard =
            scenarioFromJson(readFile(THRONG_GOLDEN_DIR "/yard.json").toStdString(), warnings);
        QVERIFY(warnings.empty());
        QCOMPARE(yard.name, "Yard");
        QCOMPARE(yard.seed, 7U);
        QVERIFY(yard.arena.bounds == (Bounds{{-10, 5, 0}, {70, 65, 10}, Edges::Solid}));
        QVERIFY(yard.arena.obstacles[0] ==
                (Obstacle{0, box(5, 15, 25, 35), {{{9, 19}, {21, 19}, {15, 31}}}, 4}));
        QCOMPARE(yard.species[1].behaviour.maxNeighbours, 5);
        QCOMPARE(yard.species[2].behaviour.bodyContact, false);
        QVERIFY(yard.spawns[2] == (Spawn{.id = 2, .species = 2, .count = 400, .time = 0.5F}));
        QVERIFY(yard.spawns[3].count == 3 && yard.spawns[3].velocities[1] == glm::vec3(1, 0, 2));
    }

    void onlyFormatVersionAndArenaAreRequired() {
        QVERIFY(parse(withHeader(R"("arena": {})")) == Scenario());
    }

    void whatPeopleUsuallyTypeIsUnderstood() {
        const Scenario scenario = parse(withHeader(R"("update_budget": 1e2,
            "arena": {"min": [0, 0, 2], "obstacles": [{"polygon": [[1, 1], [2, 1], [2, 2], [1, 1]]},
                                                     {"id": 0, "polygon": [[5, 5], [6, 5], [6, 6]]}]},
            "species": [{"name": "z", "parameters": {"body_contact": 0}}],
            "spawns": [{"species": "z", "count": 100.0}, {"species": "z", "positions": [[3, 4]]}])"));
        QCOMPARE(scenario.settings.updateBudget, 100);
        QCOMPARE(scenario.arena.obstacles[0].polygon.size(), 3U);
        QCOMPARE(scenario.arena.obstacles[0].id, 1U);
        QCOMPARE(scenario.species[0].behaviour.bodyContact, false);
        QCOMPARE(scenario.spawns[0].count, 100U);
        QVERIFY(scenario.spawns[1].positions[0] == glm::vec3(3, 4, 2));
    }

    void anUnknownKeyGetsTheNearestKnownOne() {
        Warnings warnings;
        scenarioFromJson(
            withHeader(
                R"("sead": 2, "arena": {}, "species": [{"name": "z", "parameters": {"cohesian": 1}}])"),
            warnings);
        QCOMPARE(warnings,
                 (Warnings{R"(unknown key "sead"; did you mean "seed"?)",
                           R"(species[0].parameters: unknown key "cohesian"; did you mean "cohesion"?)"}));
    }

    void badInputNamesThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& members, const char* message) {
            QTest::newRow(message) << members << message;
        };
        const QString species = R"("arena": {}, "species": [{"name": "z"}], )";
        row(R"("name": "x")", R"(the top level needs the key "arena")");
        row(R"("arena": {}, "tick_rate": null)", "tick_rate must be a number, not null");
        row(R"("arena": {"edges": "wrap", "obstacles": [{"polygon": [[0, 0], [121, 1], [2, 0]]}]})",
            "arena.obstacles[0].polygon[1] lies more than the arena's own size outside it");
        row(R"("arena": [])", "arena must be an object, not a list");
        row(R"("arena": {}, "arena": {})", R"(the top level has the key "arena" twice)");
        row("\n\n  \"arena\": {,}", "line 3, column 13: not valid JSON");
        row(R"("arena": {}, "seed": -1)", "seed must be from 0 to");
        row(R"("arena": {}, "tick_rate": 0)", "tick_rate must be from 1 to 1000, not 0");
        row(R"("arena": {}, "seed": NaN)", R"(not valid JSON: unexpected "NaN")");
        row(R"("arena": {}, "seed": nil)", R"(not valid JSON: unexpected "nil")");
        row(R"("arena": {}, "seed": True)", R"(unexpected "True"; write it in lower case)");
        row(R"("arena": {} # flat)", "JSON has no comments");
        row(R"("arena": {}, "tick_rate": 1e999)", "not valid JSON: number overflow");
        row(R"("arena": {"edges": "warp"})",
            R"(arena.edges: unknown kind of edge "warp"; did you mean "wrap"?)");
        row(R"("arena": {"max": [10, 10]})", "arena.max must be [x, y, z]");
        row(R"("arena": {"max": [10, 1e39, 1]})", "arena.max[1] is far too large");
        row(R"("arena": {"max": [20001, 10, 1]})",
            "arena.max must lie 0.1 to 20000 m beyond arena.min in x, not 20001");
        row(R"("arena": {"obstacles": [{"polygon": [[0, 0], [1, 1]]}]})",
            "arena.obstacles[0].polygon needs at least 3 points");
        row(R"("arena": {"obstacles": [{"polygon": [[0, 0], [1, "1"], [2, 0]]}]})",
            R"(arena.obstacles[0].polygon[1][1] must be a number, not the text "1")");
        row(R"("arena": {}, "species": [{"name": "z"}, {"name": "z"}])", R"(species[1].name repeats "z")");
        row(R"("arena": {}, "species": [{"name": "z", "model": "hoard"}])",
            R"(species[0].model: unknown model "hoard")");
        row(R"("arena": {}, "species": [{"name": "z", "parameters": {"radius": -1}}])",
            "species[0].parameters.radius must be from 0.01 to 100, not -1");
        row(species + R"("spawns": [{"species": "y", "count": 1}])",
            R"(spawns[0].species: unknown species "y")");
        row(species + R"("spawns": [{"species": "z"}])", R"(spawns[0] needs the key "count")");
        row(species + R"("spawns": [{"species": "z", "count": 1.5}])",
            "spawns[0].count must be a whole number, not 1.5");
        row(species + R"("spawns": [{"species": "z", "count": 1000000000}])",
            "spawns[0].count must be from 0 to 4000000, not 1000000000");
        row(species + R"("spawns": [{"species": "z", "count": 4000000}, {"species": "z", "count": 1}])",
            "spawns[1].count makes 4,000,001 agents in all; the limit is 4,000,000");
        row(species + R"("spawns": [{"species": "z", "count": 2, "positions": [[1, 1, 0]]}])",
            "spawns[0].count is 2, but positions lists 1");
        row(species + R"("spawns": [{"species": "z", "count": 2, "positions": []}])",
            "spawns[0].count is 2, but positions lists 0");
        row(species + R"("spawns": [{"species": "z", "count": 2, "polygon": []}])",
            "spawns[0].polygon needs at least 3 points");
        row(species + R"("spawns": [{"species": "z", "count": 1, "velocities": [[1, 1, 0]]}])",
            "spawns[0].velocities lists 1, but positions lists 0");
        row(R"("arena": {}, "deep": )" + QString(64, '[') + QString(64, ']'),
            "deep[0] is nested more than 64 levels");
    }

    void badInputNamesThePlaceAndTheCause() {
        QFETCH(QString, members);
        QFETCH(QString, message);
        THRONG_VERIFY_CONTAINS(errorOf([&] { parse(withHeader(members)); }), message);
    }

    void aNewerVersionOrAnotherFormatIsRefusedFirst() {
        THRONG_VERIFY_CONTAINS(
            errorOf([] { parse(R"({"format": "throng-scenario", "version": 2, "arena": 1})"); }),
            "version is 2, from a newer Throng");
        THRONG_VERIFY_CONTAINS(errorOf([] { parse(toJson(Preset())); }),
                               R"(format must be "throng-scenario" here, not "throng-preset")");
    }

    void theLimitsThemselvesAreAccepted() {
        QCOMPARE(errorOf([] {
                     parse(withHeader(R"("arena": {}, "deep": )" + QString(63, '[') + QString(63, ']')));
                 }),
                 "no error");
        Scenario scenario = field(limits::arenaSize, limits::arenaSize);
        addCrowd(scenario, limits::agents);
        addObstacle(scenario, Ring(limits::wallEdges));
        QCOMPARE(errorOf([&] { validate(scenario); }), "no error");
        scenario.arena.obstacles[0].polygon.emplace_back();
        THRONG_VERIFY_CONTAINS(errorOf([&] { validate(scenario); }), "1,000,001 wall edges");
    }

    void aFileCutOffAnywhereSaysSo() {
        const std::string text = readFile(THRONG_GOLDEN_DIR "/yard.json").trimmed().toStdString();
        for (std::size_t length = 1; length < text.size(); ++length) {
            THRONG_VERIFY_CONTAINS(errorOf([&] { parse(text.substr(0, length)); }), "may have been cut off");
        }
        QCOMPARE(errorOf([] { parse(""); }), "the file is empty");
    }
};

THRONG_TEST_SUITE(ScenarioJsonTest)
#include "scenario_json_test.moc"
