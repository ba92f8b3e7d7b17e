#include "lab/metrics.h"
#include "model/parameter.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QJsonArray>

#include <pty.h>
#include <unistd.h>

#include <csignal>

using namespace throng;
using namespace throng::test;

namespace {

Scenario smallScene() {
    Scenario scenario = field(20, 15);
    addObstacle(scenario, box(8, 4, 10, 11));
    addCrowd(scenario, 50);
    return scenario;
}

QByteArray bytesOf(const Scenario& scenario) {
    return QByteArray::fromStdString(toJson(scenario));
}

QList<QByteArray> linesOf(const QByteArray& text) {
    return text.trimmed().split('\n');
}

struct SceneFolder : Folder {
    SceneFolder() { write("scene.json", bytesOf(smallScene())); }
};

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void runReportsTheHashOfTheScenarioAsChanged() {
        Scenario scenario = smallScene();
        scenario.seed = 10;
        scenario.settings.updateBudget = 20;
        scenario.species[0].behaviour.cohesion = 0.5F;
        World world(scenario);
        run(world, 45);
        for (const char* simd : {"scalar", "sse4", "avx2"}) {
            const Outcome outcome = SceneFolder().throng({"run", "--set", "update_budget=20", "scene.json",
                                                          "--ticks", "45", "--seed", "010", "--set",
                                                          "zombie.cohesion=0.5", "--threads", "7", "--json"},
                                                         simd);
            QCOMPARE(outcome.status, 0);
            QCOMPARE(outcome.err, "");
            const QJsonObject result = outcome.json();
            QCOMPARE(result["ticks"].toInt(), 45);
            QCOMPARE(result["agents"].toInt(), 50);
            QCOMPARE(result["hash"].toString().toULongLong(nullptr, 16), world.hash());
            QVERIFY(result["seconds"].toDouble() > 0);
            QVERIFY(result["simd"].toString() == simd ||
                    result["simd"].toString() == nameOf(widestInstructionSet()).data());
            QCOMPARE(result["species"]["zombie"]["steered"].toInt(), 20);
        }
    }

    void theTablesGiveBackTheWorldsNumbers() {
        const SceneFolder folder;
        QCOMPARE(folder
                     .throng({"run", "scene.json", "--ticks", "25", "--every", "10", "--trajectories",
                              "t.csv", "--metrics", "m.csv"})
                     .status,
                 0);
        QList<QByteArray> trajectories = linesOf(folder.read("t.csv"));
        QList<QByteArray> metrics = linesOf(folder.read("m.csv"));
        QCOMPARE(trajectories.takeFirst(), "tick,time,id,species,x,y,z,vx,vy,vz");
        QCOMPARE(metrics.takeFirst(),
                 "tick,time,agents,steered,neighbours_mean,neighbours_max,density_mean,density_max,"
                 "speed_mean,polarisation,milling,nearest_mean,clusters,largest_cluster,stuck,at_player");
        QCOMPARE(trajectories.size(), 3 * 50);
        QCOMPARE(metrics.size(), 3);

        World world(smallScene());
        for (int tick = 0; tick <= 20; tick += 10, run(world, 10)) {
            for (const Agent& agent : world.agentsById()) {
                const QList<QByteArray> row = trajectories.takeFirst().split(',');
                QVERIFY(row[0].toInt() == tick && row[1].toDouble() == tick / 60.0 &&
                        row[2].toUInt() == agent.id && row[3] == "zombie");
                QVERIFY(glm::vec3(row[4].toFloat(), row[5].toFloat(), row[6].toFloat()) == agent.position);
                QVERIFY(glm::vec3(row[7].toFloat(), row[8].toFloat(), row[9].toFloat()) == agent.velocity);
            }
            QList<QByteArray> row = metrics.takeFirst().split(',').mid(2);
            for (const MetricColumn& column : metricColumns()) {
                const double written = row.takeFirst().toDouble();
                THRONG_VERIFY_NEAR(written, measure(world).all.*column.value, 1e-6);
            }
        }
    }

    void aBuiltInScenarioRunsByName() {
        const Outcome outcome = Folder().throng({"run", "old-town", "--ticks", "2"});
        QCOMPARE(outcome.status, 0);
        THRONG_VERIFY_CONTAINS(outcome.out, "neighbours_mean");
    }

    void checkTakesScenariosAndPresetsAndWarnsOnStandardError() {
        const Folder folder;
        folder.write("preset.json",
                     R"({"format": "throng-preset", "version": 1, "parameters": {"cohesian": 1}})");
        const Outcome preset = folder.throng({"check", "preset.json"});
        QCOMPARE(preset.status, 0);
        QCOMPARE(preset.err,
                 "warning: preset.json: parameters: unknown key \"cohesian\"; did you mean \"cohesion\"?\n");

        Scenario scenario = smallScene();
        addCrowd(scenario, 9, box(8.5, 5, 9.5, 6));
        folder.write("scene.json", bytesOf(scenario));
        const Outcome scene = folder.throng({"check", "scene.json"});
        QCOMPARE(scene.status, 0);
        THRONG_VERIFY_CONTAINS(scene.out, "50 agents\nIts species: \"zombie\" (horde)");
        THRONG_VERIFY_CONTAINS(scene.err, "scene.json: spawns[1]: placed 0 of 9");
    }

    void checkSumsUpTheGround() {
        const Folder folder;
        folder.write("a.json", R"({"format": "throng-scenario", "version": 1, "arena": {
            "obstacles": [{"polygon": [[1, 1], [5, 1], [5, 6]]}],
            "slopes": [{"polygon": [[9, 1], [15, 1], [15, 4]], "from": [9, 1, 0], "to": [15, 1, 2]}],
            "hills": [{"centre": [20, 10], "radius": 4, "height": 1}, {"centre": [9, 9], "radius": 4, "height": 1}],
            "terrain": {"heights": [[0, 1, 0], [2, 3.5, 0]]}}})");
        THRONG_VERIFY_CONTAINS(
            folder.throng({"check", "a.json"}).out,
            "60 × 40 m with 2,390 m² free, 1 obstacle with 3 wall edges, 1 slope, 2 hills, "
            "terrain of 3 × 2 heights up to 3.5 m");
    }

    void importSaysWhatBecameWallsAndWhatItLeftOut() {
        const Folder folder;
        folder.write("a.tmx",
                     "<map width='9' height='9' tilewidth='8' tileheight='8'><objectgroup name='A'>"
                     "<object type='Rock' width='8' height='8'/><object type='Pond' width='8' height='16'/>"
                     "</objectgroup></map>");
        const Outcome outcome = folder.throng({"import", "--layer", "A", "--class", "Rock", "a.tmx", "-o",
                                               "a.json", "--cell-size", "2", "--agents", "10.0"});
        QCOMPARE(outcome.err, "warning: a.tmx: left out: 1 shape of class \"Pond\" in the layer \"A\"\n");
        QCOMPARE(outcome.out,
                 "walls: 1 shape of class \"Rock\" in the layer \"A\"\n"
                 "a.json: 18 × 18 m with 320 m² free, 1 obstacle with 4 wall edges, 1 species, 10 agents\n");
        QCOMPARE(folder.throng({"run", "a.json", "--ticks", "5"}).status, 0);
    }

    void parametersListsTheWholeTable() {
        const QString text = Folder().throng({"parameters"}).out;
        const QJsonObject json = Folder().throng({"parameters", "horde", "--json"}).json();
        QJsonArray rows = json["models"]["horde"].toArray();
        for (const Parameter& parameter : parametersOf(Model::Horde)) {
            THRONG_VERIFY_CONTAINS(text, std::string(parameter.help).c_str());
            const QJsonObject row = rows.takeAt(0).toObject();
            QCOMPARE(row["key"].toString(), parameter.key.data());
            QCOMPARE(row["default"].toVariant().toDouble(), parameter.initial);
            QCOMPARE(row["max"].toDouble(), parameter.allowed.max);
        }
        THRONG_VERIFY_CONTAINS(text, "update_budget");
    }

    void badInputExitsWithTwoAndHarmsNoFile_data() {
        QTest::addColumn<QByteArray>("bad"); // the text of bad.json
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        const QByteArray good = bytesOf(smallScene());
        const auto badFile = [&](const char* name, const QByteArray& text, const char* message) {
            QTest::newRow(name) << text << "run bad.json --metrics old.csv" << message;
        };
        const auto badUse = [&](const char* arguments, const char* message) {
            QTest::newRow(arguments) << good << arguments << message;
        };
        const auto changed = [&](const char* from, const char* to) {
            return QByteArray(good).replace(from, to);
        };
        badFile("cut off", good.left(good.indexOf("seed")),
                "bad.json: line 5, column 4: the file ends too soon");
        badFile("wrong type", changed("\"count\": 50", "\"count\": true"),
                "bad.json: spawns[0].count must be a number");
        badFile("out of range", changed("\"drag\": 1.5", "\"drag\": -2"),
                "bad.json: species[0].parameters.drag must be from 0");
        badFile("newer version", changed("\"version\": 1", "\"version\": 99"),
                "bad.json: version is 99, from a newer Throng");
        badFile("a billion", changed("\"count\": 50", "\"count\": 1000000000"),
                "bad.json: spawns[0].count must be from 0 to 4000000");
        badFile("crossing", changed("[10, 4], [10, 11]", "[10, 11], [10, 4]"),
                "bad.json: arena.obstacles[0].polygon crosses itself");
        badUse("run absent.json", "absent.json: cannot be read");
        badUse("run bad.json --ticks 999999999 --trajectories old.csv --metrics no/m.csv",
               "no/m.csv: cannot be written: its folder does not exist");
        badUse("run bad.json --trajectories old.csv --metrics /dev/full", "/dev/full: cannot be written");
        badUse("run bad.json --metrics .", ".: cannot be written");
        badUse("run bad.json --metrics ./bad.json", "it is also the scenario");
        badUse("run bad.json --metrics old.csv --trajectories old.csv",
               "it is also the file for the trajectories");
        badUse("run bad.json --set zombie.drag=x", "--set zombie.drag=x: drag must be a number");
        badUse("run bad.json --ticks -1", "--ticks: must be a whole number");
        badUse("run bad.json --every 0", "--every: must be a whole number from 1");
        badUse("run bad.json --colour", "--colour");
        badUse("import bad.json -o old.csv", "bad.json: it is a scenario already");
        badUse("import bad.json -o bad.json", "it is also the map");
        badUse("import bad.json -o old.csv --agents 1000000000",
               "--agents: must be a whole number from 0 to 4000000");
        badUse("import bad.json -o old.csv --cell-size nan", "--cell-size: must be from");
        badUse("parameters hoard", "did you mean \"horde\"?");
        badUse("chek bad.json", "did you mean \"check\"?");
        badUse("list", "throng --help");
        badUse("run", "error: SCENARIO is required");
        badUse("run zzz", "built in are bait-ball, ");
        badUse("run bad.json --ticks 18446744073709551616", "--ticks: must be a whole number");
        badUse("run old-twn", "did you mean \"old-town\"?");
    }

    void badInputExitsWithTwoAndHarmsNoFile() {
        QFETCH(QByteArray, bad);
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        const Folder folder;
        folder.write("bad.json", bad);
        folder.write("old.csv", "precious");
        const Outcome outcome = folder.throng(arguments.split(' '));
        THRONG_VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        QCOMPARE(folder.files(), (QStringList{"bad.json", "old.csv"}));
        QCOMPARE(folder.read("bad.json"), bad);
        QCOMPARE(folder.read("old.csv"), "precious");
    }

    void helpIsACommandToo() {
        const Folder folder;
        THRONG_VERIFY_CONTAINS(folder.throng({"help"}).out, "Run a scenario with no display");
        const Outcome outcome = folder.throng({"help", "sweep"});
        QCOMPARE(outcome.status, 0);
        THRONG_VERIFY_CONTAINS(outcome.out, "vicsek-noise");
    }

    void aTargetGoesByItsTitleToo() {
        const Outcome outcome = SceneFolder().throng(
            {"export", "scene.json", "--target", "C#", "--ticks", "1", "-o", "game", "--json"});
        QCOMPARE(outcome.json()["target"].toString(), "csharp");
    }

    void anUnknownInstructionSetIsRefused() {
        THRONG_VERIFY_CONTAINS(SceneFolder().throng({"run", "scene.json"}, "avx3").err,
                               "THRONG_SIMD: unknown instruction set");
    }

    void aStoppedRunLeavesTheFilesAsTheyWere() {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            const SceneFolder folder;
            folder.write("m.csv", "precious");
            QProcess process;
            process.setChildProcessModifier([signal] { std::signal(signal, SIG_DFL); });
            folder.start(process, {"run", "scene.json", "--ticks", "999999999", "--every", "1000",
                                   "--metrics", "m.csv"});
            QTRY_COMPARE_WITH_TIMEOUT(folder.files().size(), 3, 60'000);
            kill(static_cast<pid_t>(process.processId()), signal);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.exitCode(), 128 + signal);
            QCOMPARE(folder.files(), (QStringList{"m.csv", "scene.json"}));
            QCOMPARE(folder.read("m.csv"), "precious");
        }
    }

    void aTableOnStandardOutputIsAppendedAndAClosedPipeLeavesNoFile() {
        const SceneFolder folder;
        folder.write("log", "precious\n");
        const QString script =
            "cd \"$1\" && \"$0\" run scene.json --ticks 1 --metrics /dev/stdout >>log && "
            "\"$0\" run scene.json --trajectories /dev/stdout --metrics m.csv 2>>log | true";
        QCOMPARE(QProcess::execute("sh", {"-c", script, THRONG_PROGRAM, folder.pathOf(".").c_str()}), 0);
        QVERIFY(folder.read("log").startsWith("precious\ntick,time"));
        THRONG_VERIFY_CONTAINS(folder.read("log"), "At the end");
        THRONG_VERIFY_CONTAINS(folder.read("log"), "/dev/stdout: cannot be written");
        QCOMPARE(folder.files(), (QStringList{"log", "scene.json"}));
    }

    void aTerminalGetsAProgressBar() {
        int screen = -1;
        int terminal = -1;
        QCOMPARE(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
        const SceneFolder folder;
        QProcess process;
        process.setChildProcessModifier([terminal] { dup2(terminal, STDERR_FILENO); });
        folder.start(process, {"run", "scene.json", "--ticks", "50", "--record", "a.throng", "--json"});
        QVERIFY(process.waitForFinished());
        QVERIFY(Outcome{.out = process.readAllStandardOutput()}.json().contains("hash"));
        folder.start(process, {"replay", "a.throng", "--verify", "--from", "9", "--to", "9"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 0);
        close(terminal);
        QByteArray shown(4096, '\0');
        QVERIFY(read(screen, shown.data(), shown.size()) > 0);
        close(screen);
        THRONG_VERIFY_CONTAINS(shown.constData(), "2%  tick 1 of 50");
    }
};

THRONG_TEST_SUITE(CommandLineTest)
#include "command_line_test.moc"
