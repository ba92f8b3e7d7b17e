#include "live_run.h"

#include "lab/recording/differences.h"
#include "lab/recording/integrity.h"
#include "lab/recording/range_export.h"
#include "lab/recording/replay.h"
#include "model/parameter.h"
#include "model/population.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/program.h"
#include "support/suite.h"

#include <thread>

using namespace throng;
using namespace throng::test;

namespace {

QStringList textsOf(const std::vector<Difference>& differences) {
    QStringList texts;
    for (const Difference& difference : differences) {
        texts << QString::fromStdString(difference.text());
    }
    return texts;
}

bool isWithin(glm::vec3 a, glm::vec3 b, float bound) {
    return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)}) <= bound;
}

bool isRoundedFrom(const Agent& stored, const Agent& real) {
    return stored.id == real.id && stored.species == real.species && stored.stuck == real.stuck &&
           stored.lunging == real.lunging && stored.reachedPlayer == real.reachedPlayer &&
           stored.everSteered == real.everSteered && stored.frozen == real.frozen &&
           (stored.ticksSinceSteered == 0) == (real.ticksSinceSteered == 0) &&
           isWithin(stored.position, real.position, 0.0051F) &&
           isWithin(stored.velocity, real.velocity, 0.0051F) && isWithin(stored.heading, real.heading, 0.02F);
}

const std::string golden = THRONG_GOLDEN_DIR "/recording-format-1.throng";

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void everyTickShowsItsScenarioAndItsLastFrameInAnyOrder() {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            const Folder folder;
            LiveRun run(randomLiveScenario(seed), folder.pathOf("a.throng"));
            run.play(130, seed);
            run.finish();
            const Recording recording(folder.pathOf("a.throng"));
            QCOMPARE(recording.range(), (TickRange{0, 130}));
            QVERIFY(recording.isFinished());
            Dice dice(seed);
            for (std::uint64_t turn = 0; turn < 260; ++turn) {
                const std::uint64_t tick = turn <= 130 ? turn : dice.below(131);
                QCOMPARE(toJson(*recording.scenarioAt(tick)), toJson(run.seen[tick].scenario));
                const StoredFrame frame = recording.frameAt(tick);
                QVERIFY(frame.tick <= tick && tick < frame.tick + 3);
                const LiveRun::Seen& real = run.seen[frame.tick];
                QVERIFY(std::equal(frame.agents.begin(), frame.agents.end(), real.agents.begin(),
                                   real.agents.end(), isRoundedFrom));
                QCOMPARE(frame.player.has_value(), real.player.has_value());
                QVERIFY(!real.player || (isWithin(frame.player->position, real.player->position, 0.0051F) &&
                                         frame.player->driven == real.player->driven &&
                                         frame.player->shot == real.player->shot));
            }
        }
    }

    void framesHoldSparseIdsAndFarPlacesAndAnEmptyWorld() {
        Scenario scenario = field(20'000, 20'000);
        addCrowd(scenario, 300);
        LiveRun run(scenario, RewindMemory{});
        run.edit([](Scenario& edited) { setPopulation(edited, 0, 3); });
        run.edit([](Scenario& edited) { setPopulation(edited, 0, 6); });
        run.step(6);
        run.edit([](Scenario& edited) { setPopulation(edited, 0, 0); });
        const Recording recording = run.finish();
        const std::vector<Agent> agents = recording.frameAt(3).agents;
        QCOMPARE(agents.size(), 6U);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            QCOMPARE(agents[i].id, run.seen[3].agents[i].id);
            QVERIFY(isWithin(agents[i].position, run.seen[3].agents[i].position, 0.007F));
        }
        QVERIFY(recording.frameAt(6).agents.empty());
    }

    void aStateThatPacksExtremelyWellStillUnpacks() {
        Scenario scenario = field(100, 100);
        scenario.arena.terrain =
            Terrain{{0, 0}, {100, 100}, 900, std::make_shared<std::vector<float>>(900 * 900)};
        const World world(scenario);
        QVERIFY(world.save().size() > 2'000'000);
        Replay replay(Recorder(world, RewindMemory{}).recording());
        replay.seek(0);
        QCOMPARE(replay.world().hash(), world.hash());
    }

    void recordingDoesNotChangeTheRun() {
        LiveRun run(smallYard(), RewindMemory{});
        run.step(100);
        World plain(smallYard());
        test::run(plain, 100);
        QCOMPARE(run.world.hash(), plain.hash());
    }

    void aRecordingMayStartAtAnyTick() {
        const Folder folder;
        World world(smallYard());
        run(world, 47);
        Recorder recorder(world, folder.pathOf("late.throng"));
        world.apply({DrivePlayer{glm::vec2(1, 0)}});
        recorder.applied(world, {DrivePlayer{glm::vec2(1, 0)}});
        for (int tick = 0; tick < 20; ++tick) {
            world.step();
            recorder.stepped(world);
        }
        recorder.flush();
        const Recording recording(folder.pathOf("late.throng"));
        QVERIFY(!recording.isFinished());
        QCOMPARE(recording.frameTicks(), (std::vector<std::uint64_t>{47, 48, 54, 60, 66}));
        QCOMPARE(verify(recording)->hash(), world.hash());
        THRONG_VERIFY_CONTAINS(errorOf([&] { recording.frameAt(46); }),
                               "late.throng: it has no tick 46; it runs from 47 to 67");
    }

    void marksTellOfEditsAndWavesAndADragIsOne() {
        LiveRun run(smallYard(), RewindMemory{});
        run.apply({SetParameter{0, "cohesion", 0.25}});
        run.step(100);
        for (const double value : {0.3, 0.4, 0.5}) {
            run.apply({SetParameter{0, "cohesion", value}});
            run.apply({DrivePlayer{glm::vec2(1, 0)}});
            run.step(2);
        }
        run.apply({SetParameter{0, "cohesion", 0.25}});
        run.apply({RemoveObstacle{run.world.scenario().arena.obstacles[0].id}});
        run.apply({SetSetting{"update_budget", 5}, SetParameter{0, "alignment", 1.5}});
        const std::uint64_t revision = run.recorder.recording().marksRevision();
        run.recorder.flush();
        run.apply({SetSetting{"update_budget", 7}});
        const Recording recording = run.finish();
        const std::string obstacle = std::to_string(smallYard().arena.obstacles[0].id);
        QCOMPARE(textsOf(recording.marks()),
                 (QStringList{
                     "0: zombie.cohesion: 0.15 → 0.25", "31: Wave 1", "100: zombie.cohesion: 0.25 → 0.5",
                     "106: zombie.cohesion: 0.5 → 0.25", ("106: Obstacle " + obstacle + " removed").c_str(),
                     "106: update_budget and zombie.alignment changed", "106: update_budget: 5 → 7"}));
        QCOMPARE(recording.marks()[2].lastTick, 104U);
        QVERIFY(recording.marksRevision() > revision);
        QCOMPARE(recording.scenarioAt(1), recording.scenarioAt(99));
    }

    void differencesAreNamedInWords() {
        Scenario before = smallYard();
        before.arena.obstacles[0].name = "Shed";
        before.spawns[0].name = "Crowd";
        QCOMPARE(textsOf(differencesBetween(before, before)), QStringList());
        Scenario after = before;
        after.seed = 5;
        after.species[0].name = "walker";
        after.species[0].behaviour.bodyContact = false;
        after.species.push_back({"boss", Behaviour(Model::Leader)});
        after.relations.push_back({0, Attitude::Flees, 1});
        after.arena.obstacles[0].polygon = box(9, 4, 11, 11);
        after.arena.hills.push_back({.name = "Knoll"});
        after.spawns[0].count = 1200;
        after.player->route.clear();
        after.target = glm::vec3(1, 2, 3);
        QCOMPARE(textsOf(differencesBetween(before, after)),
                 (QStringList{
                     "seed: 1 → 5", "Name of a species: zombie → walker", "walker.body_contact: on → off",
                     "Species boss added", "Relation \"walker flees boss\" added",
                     "Shed: 2 × 7 m at (9, 7.5), 3 m high → 2 × 7 m at (10, 7.5), 3 m high", "Knoll added",
                     "Crowd: 30 × zombie → 1,200 × walker", "Route removed", "Target added"}));
    }

    void everyParameterMakesOneDifference() {
        for (const Model model : allModels) {
            const Scenario before{.species = {{"kind", Behaviour(model)}}};
            for (const Parameter& parameter : parametersOf(model)) {
                Scenario after = before;
                setValue(after.species[0].behaviour, parameter,
                         parameter.initial == parameter.slider.max ? parameter.slider.min
                                                                   : parameter.slider.max);
                const std::vector<Difference> found = differencesBetween(before, after);
                QCOMPARE(found.size(), 1U);
                QCOMPARE(found[0].subject, "kind." + std::string(parameter.key));
            }
        }
    }

    void samplesComeBackWholeAndThinned() {
        LiveRun run(randomLiveScenario(2), RewindMemory{});
        const Measurement first = measure(run.world);
        run.recorder.sampled({0, measureForPlots(run.world)});
        run.recorder.sampled({0, first, true});
        run.step(static_cast<int>(20 * ticksBetweenSamples(run.world.scenario().settings.tickRate, 100)));
        const Recording recording = run.finish();
        const std::vector<MetricSample> samples = recording.samples();
        QCOMPARE(samples.size(), 21U);
        QVERIFY(samples[0].hasShape && !samples[20].hasShape);
        QVERIFY(samples[0].measurement.all == first.all &&
                samples[0].measurement.bySpecies == first.bySpecies);
        QCOMPARE(samples[0].measurement.neighbourHistogram, first.neighbourHistogram);
        QVERIFY(samples[20].measurement.all == measureForPlots(run.world).all);
        const std::vector<MetricSample> thinned = recording.samples({samples[2].tick}, 4);
        QCOMPARE(thinned.size(), 4U);
        QVERIFY(thinned[0].tick == samples[2].tick && thinned[1].tick == samples[8].tick &&
                thinned[3].tick == samples[20].tick);
    }

    void meansHaveTheShapeThatWasNotStored() {
        LiveRun run(smallYard(), RewindMemory{});
        run.step(60);
        World world(smallYard());
        test::run(world, 24);
        double milling = 0;
        double speed = 0;
        for (int sample = 0; sample < 4; ++sample) {
            test::run(world, 6);
            milling += measure(world).all.milling / 4;
            speed += measure(world).all.speedMean / 4;
        }
        const MetricMeans means = *meanMetrics(run.finish(), {25, 50});
        QVERIFY(means.hasShape && milling > 0);
        THRONG_VERIFY_NEAR(means.all.milling, milling, 1e-12);
        THRONG_VERIFY_NEAR(means.all.speedMean, speed, 1e-12);
        QVERIFY(!meanMetrics(run.finish(), {}, {}, [](double) { return false; }));
    }

    void bookmarksKeepAnyTextAndCanBeSavedIntoAFile() {
        const Folder folder;
        const std::string path = folder.pathOf("it's ?%#.throng");
        const std::vector<Bookmark> first{{3, "'); DROP TABLE ticks; --", std::string("two\nlines \0 é", 14)},
                                          {9, "", ""}};
        LiveRun run(smallYard(), path);
        run.step(10);
        run.recorder.setBookmarks({{1, "gone", ""}});
        run.recorder.setBookmarks({first[1], first[0]});
        run.finish();
        const Recording recording(path);
        QCOMPARE(recording.bookmarks(), first);
        const std::vector<Bookmark> second{{10, "long", std::string(300'000, 'x')}};
        saveBookmarks(path, second);
        QCOMPARE(recording.bookmarks(), second);
        QCOMPARE(verify(Recording(path))->hash(), run.world.hash());
        QCOMPARE(folder.files().size(), 1);
    }

    void theRewindMemoryKeepsItsBoundAndItsLatestPartCanBeSaved() {
        constexpr std::uint64_t bound = 400'000;
        // With rare snapshots it has to take some out of turn.
        for (const std::uint64_t ticksPerSnapshot : {40, 100'000}) {
            LiveRun run(smallYard(), RewindMemory{bound}, {1, ticksPerSnapshot});
            const Recording memory = run.recorder.recording();
            for (unsigned round = 0; round < 30; ++round) {
                run.step(round < 3 ? 0 : 40);
                run.play(round < 3 ? 40 : 0, round);
                run.recorder.flush();
                THRONG_VERIFY_BELOW(memory.bytes(), bound);
                QCOMPARE(memory.range().last, run.world.tick());
                QVERIFY(memory.range().first + 40 <= run.world.tick());
                QCOMPARE(toJson(*memory.scenarioAt(memory.range().first)),
                         toJson(run.seen[memory.range().first].scenario));
            }
            QVERIFY(memory.range().first > 0);
            QVERIFY(!run.recorder.failure());

            const Folder folder;
            QVERIFY(!memory.saveAs(folder.pathOf("a.throng"), {}, {}, [](double) { return false; }));
            QCOMPARE(folder.files(), QStringList());
            QVERIFY(memory.saveAs(folder.pathOf("a.throng"), {{0, "dropped", ""}, {1190, "kept", ""}},
                                  {.last = 1195}));
            const Recording saved(folder.pathOf("a.throng"));
            QCOMPARE(saved.range(), (TickRange{memory.range().first, 1195}));
            QCOMPARE(saved.bookmarks(), (std::vector<Bookmark>{{1190, "kept", ""}}));
            QCOMPARE(verify(saved)->hash(), run.seen[1195].hash);
            checkIntegrity(saved);
        }
    }

    void endlessEditingWhilePausedKeepsTheBound() {
        constexpr std::uint64_t bound = 300'000;
        LiveRun run(smallYard(), RewindMemory{bound});
        for (int edit = 0; edit < 3000; ++edit) {
            run.apply({SetParameter{0, "cohesion", edit / 3000.0}});
            if (edit % 100 == 0) {
                run.recorder.flush();
                THRONG_VERIFY_BELOW(run.recorder.recording().bytes(), bound);
            }
        }
        run.recorder.flush();
        run.step(5);
        QCOMPARE(verify(run.finish())->hash(), run.world.hash());
        THRONG_VERIFY_CONTAINS(errorOf([&] { const Recorder tiny(run.world, RewindMemory{50'000}); }),
                               "the rewind memory: this run needs at least 1 MB");
    }

    void otherThreadsReadTheMemoryWhileItGrows() {
        LiveRun run(smallYard(), RewindMemory{});
        const Recording memory = run.recorder.recording();
        std::atomic<int> reads = 0;
        std::vector<std::pair<std::uint64_t, std::uint64_t>> hashes;
        QString error;
        std::thread reader([&] {
            error = errorOf([&] {
                for (Replay replay(memory); reads < 40; ++reads) {
                    const std::uint64_t last = memory.range().last;
                    memory.frameAt(last);
                    replay.seek(last);
                    replay.seek(last - std::min<std::uint64_t>(last, 1));
                    if (last > 0) { // only the last tick can still change
                        hashes.emplace_back(last - 1, replay.world().hash());
                    }
                    std::this_thread::sleep_for(std::chrono::milliseconds(last > 0 ? 1 : 20));
                }
            });
            reads = 40;
        });
        for (int round = 0; reads < 40; ++round) {
            run.step();
            run.apply({DrivePlayer{glm::vec2(round % 3 - 1, 1)}});
            run.apply({SetParameter{0, "cohesion", round % 7 / 7.0}});
        }
        reader.join();
        QCOMPARE(error, "no error");
        QVERIFY(!hashes.empty());
        for (const auto& [tick, hash] : hashes) {
            QCOMPARE(hash, run.seen[tick].hash);
        }
    }

    // It stands for users' files, so it is never made anew. It has a command of each kind, and is a branch.
    void aRecordingOfFormatOnePlays() {
        const Recording recording(golden);
        checkIntegrity(recording);
        QCOMPARE(recording.info().modelRevision, 2U);
        QCOMPARE(recording.range(), (TickRange{0, 330}));
        const QStringList marks = textsOf(recording.marks());
        QCOMPARE(marks.size(), 18);
        QCOMPARE(marks[0], "31: Wave 1");
        QCOMPARE(marks.mid(16),
                 (QStringList{"295: Branched from first.throng", "295: zombie.cohesion: 0.15 → 0.5"}));
        QCOMPARE(recording.bookmarks(), (std::vector<Bookmark>{{120, "Turn", "They close ranks here."}}));
        QCOMPARE(recording.scenarioAt(295)->species[1].behaviour.cohesion, 0.5F);
        QCOMPARE(recording.scenarioAt(295)->arena.terrain->at(1, 0), 0.5F);

        const std::vector<MetricSample> samples = recording.samples();
        QCOMPARE(samples.size(), 55U);
        QVERIFY(!samples[0].hasShape && samples[53].hasShape);
        const Measurement& measurement = samples[53].measurement;
        QCOMPARE(measurement.neighbourHistogram, (std::vector<std::size_t>{1, 2, 4, 9, 2, 3, 1}));
        QCOMPARE(measurement.all.speedMean, 1.26848151960861);
        QCOMPARE(measurement.bySpecies[1].clusters, 5.0);

        const StoredFrame frame = recording.frameAt(329);
        QCOMPARE(frame.tick, 324U);
        QCOMPARE(frame.agents.size(), 22U);
        QVERIFY(frame.agents[2].frozen && frame.agents[18].id == 37 && frame.agents[18].species == 0);
        QCOMPARE(frame.agents[18].position, glm::vec3(13.4F, 6.28F, 0.47F));
        QCOMPARE(frame.agents[18].velocity, glm::vec3(-0.78F, -1.4F, 0));
        QVERIFY(frame.player && frame.player->shot == 1 && frame.waves.begun == 2);
        if (recording.isExact()) {
            QCOMPARE(verify(recording)->hash(), 0x2739870f6034e916U);
        }
    }

    void aReaderWrittenFromTheManualGetsTheSameFrames() {
        const QString python = "/usr/bin/python3";
        if (QProcess::execute(python, {"-c", "import sqlite3, zstandard"}) != 0) {
            QSKIP("Python's zstandard is not installed");
        }
        const Folder folder;
        LiveRun run(randomLiveScenario(5), folder.pathOf("a.throng"));
        run.play(100, 5);
        run.finish();
        for (const std::string& path : {folder.pathOf("a.throng"), golden}) {
            QProcess reader;
            reader.start(python, {THRONG_GOLDEN_DIR "/../lab/recording/read_recording.py", path.c_str()});
            QVERIFY(reader.waitForFinished(200'000));
            QCOMPARE(reader.readAllStandardError(), "");
            const Recording recording(path);
            QString expected;
            for (const std::uint64_t tick : recording.frameTicks()) {
                for (const Agent& agent : recording.frameAt(tick).agents) {
                    expected += QString::asprintf(
                        "%d %u %s %d %.2f %.2f %.2f %.2f %.2f %.2f\n", static_cast<int>(tick), agent.id,
                        recording.scenarioAt(tick)->species[agent.species].name.c_str(),
                        agent.lunging ? 1 : 0, agent.position.x, agent.position.y, agent.position.z,
                        agent.velocity.x, agent.velocity.y, agent.velocity.z);
                }
            }
            QVERIFY(expected.size() > 10'000);
            QCOMPARE(reader.readAllStandardOutput(), expected.toUtf8());
        }
    }
};

THRONG_TEST_SUITE(RecordingTest)
#include "recording_test.moc"
