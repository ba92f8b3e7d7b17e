#include "capi/trace.h"
#include "exporting/export.h"
#include "exporting/exports.h"
#include "exporting/schemas.h"
#include "model/parameter.h"
#include "support/suite.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QRegularExpression>

#include <set>

using namespace throng;
using namespace throng::test;

namespace {

constexpr const char* python = "/usr/bin/python3";

bool hasValidator() {
    return Folder().run(python, {"-c", "import jsonschema"}).status == 0;
}

// What an independent validator says of each document.
QStringList verdictsOf(const std::string& schema, const QList<QByteArray>& documents) {
    const Folder folder;
    folder.write("schema", schema.c_str());
    QStringList arguments{scriptPath("schema_verdicts.py"), "schema"};
    for (const QByteArray& document : documents) {
        arguments << QString::number(arguments.size());
        folder.write(arguments.back(), document);
    }
    const Outcome outcome = folder.run(python, arguments);
    return (outcome.out + outcome.err).trimmed().split('\n');
}

QList<QByteArray> shippedFiles(const QString& folder) {
    QList<QByteArray> files;
    for (QDirIterator file(THRONG_GOLDEN_DIR "/../../presets/" + folder, {"*.json"}); file.hasNext();) {
        files << readFile(file.next());
    }
    return files;
}

QByteArray presetWith(Model model, std::string_view key, const std::string& value) {
    return (R"({"format": "throng-preset", "version": 1, "model": ")" + std::string(nameOf(model)) +
            R"(", "parameters": {")" + std::string(key) + "\": " + value + "}}")
        .c_str();
}

template <class Read>
bool readsCleanly(const Read& read, const QByteArray& text) {
    Warnings warnings;
    return errorOf([&] { read(text.toStdString(), warnings); }) == "no error" && warnings.empty();
}

Trace traceIn(const Folder& folder) {
    return traceFromJson(folder.read("out/conformance.json").toStdString());
}

} // namespace

class ExportJsonTest : public QObject {
    Q_OBJECT

private slots:
    void theFilesGiveBackTheScenarioAndItsSpecies() {
        const Folder folder;
        const Outcome outcome = exportTo(
            folder, yard(), "json", {"--ticks", "33", "--seed", "5", "--set", "zombie.wander=2", "--json"});
        THRONG_VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.err, "");
        Scenario expected = yard();
        expected.seed = 5;
        expected.species[0].behaviour.wander = 2;
        Warnings warnings;
        QVERIFY(scenarioFromJson(folder.read("out/scenario.json").toStdString(), warnings) == expected);
        QVERIFY(presetFromJson(folder.read("out/presets/zombie.json").toStdString(), warnings) ==
                (Preset{"zombie", expected.species[0].behaviour}));
        QCOMPARE(outcome.json()["hash"].toString(), hashAfter(expected, 33));
        QCOMPARE(traceIn(folder).hashes.at(33), hashAfter(expected, 33).toULongLong(nullptr, 16));
        THRONG_VERIFY_CONTAINS(folder.read("out/README.md"), hashAfter(expected, 33));
        THRONG_VERIFY_CONTAINS(folder.read("out/licences/throng.txt"), "Permission is hereby granted");
        QCOMPARE(outcome.json()["files"].toArray().size(), std::ssize(readFiles(folder.pathOf("out"))));
    }

    void theSameScenarioGivesTheSameBytesOnAnyThreads() {
        const Folder folder;
        exportForGame(yard(), {.target = "json", .folder = folder.pathOf("one"), .ticks = 20, .threads = 1});
        exportForGame(yard(), {.target = "json", .folder = folder.pathOf("five"), .ticks = 20, .threads = 5});
        QCOMPARE(readFiles(folder.pathOf("one")), readFiles(folder.pathOf("five")));
    }

    void theTraceDoesAllThatAGameDoes() {
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, yard(), "json"), 0);
        const Trace trace = traceIn(folder);
        std::set<std::size_t> kinds;
        for (const auto& [tick, commands] : trace.commands) {
            QVERIFY(tick >= 40);
            for (const Command& command : commands) {
                kinds.insert(command.index());
            }
        }
        for (const Command& command :
             {Command(SetParameter{}), Command(SetSetting{}), Command(SetTarget{}), Command(PutObstacle{}),
              Command(RemoveObstacle{}), Command(DrivePlayer{}), Command(MovePlayer{}), Command(Shoot{}),
              Command(SpawnAgents{}), Command(RemoveAgents{}), Command(MoveAgent{}),
              Command(FreezeAgent{})}) {
            QVERIFY2(kinds.contains(command.index()), qPrintable(QString::number(command.index())));
        }
        Trace idle = trace;
        idle.commands.clear();
        QVERIFY(!checkTrace(toJson(yard()), idle).conforms);
    }

    void anyScenarioCanBeExportedAndPassesItsCheck() {
        std::vector<Scenario> scenarios{Scenario(), field(0.1F, 0.1F), yard()};
        addObstacle(scenarios.back(), box(-1, -1, 21, 16)); // no room for anyone
        for (const Model model : allModels) {
            scenarios.push_back(yard());
            scenarios.back().species[0].behaviour = Behaviour(model);
        }
        for (unsigned seed = 0; seed < 8; ++seed) {
            scenarios.push_back(randomScenario(seed));
        }
        const Folder folder;
        for (const Scenario& scenario : scenarios) {
            QCOMPARE(errorOf([&] {
                         exportForGame(scenario, {"json", folder.pathOf("out"), {}, 0, 1});
                     }),
                     "no error");
            const ExportCheck check = checkExport(folder.pathOf("out"));
            QVERIFY2(check.passed, check.message.c_str());
        }
    }

    void changingOneWeightFailsTheCheck() {
        for (const char* file : {"scenario.json", "presets/zombie.json"}) {
            const Folder folder;
            THRONG_VERIFY_STATUS(exportTo(folder, yard(), "json"), 0);
            THRONG_VERIFY_STATUS(folder.throng({"check", "out"}), 0);
            changeOneWeight(folder, QString("out/") + file);
            THRONG_VERIFY_STATUS(folder.throng({"check", "out"}), 1);
        }
    }

    void aCheckOfABrokenExportNamesTheFile() {
        for (const char* file :
             {"throng-export.json", "conformance.json", "scenario.json", "presets/zombie.json"}) {
            const Folder folder;
            THRONG_VERIFY_STATUS(exportTo(folder, yard(), "json"), 0);
            folder.write(QString("out/") + file, "{");
            const Outcome outcome = folder.throng({"check", "out"});
            QCOMPARE(outcome.status, 2);
            THRONG_VERIFY_CONTAINS(outcome.err, file);
        }
        THRONG_VERIFY_CONTAINS(Folder().throng({"check", "."}).err, "holds no export");
    }

    void namesStayTextInEveryFileAndPath() {
        for (const ExportTarget& target : exportTargets()) {
            if (target.key == "web") { // its own suite has the toolchain, and a browser
                continue;
            }
            const Folder folder;
            const std::string out = folder.pathOf("deep/down/out");
            const auto result = exportForGame(hostileYard(), {std::string(target.key), out, {}, 0});
            const Files files = readFiles(folder.pathOf("."));
            QCOMPARE(files.size(), result->files.size());
            QStringList presets;
            std::set<QString> folded; // as Windows and macOS see them
            for (const auto& [path, bytes] : files) {
                QVERIFY2(folded.insert(QString(path.c_str()).toLower()).second, path.c_str());
                QVERIFY2(path.starts_with("deep/down/out/"), path.c_str());
                if (QString(path.c_str()).contains("presets/", Qt::CaseInsensitive)) {
                    presets << std::filesystem::path(path).stem().c_str();
                }
                if (!path.ends_with(".json") && !path.ends_with(".glb")) {
                    QVERIFY2(bytes.find("</script>") == std::string::npos, path.c_str());
                    QVERIFY2(bytes.find("\n# end\n") == std::string::npos, path.c_str());
                }
            }
            QCOMPARE(presets, (QStringList{"a-b-c-script-script-window-hacked-1-script-x-y-z", "species-2",
                                           "species", "the-nul", "up-2", "up"}));
            const QString title = QString::fromStdString(readBytes(out + "/README.md")).section('\n', 0, 0);
            THRONG_VERIFY_CONTAINS(title, "@HASH@");
            QVERIFY2(!title.contains(QRegularExpression("[<>`*[\\\\]")), qPrintable(title));
            QVERIFY(checkExport(out).passed);
        }
    }

    void theSchemasAcceptEveryShippedAndSavedFile() {
        if (!hasValidator()) {
            QSKIP("python3-jsonschema is not installed");
        }
        QList<QByteArray> scenarios = shippedFiles("scenarios");
        QList<QByteArray> presets = shippedFiles("behaviours");
        QCOMPARE(scenarios.size(), std::ssize(builtInScenarioKeys()));
        QCOMPARE(presets.size(), std::ssize(builtInBehaviours()));
        for (const BuiltInScenario& shipped : builtInScenarios()) {
            scenarios << toJson(shipped.scenario).c_str();
        }
        for (unsigned seed = 0; seed < 5; ++seed) {
            scenarios << toJson(randomScenario(seed)).c_str();
        }
        scenarios << toJson(hostileYard()).c_str()
                  << R"({"format": "throng-scenario", "version": 1, "arena": {}})";
        for (const Model model : allModels) {
            presets << toJson(Preset{"", Behaviour(model)}).c_str();
        }
        QCOMPARE(verdictsOf(scenarioSchema(), scenarios), QStringList(scenarios.size(), "valid"));
        QCOMPARE(verdictsOf(presetSchema(), presets), QStringList(presets.size(), "valid"));
    }

    void theSchemaAndTheReaderAgreeOnEveryParametersRange() {
        if (!hasValidator()) {
            QSKIP("python3-jsonschema is not installed");
        }
        QList<QByteArray> presets;
        for (const Model model : allModels) {
            for (const Parameter& parameter : parametersOf(model)) {
                const auto [min, max] = parameter.allowed;
                for (const std::string& value :
                     {toJson(parameter, min), toJson(parameter, max), std::to_string(min - 0.01),
                      std::to_string(max + 1), std::to_string(min + 0.5), std::string("\"high\"")}) {
                    presets << presetWith(model, parameter.key, value);
                }
            }
            presets << presetWith(model, "chase", "1") << presetWith(model, "target_turn", "1");
        }
        const QStringList verdicts = verdictsOf(presetSchema(), presets);
        QCOMPARE(verdicts.size(), presets.size());
        for (qsizetype i = 0; i < presets.size(); ++i) {
            QVERIFY2((verdicts[i] == "valid") == readsCleanly(presetFromJson, presets[i]), presets[i]);
        }
    }

    void theScenarioSchemaRefusesWhatTheReaderComplainsOf() {
        if (!hasValidator()) {
            QSKIP("python3-jsonschema is not installed");
        }
        const QByteArray good = R"({"format": "throng-scenario", "version": 1, "seed": 3, "update_budget": 5,
            "arena": {"max": [9, 9, 9], "edges": "wrap",
                      "obstacles": [{"id": 4, "polygon": [[1, 1], [2, 1], [2, 2]], "holes": [], "height": 2}],
                      "slopes": [{"polygon": [[3, 3], [4, 3], [4, 4]], "from": [3, 3, 0], "to": [4, 3, 1]}],
                      "hills": [{"centre": [5, 5], "radius": 1, "height": 1}],
                      "terrain": {"heights": [[0, 0.5], [0.25, 0]]}},
            "species": [{"name": "a", "parameters": {"cohesion": 1}}, {"name": "b", "model": "fish"}],
            "spawns": [{"species": "a", "count": 7, "time": 6, "start": "cleared"},
                       {"species": "b", "positions": [[8, 8]]}],
            "relations": [{"species": "a", "flees": "b"}], "player": {"position": [7, 7], "speed": 2},
            "target": [6, 6, 6]})";
        const std::pair<const char*, const char*> faults[] = {
            {"throng-scenario", "throng-preset"},
            {R"("version": 1)", R"("version": 2)"},
            {R"("seed": 3)", R"("seed": -3)"},
            {R"("update_budget": 5)", R"("update_budget": 5.5)"},
            {"update_budget", "update_budgte"},
            {"[9, 9, 9]", "[9, 9]"},
            {"wrap", "round"},
            {", [2, 2]]", "]"},
            {"[2, 1]", "[2, 1e9]"},
            {R"("height": 2)", R"("height": 0)"},
            {R"("from": [3, 3, 0], )", ""},
            {R"("radius": 1)", R"("radius": 0)"},
            {"0.25", "-0.25"},
            {R"("name": "b")", R"("name": "")"},
            {"cohesion", "target_turn"},
            {"fish", "bird"},
            {R"("count": 7, )", ""},
            {R"("time": 6)", R"("time": -6)"},
            {"cleared", "later"},
            {"[[8, 8]]", R"([[8, 8]], "polygon": [[1, 1], [2, 1], [2, 2]])"},
            {R"("flees": "b")", R"("flees": "b", "hunts": "b")"},
            {R"("position": [7, 7], )", ""},
            {R"("speed": 2)", R"("speed": -2)"},
            {"[6, 6, 6]", "6"}};
        QList<QByteArray> documents{good};
        for (const auto& [before, after] : faults) {
            documents << QByteArray(good).replace(before, after);
        }
        const QStringList verdicts = verdictsOf(scenarioSchema(), documents);
        QCOMPARE(verdicts.size(), documents.size());
        for (qsizetype i = 0; i < documents.size(); ++i) {
            QVERIFY2(verdicts[i].startsWith(i == 0 ? "valid" : "invalid"), documents[i]);
            QVERIFY2(readsCleanly(scenarioFromJson, documents[i]) == (i == 0), documents[i]);
        }
    }
};

THRONG_TEST_SUITE(ExportJsonTest)
#include "export_json_test.moc"
