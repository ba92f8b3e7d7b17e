#include "../lab/recording/live_run.h"

#include "lab/recording/replay.h"
#include "model/population.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include <QElapsedTimer>
#include <QThread>

#include <sys/resource.h>

#include <csignal>

using namespace throng;
using namespace throng::test;

namespace {

struct YardFolder : Folder {
    explicit YardFolder(const Scenario& scenario = smallYard()) {
        write("yard.json", QByteArray::fromStdString(toJson(scenario)));
    }

    Outcome operator()(const QString& line, const QString& simd = {}) const {
        return throng(line.split(' '), simd);
    }

    QList<QList<QByteArray>> rows(const QString& name, char separator = ',') const {
        QList<QList<QByteArray>> fields;
        for (const QByteArray& line : read(name).trimmed().split('\n')) {
            fields << line.split(separator);
        }
        return fields;
    }
};

QByteArray rowsWithin(const QByteArray& table, TickRange range) {
    QByteArray kept;
    for (const QByteArray& line : table.trimmed().split('\n')) {
        kept += kept.isEmpty() || range.holds(line.split(',')[0].toULongLong()) ? line + "\n" : QByteArray();
    }
    return kept;
}

} // namespace

class ReplayCommandTest : public QObject {
    Q_OBJECT

private slots:
    void replayWritesTheBytesThatRunWrote() {
        Scenario scenario = smallYard();
        scenario.species[0].name = "=a, \"b\"";
        scenario.settings.tickRate = 59.94F;
        const YardFolder throng(scenario);
        const Outcome ran =
            throng("run yard.json --ticks 700 --every 7 --trajectories t.csv --metrics m.csv --pedpy p.txt "
                   "--record a.throng --threads 1 --json");
        QCOMPARE(ran.status, 0);
        QCOMPARE(ran.json()["hash"], throng("run yard.json --ticks 700 --json").json()["hash"]);
        const Outcome replayed =
            throng("replay a.throng --verify --every 7 --trajectories t2.csv --metrics m2.csv "
                   "--pedpy p2.txt --threads 3 --json",
                   "scalar");
        QCOMPARE(replayed.err, "");
        QCOMPARE(replayed.status, 0);
        for (const char* key : {"ticks", "agents", "hash", "metrics"}) {
            QCOMPARE(replayed.json()[key], ran.json()[key]);
        }
        QVERIFY(replayed.json()["verified"].toBool() && replayed.json()["seconds"].toDouble() > 0);
        QCOMPARE(throng.read("t2.csv"), throng.read("t.csv"));
        QCOMPARE(throng.read("m2.csv"), throng.read("m.csv"));
        QCOMPARE(throng.read("p2.txt"), throng.read("p.txt"));

        const Outcome part =
            throng("replay a.throng --from 290 --to 620 --every 7 --trajectories t3.csv --json");
        QCOMPARE(part.json()["hash"], throng("run yard.json --ticks 620 --json").json()["hash"]);
        QCOMPARE(throng.read("t3.csv"), rowsWithin(throng.read("t.csv"), {290, 620}));
        THRONG_VERIFY_CONTAINS(throng("replay a.throng --from 1 --to 6 --every 7 --metrics m3.csv").err,
                               "no tick from 1 to 6 is a multiple of 7");
    }

    void pedPyTextHasTheRateTheUnitAndConsecutiveFrames() {
        const YardFolder throng;
        QCOMPARE(throng("run yard.json --ticks 12 --every 4 --pedpy p.txt --trajectories t.csv").status, 0);
        QVERIFY(throng.read("p.txt").startsWith("# framerate: 15\n# id frame x/m y/m\n"));
        const auto table = throng.rows("t.csv").mid(1);
        const auto text = throng.rows("p.txt", ' ').mid(2);
        QCOMPARE(text.size(), 4 * 30);
        for (qsizetype row = 0; row < text.size(); ++row) {
            QCOMPARE(text[row], (QList<QByteArray>{table[row][2], QByteArray::number(row / 30), table[row][4],
                                                   table[row][5]}));
        }
    }

    void anotherRevisionGivesItsStoredFramesAndSaysSo() {
        const YardFolder throng;
        QCOMPARE(
            throng(
                "run yard.json --ticks 60 --every 12 --trajectories t.csv --metrics m.csv --record a.throng")
                .status,
            0);
        THRONG_VERIFY_CONTAINS(throng("replay a.throng --stored --every 4 --trajectories asked.csv").err,
                               "rounded to 0.01 m");
        // Another revision's states mean nothing to this one.
        runSql(throng.pathOf("a.throng"),
               "UPDATE recording SET model_revision = 1; UPDATE ticks SET fingerprint = '0';"
               "UPDATE snapshots SET data = (SELECT data FROM frames)");
        const Outcome outcome =
            throng("replay a.throng --every 4 --trajectories t2.csv --metrics m2.csv --json");
        QCOMPARE(outcome.status, 0);
        THRONG_VERIFY_CONTAINS(
            outcome.err, "Only the stored frames and samples were used. It comes from model revision 1");
        THRONG_VERIFY_CONTAINS(outcome.err,
                               "Stored frames come every 6 ticks, with positions rounded to 0.01 m");
        QVERIFY(!outcome.json()["exact"].toBool(true) && outcome.json()["agents"] == 35);
        QCOMPARE(throng.read("m2.csv"), throng.read("m.csv"));
        QCOMPARE(throng.read("asked.csv"), throng.read("t2.csv"));
        const auto exact = throng.rows("t.csv");
        const auto stored = throng.rows("t2.csv");
        QCOMPARE(stored.size(), exact.size());
        for (qsizetype row = 1; row < exact.size(); ++row) {
            QCOMPARE(stored[row].mid(0, 4), exact[row].mid(0, 4));
            for (int column = 4; column < 10; ++column) {
                THRONG_VERIFY_NEAR(stored[row][column].toDouble(), exact[row][column].toDouble(), 0.00501);
            }
        }
        for (const char* line : {"replay a.throng --verify", "replay a.throng --from 5 --record b.throng"}) {
            QCOMPARE(throng(line).status, 2);
            THRONG_VERIFY_CONTAINS(throng(line).err, "cannot be simulated again");
        }
        QCOMPARE(throng("check a.throng").status, 0);
    }

    void aChangedCommandFailsVerificationAndNamesTheTick() {
        const YardFolder throng;
        LiveRun run(smallYard(), throng.pathOf("a.throng"));
        run.play(33, 1);
        run.apply({SetParameter{0, "cohesion", 0.625}});
        run.play(30, 2);
        run.finish();
        THRONG_VERIFY_CONTAINS(throng("replay a.throng --verify", "sse4").out,
                               "Verified: every tick from 0 to 63");
        THRONG_VERIFY_CONTAINS(throng("check a.throng").out, "a.throng: a valid recording: ticks 0 to 63");
        runSql(throng.pathOf("a.throng"),
               "UPDATE commands SET json = replace(json, '0.625}', '0.75}') WHERE tick = 33");
        const Outcome outcome = throng("replay a.throng --verify --json --trajectories t.csv");
        QCOMPARE(outcome.status, 1);
        THRONG_VERIFY_CONTAINS(outcome.err, "a.throng: the replay differs at tick 33");
        QCOMPARE(outcome.json()["first_difference"].toInt(), 33);
        QVERIFY(!throng.files().contains("t.csv"));
        QCOMPARE(throng("check a.throng").status, 2);
        // A bad path shows before any simulating.
        THRONG_VERIFY_CONTAINS(throng("replay a.throng --verify --metrics absent/m.csv").err,
                               "its folder does not exist");
    }

    void aBranchTakesItsChangeAtItsTickAndLeavesTheParent() {
        const YardFolder throng;
        const Outcome parent = throng("run yard.json --ticks 100 --record a.throng --json");
        const QByteArray original = throng.read("a.throng");
        QCOMPARE(throng("replay a.throng --from 41 --record same.throng --json").json()["hash"],
                 parent.json()["hash"]);
        const Outcome branch =
            throng("replay a.throng --from 41 --to 150 --set zombie.cohesion=0.9 --set player.speed=1 "
                   "--record b.throng --metrics m.csv --json");
        QCOMPARE(branch.err, "");
        World world(smallYard());
        run(world, 41);
        Player slower = *world.scenario().player;
        slower.speed = 1;
        world.apply({SetPlayer{slower}, SetParameter{0, "cohesion", 0.9}});
        run(world, 109);
        QCOMPARE(branch.json()["hash"].toString().toULongLong(nullptr, 16), world.hash());
        QCOMPARE(throng("replay b.throng --verify --from 41 --metrics m2.csv --json").json()["hash"],
                 branch.json()["hash"]);
        QCOMPARE(throng.read("m2.csv"), throng.read("m.csv"));
        QCOMPARE(throng.read("a.throng"), original);

        const Outcome undone = throng("replay b.throng --from 20 --to 100 --set zombie.cohesion=0.15 "
                                      "--set player.speed=4 --json");
        QCOMPARE(undone.json()["hash"], parent.json()["hash"]);
    }

    void badRequestsAreRefusedAndLoseNothing() {
        const YardFolder throng;
        throng("run yard.json --ticks 50 --record a.throng");
        throng.write("old.throng", "precious");
        const QByteArray recording = throng.read("a.throng");
        const QStringList files = throng.files();
        for (const auto& [line, expected] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"run yard.json --record ./yard.json", "it is also the scenario"},
                 {"run yard.json --record old.throng --metrics old.throng",
                  "it is also the file to record to"},
                 {"run yard.json --record old.throng --set zombie.cohesian=1", "did you mean"},
                 {"run yard.json --record old.throng --metrics absent/m.csv", "its folder does not exist"},
                 {"run yard.json --record absent/a.throng", "its folder does not exist"},
                 {"run yard.json --record /dev/stdout", "must be an ordinary file"},
                 {"run a.throng", "try throng replay"},
                 {"export a.throng --target json -o game", "try throng replay"},
                 {"replay yard.json", "yard.json: this is not a Throng recording"},
                 {"replay a.throng --trajectories a.throng", "it is also the recording"},
                 {"replay a.throng --from 5 --record a.throng", "it is also the recording"},
                 {"replay a.throng --from 51", "--from 51: the recording runs from tick 0 to 50"},
                 {"replay a.throng --to 51", "--to 51: the recording runs from tick 0 to 50"},
                 {"replay a.throng --from 9 --to 8", "--to 8 comes before --from 9"},
                 {"replay a.throng --set tick_rate=30 --record old.throng", "cannot change the tick rate"},
                 {"check old.throng", "old.throng: this is not a Throng recording"}}) {
            const Outcome outcome = throng(line);
            THRONG_VERIFY_CONTAINS(outcome.err, expected);
            QCOMPARE(outcome.status, 2);
            QCOMPARE(throng.files(), files);
            QVERIFY(throng.read("old.throng") == "precious" && throng.read("a.throng") == recording);
        }
    }

    void ctrlCEndsARecordingCleanly() {
        const YardFolder throng;
        QProcess process;
        process.setChildProcessModifier([] { std::signal(SIGINT, SIG_DFL); });
        throng.start(process, {"run", "yard.json", "--ticks", "999999999", "--record", "a.throng"});
        QTRY_VERIFY_WITH_TIMEOUT(throng.files().contains("a.throng"), 60'000);
        for (int echo = 0; echo < 3; ++echo) { // timeout(1) sends it more than once
            kill(static_cast<pid_t>(process.processId()), SIGINT);
            QThread::usleep(200);
        }
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 128 + SIGINT);
        const Recording recording(throng.pathOf("a.throng"));
        QVERIFY(recording.isFinished());
        QString said = process.readAllStandardError();
        THRONG_VERIFY_CONTAINS(
            said.remove(','),
            QString("Stopped at tick %1. a.throng holds the run so far").arg(recording.range().last));
        QCOMPARE(throng("replay a.throng --verify").status, 0);
    }

    // The rows that a run has printed show how far it had come at least.
    void aKilledRecorderLosesTwoSecondsAtMost() {
        Dice dice(1);
        for (const auto& [agents, every] :
             {std::pair(2, "500"), std::pair(300, "50"), std::pair(40'000, "1")}) {
            Scenario scenario = field(300, 300);
            addCrowd(scenario, agents);
            const YardFolder throng(scenario);
            QProcess process;
            throng.start(process, {"run", "yard.json", "--ticks", "999999999", "--threads", "1", "--every",
                                   every, "--pedpy", "/dev/stdout", "--record", "a.throng"});
            const std::uint64_t ticksPerRow = QByteArray(every).toULongLong();
            std::uint64_t reached = 0;
            const auto readFor = [&](qint64 milliseconds) {
                QElapsedTimer clock;
                for (clock.start(); clock.elapsed() < milliseconds; process.waitForReadyRead(10)) {
                    if (const auto lines = process.readAllStandardOutput().right(200).split('\n');
                        lines.size() > 2) {
                        reached = lines[lines.size() - 2].split(' ')[1].toULongLong() * ticksPerRow;
                    }
                }
            };
            while (reached == 0 && process.state() != QProcess::NotRunning) {
                readFor(100 + static_cast<qint64>(dice.below(900)));
            }
            const std::uint64_t promised = reached;
            readFor(2000);
            process.kill();
            QVERIFY(process.waitForFinished());

            QCOMPARE(throng.files(), (QStringList{"a.throng", "yard.json"}));
            const Recording recording(throng.pathOf("a.throng"));
            QVERIFY(promised > 0 && recording.range().last >= promised);
            const Outcome outcome =
                throng("replay a.throng --verify --from " + QString::number(recording.range().last));
            QCOMPARE(outcome.status, 0);
            THRONG_VERIFY_CONTAINS(outcome.err, "its recorder was interrupted");
        }
    }

    void aRunGoesOnWhenItsRecordingRunsOutOfRoom() {
        const YardFolder throng;
        QProcess process;
        process.setChildProcessModifier([] {
            constexpr rlimit limit{150'000, 150'000};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        throng.start(process, {"run", "yard.json", "--ticks", "5000", "--every", "500", "--metrics", "m.csv",
                               "--record", "a.throng", "--json"});
        QVERIFY(process.waitForFinished(200'000));
        const Outcome outcome{process.exitCode(), process.readAllStandardOutput(),
                              process.readAllStandardError()};
        QCOMPARE(outcome.status, 2);
        THRONG_VERIFY_CONTAINS(outcome.err,
                               "a.throng: cannot be written: File too large. The recording has stopped");
        QCOMPARE(outcome.json()["hash"], throng("run yard.json --ticks 5000 --json").json()["hash"]);
        QCOMPARE(throng.rows("m.csv").size(), 12);
        QCOMPARE(throng("replay a.throng --verify").status, 0);
    }
};

THRONG_TEST_SUITE(ReplayCommandTest)
#include "replay_command_test.moc"
