#include "live_run.h"

#include "lab/execution.h"
#include "lab/recording/archive.h"
#include "lab/recording/batches.h"
#include "lab/recording/inheritance.h"
#include "lab/recording/range_export.h"
#include "lab/recording/replay.h"
#include "model/population.h"
#include "model/scenario_json.h"
#include "sim/command_json.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

namespace {

World worldAt(const Recording& recording, std::uint64_t tick) {
    Replay replay(recording);
    replay.seek(tick);
    return replay.takeWorld();
}

struct Branch {
    Branch(const Recording& parent, std::uint64_t tick, const Destination& destination = RewindMemory{})
        : world(worldAt(parent, tick)), recorder(parent, world, destination), inheritance(parent, tick) {}

    void apply(const std::vector<Command>& commands) {
        world.apply(commands);
        recorder.applied(world, commands);
        inheritance.overrule(commands);
    }

    void runTo(std::uint64_t tick) {
        while (world.tick() < tick) {
            world.step();
            recorder.stepped(world);
            inheritance.applyDue(world, [&](const auto& batch) { recorder.applied(world, batch); });
        }
        recorder.flush();
    }

    World world;
    Recorder recorder;
    Inheritance inheritance;
};

// Edits at the ticks 20 and 50, and a player who is driven from 60.
struct EditedFile : Folder {
    EditedFile() {
        LiveRun run(smallYard(), path);
        run.step(20);
        run.apply({SetParameter{0, "cohesion", 0.5}});
        run.step(30);
        run.apply({SetParameter{0, "alignment", 1.25}, SetSetting{"update_budget", 20}});
        run.step(10);
        run.apply({DrivePlayer{glm::vec2(1, 0)}});
        run.step(40);
    }

    QString verdict() const {
        return errorOf([this] { verify(Recording(path)); });
    }

    const std::string path = pathOf("a.throng");
};

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void afterSeekingToAnyTickEveryLaterHashIsTheOriginals() {
        for (unsigned seed = 1; seed <= 16; ++seed) {
            LiveRun run(randomLiveScenario(seed), RewindMemory{});
            run.play(120, seed);
            Execution execution = makeExecution(seed % 2 == 0 ? 3 : 1);
            execution.widest = allInstructionSets[seed % allInstructionSets.size()];
            const Recording recording = run.finish();
            Replay replay(recording, execution);
            Dice dice(seed);
            for (const std::uint64_t start :
                 {dice.below(121), std::size_t{80}, dice.below(121), std::size_t{120}}) {
                QVERIFY(replay.seek(dice.below(121)));
                QVERIFY(replay.seek(start));
                std::uint64_t tick = start;
                do {
                    QCOMPARE(replay.world().tick(), tick);
                    QCOMPARE(replay.world().hash(), run.seen[tick++].hash);
                } while (replay.step());
                QCOMPARE(tick, 121U);
                QCOMPARE(toJson(replay.world().scenario()), toJson(run.world.scenario()));
            }
            QCOMPARE(verify(recording, {}, execution)->hash(), run.world.hash());
        }
    }

    void aCrowdThatThreadsShareVerifiesOnAnyNumberOfThem() {
        Scenario scenario = field(80, 80);
        addCrowd(scenario, 5003);
        LiveRun run(scenario, RewindMemory{});
        run.step(4);
        QCOMPARE(verify(run.finish(), {}, makeExecution(3))->hash(), run.world.hash());
    }

    void everyKindOfCommandSurvivesSnapshotsAndBranches() {
        LiveRun run(smallYard(), RewindMemory{}, {.ticksPerFrame = 2, .ticksPerSnapshot = 3});
        std::set<std::size_t> kinds;
        std::vector<Metrics> metrics;
        for (const Command& command : commandOfEachKind()) {
            kinds.insert(command.index());
            run.apply({command});
            for (int tick = 0; tick < 5; ++tick) {
                metrics.push_back(measure(run.world).all);
                run.step();
            }
        }
        QCOMPARE(kinds.size(), std::variant_size_v<Command>);
        const Recording recording = run.finish();
        QCOMPARE(verify(recording)->hash(), run.world.hash());
        for (std::uint64_t tick = 0; tick < run.world.tick(); tick += 3) {
            Branch branch(recording, tick);
            QCOMPARE(branch.world.hash(), run.seen[tick].hash);
            QVERIFY(measure(branch.world).all == metrics[tick]);
            branch.runTo(run.world.tick());
            QCOMPARE(branch.world.hash(), run.world.hash());
        }
    }

    void aBranchWithNoChangeEqualsItsParent() {
        for (unsigned seed = 1; seed <= 16; ++seed) {
            const Folder folder;
            LiveRun run(randomLiveScenario(seed), RewindMemory{});
            run.play(100, seed);
            const Recording parent = run.finish();
            const std::uint64_t start = seed == 1   ? 0
                                        : seed == 2 ? 40
                                        : seed == 3 ? 100
                                                    : Dice(seed).below(100);
            Branch branch(parent, start,
                          seed % 2 == 0 ? Destination(folder.pathOf("b.throng")) : RewindMemory{});
            for (std::uint64_t tick = start; tick <= 100; tick += tick < start + 3 ? 1 : 17) {
                branch.runTo(tick);
                QCOMPARE(branch.world.hash(), run.seen[tick].hash);
            }
            branch.runTo(100);
            QCOMPARE(branch.inheritance.leftOut(), 0U);
            const Recording recording = branch.recorder.recording();
            QCOMPARE(recording.range(), parent.range());
            QCOMPARE(recording.frameTicks(), parent.frameTicks());
            for (std::uint64_t tick = 0; tick <= 100; ++tick) {
                QCOMPARE(recording.fingerprintAt(tick), parent.fingerprintAt(tick));
            }
            QCOMPARE(verify(recording)->hash(), run.world.hash());
        }
    }

    void aBranchOfAFileInheritsAllThatItHadThenAndNoMore() {
        const Folder folder;
        LiveRun run(smallYard(), folder.pathOf("a.throng"));
        const auto drive = [&](int ticks) {
            for (int tick = 0; tick < ticks; ++tick) {
                run.step();
                run.apply({DrivePlayer{glm::vec2(tick % 3 - 1, 1 - tick % 2)}});
            }
            run.recorder.flush();
        };
        drive(200);
        Branch branch(run.recorder.recording(), 7);
        World alone = worldAt(run.recorder.recording(), 200);
        drive(20);
        branch.runTo(200);
        QCOMPARE(branch.world.hash(), run.seen[200].hash);
        branch.runTo(220);
        test::run(alone, 20);
        QCOMPARE(branch.world.hash(), alone.hash());
    }

    void aLongStoredExportHasEveryFrameAndSampleOnce() {
        const Folder folder;
        World world(smallYard());
        Recorder recorder(world, folder.pathOf("a.throng"), {.ticksPerFrame = 1});
        QByteArrayList ticks;
        while (world.tick() < 600) {
            world.step();
            recorder.stepped(world);
            recorder.sampled({world.tick(), measureForPlots(world)});
            ticks << QByteArray::number(qulonglong{world.tick()});
        }
        recorder.finish();
        const TableFiles files{.trajectories = folder.pathOf("t.csv"), .metrics = folder.pathOf("m.csv")};
        exportRange(recorder.recording(), {{.first = 1}, files, true});
        for (const char* table : {"t.csv", "m.csv"}) {
            QByteArrayList written;
            for (const QByteArray& row : folder.read(table).trimmed().split('\n').mid(1)) {
                if (table[0] == 'm' || row.split(',')[2] == "0") {
                    written << row.left(row.indexOf(','));
                }
            }
            QCOMPARE(written, ticks);
        }
    }

    void aBranchKeepsItsOwnChangeAndInheritsTheRest() {
        const EditedFile file;
        const QByteArray original = file.read("a.throng");
        const Recording parent(file.path);
        Branch branch(parent, 10, file.pathOf("b.throng"));
        branch.apply({SetParameter{0, "alignment", 3}});
        branch.runTo(120);

        World expected(smallYard());
        run(expected, 10);
        expected.apply({SetParameter{0, "alignment", 3}});
        run(expected, 10);
        expected.apply({SetParameter{0, "cohesion", 0.5}});
        run(expected, 30);
        expected.apply({SetSetting{"update_budget", 20}});
        run(expected, 10);
        expected.apply({DrivePlayer{glm::vec2(1, 0)}});
        run(expected, 60);
        QCOMPARE(branch.world.hash(), expected.hash());
        QCOMPARE(branch.inheritance.leftOut(), 1U);
        QCOMPARE(file.read("a.throng"), original);
        THRONG_VERIFY_CONTAINS(errorOf([&] { const Branch onItself(parent, 5, file.path); }),
                               "also the recording to branch from");
        THRONG_VERIFY_CONTAINS(
            errorOf([&] { const Recorder stranger(parent, World(field(9, 9)), RewindMemory{}); }),
            "a branch must start from its exact state at tick 0");

        std::filesystem::remove(file.path);
        const Recording alone(file.pathOf("b.throng"));
        QCOMPARE(alone.range(), (TickRange{0, 120}));
        QCOMPARE(verify(alone)->hash(), expected.hash());
        QCOMPARE(textsOf(alone.marks())[0], "10: Branched from a.throng");
    }

    void commandsThatNoLongerApplyAreLeftOut() {
        const EditedFile file;
        Branch withoutPlayer(Recording(file.path), 30);
        withoutPlayer.apply({SetPlayer{}});
        withoutPlayer.runTo(100);
        QCOMPARE(withoutPlayer.inheritance.leftOut(), 1U);
        QCOMPARE(withoutPlayer.world.scenario().settings.updateBudget, 20);

        Branch driven(Recording(file.path), 30);
        driven.apply({DrivePlayer{glm::vec2(0, 0)}});
        driven.runTo(100);
        QCOMPARE(driven.world.player()->velocity, glm::vec3(0));
    }

    void inheritedCommandsFollowSpeciesThatAreRenumbered() {
        const auto withNewFirstSpecies = [](const World& world) {
            return SetSpecies{{{{"newcomer", Behaviour()}, std::nullopt}, {world.scenario().species[0], 0}}};
        };
        const EditedFile file;
        Branch branch(Recording(file.path), 10);
        branch.apply({withNewFirstSpecies(branch.world)});
        branch.runTo(30);
        QCOMPARE(branch.world.scenario().species[0].behaviour, Behaviour());
        QCOMPARE(branch.world.scenario().species[1].behaviour.cohesion, 0.5F);

        LiveRun run(smallYard(), RewindMemory{});
        run.step(10);
        run.apply({withNewFirstSpecies(run.world)});
        run.apply({SetParameter{0, "cohesion", 1}, SetParameter{1, "cohesion", 1}});
        Branch other(run.finish(), 5);
        other.apply({SetParameter{0, "cohesion", 2}});
        other.runTo(12);
        QCOMPARE(other.world.scenario().species[0].behaviour.cohesion, 1.0F);
        QCOMPARE(other.world.scenario().species[1].behaviour.cohesion, 2.0F);
    }

    void aBranchInMemoryTakesAsMuchOfThePastAsFits() {
        LiveRun run(smallYard(), RewindMemory{}, {1, 40});
        run.step(1500);
        Branch branch(run.finish(), 1490, RewindMemory{300'000});
        branch.runTo(1500);
        const Recording recording = branch.recorder.recording();
        THRONG_VERIFY_BELOW(recording.bytes(), 300'000U);
        QVERIFY(recording.range().first > 0 && recording.range().first < 1400);
        QCOMPARE(verify(recording)->hash(), run.world.hash());
    }

    void verificationNamesTheTickOfWhateverWasChanged_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a command") << "UPDATE commands SET json = replace(json, '1.25', '1.5')"
                                   << "differs at tick 50: a command has been changed";
        QTest::newRow("a command's tick") << "UPDATE commands SET tick = 19 WHERE tick = 20"
                                          << "differs at tick 19";
        QTest::newRow("no command") << "DELETE FROM commands WHERE tick = 60"
                                    << "differs at tick 60: the state";
        QTest::newRow("a fingerprint") << "UPDATE ticks SET fingerprint = '0' WHERE tick = 77"
                                       << "differs at tick 77: the state";
        QTest::newRow("the precision") << "UPDATE recording SET precision = 0.02"
                                       << "differs at tick 0: the stored frame";
        QTest::newRow("a scenario")
            << "DELETE FROM scenarios WHERE tick = 40; UPDATE scenarios SET tick = 40 WHERE tick = 80"
            << "differs at tick 40: the stored scenario";
    }

    void verificationNamesTheTickOfWhateverWasChanged() {
        QFETCH(const QString, sql);
        QFETCH(const QString, expected);
        const EditedFile file;
        QCOMPARE(file.verdict(), "no error");
        runSql(file.path, sql.toStdString());
        THRONG_VERIFY_CONTAINS(file.verdict(), expected);
    }

    void aChangedCommandWithAFittingChecksumShowsInTheFirstStateThatItChanges() {
        const EditedFile file;
        runSql(file.path, "DELETE FROM commands WHERE tick = 20");
        Archive archive(file.path, Database::Access::Write);
        archive.write([](Database& database) {
            writeBatch(database, 1, 20, toJson(std::vector<Command>{SetParameter{0, "cohesion", 0.51}}),
                       true);
        });
        archive.commit();
        THRONG_VERIFY_CONTAINS(file.verdict(), "differs at tick 21: the state is not the recorded one");
        THRONG_VERIFY_CONTAINS(errorOf([&] { worldAt(Recording(file.path), 30); }), "differs at tick 30");
        QVERIFY(verify(Recording(file.path), {45, 100}));
    }

    void aCancelledSeekGoesOnLater() {
        LiveRun run(smallYard(), RewindMemory{});
        run.play(79, 1);
        Replay replay(run.finish());
        QVERIFY(!replay.seek(79, [](double share) { return share < 0.5; }));
        QCOMPARE(replay.world().tick(), 60U);
        QCOMPARE(replay.world().hash(), run.seen[60].hash);
        int steps = 0;
        QVERIFY(replay.seek(79, [&](double) { return ++steps > 0; }));
        QCOMPARE(steps, 19);
        QCOMPARE(replay.world().hash(), run.world.hash());
    }

    void aCancelledExportChangesNoFileAndNoneReplacesTheRecording() {
        const EditedFile file;
        const Recording recording(file.path);
        file.write("t.csv", "precious");
        for (const bool storedOnly : {false, true}) {
            const RangeExport request{.files = {.trajectories = file.pathOf("t.csv")},
                                      .storedOnly = storedOnly};
            QVERIFY(exportRange(recording, request, {}, [](double share) { return share < 0.5; }).cancelled);
            QCOMPARE(file.read("t.csv"), "precious");
            QCOMPARE(file.files().size(), 2);
        }
        THRONG_VERIFY_CONTAINS(errorOf([&] { exportRange(recording, {.files = {.metrics = file.path}}); }),
                               "it is also the recording");
    }
};

THRONG_TEST_SUITE(ReplayTest)
#include "replay_test.moc"
