#include "scripted_run.h"
#include "steps.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/execution.h"
#include "lab/insight/insight.h"
#include "lab/recording/differences.h"
#include "lab/recording/replay.h"
#include "lab/scenario_files.h"
#include "model/population.h"
#include "widgets/document/autosave.h"
#include "widgets/document/rewind_limits.h"

#include <QScopeGuard>
#include <QSignalSpy>

#include <csignal>
#include <random>
#include <sys/resource.h>

namespace throng::studio::test {

using throng::test::Folder;

namespace {

constexpr std::uint64_t end = 300;

// A document and its run, with no window.
struct Bench {
    explicit Bench(Scenario scenario = huntedTown())
        : document(std::move(scenario)), simulation(document, makeExecution(2)),
          notices(&simulation, &LiveSimulation::noticed) {
        frame();
    }

    const Frame& frame() const { return settledFrame(simulation); }
    const Timeline& timeline() const {
        frame();
        return simulation.timeline();
    }
    const Frame& at(std::uint64_t tick) {
        simulation.seek(tick);
        return frame();
    }
    QString noticed() const {
        frame();
        QStringList all;
        for (const QList<QVariant>& notice : notices) {
            all << notice[0].toString();
        }
        return all.join('\n');
    }

    Document document;
    LiveSimulation simulation;
    QSignalSpy notices;
};

// At the present of the eventful script.
struct Eventful : Bench {
    Eventful() { perform(document, simulation, eventfulScript(), end); }
};

const std::vector<std::uint64_t>& eventfulHashes() {
    static const std::vector<std::uint64_t> hashes = plainHashes(huntedTown(), eventfulScript(), 2 * end);
    return hashes;
}

// Of the eventful script, with the first species' separation changed too.
std::vector<std::uint64_t> hashesWithSeparation(std::uint64_t tick, double separation) {
    Script script = eventfulScript();
    script[tick].emplace_back(SetParameter{0, "separation", separation});
    return plainHashes(huntedTown(), script, 2 * end);
}

void setSeparation(Document& document, float separation) {
    document.edit("Change Separation",
                  [=](Scenario& scenario) { scenario.species[0].behaviour.separation = separation; });
}

void muteCohesion(Bench& bench, Voice voice = Voice::Muted) {
    Muting muting;
    muting.set(bench.document.scenario().species[0], "cohesion", voice);
    bench.simulation.setMuting(muting);
}

std::vector<std::function<void()>> deedsOf(Bench& bench, std::mt19937& random) {
    LiveSimulation* run = &bench.simulation;
    const auto seek = [run, &random] { run->seek(random() % 200); };
    const auto edit = [&bench, &random](void (*change)(Scenario&, std::size_t)) {
        return [&bench, &random, change] {
            bench.document.edit("", [&](Scenario& scenario) { change(scenario, random() % 4); });
        };
    };
    return {seek,
            seek,
            seek,
            [run] { run->step(); },
            [run] { run->stepBack(); },
            [run] { run->goToPresent(); },
            [run] { run->branch(); },
            [run] { run->keepBranch(); },
            [run] { run->returnToOriginal(); },
            [run] { run->act(DrivePlayer{glm::vec2(1, 0)}); },
            [&] { bench.document.undo(); },
            [&] { bench.document.redo(); },
            [&] { muteCohesion(bench, random() % 2 == 0 ? Voice::Muted : Voice::Plain); },
            edit([](Scenario& scenario, std::size_t dice) { scenario.species[0].behaviour.cohesion = dice; }),
            edit([](Scenario& scenario, std::size_t dice) { setPopulation(scenario, 0, 20 + 10 * dice); }),
            edit([](Scenario& scenario, std::size_t dice) { scenario.spawns[2].time = 0.5F + dice; }),
            edit([](Scenario& scenario, std::size_t dice) {
                scenario.arena.obstacles =
                    dice % 2 == 0 ? smallTown().arena.obstacles : std::vector<Obstacle>();
            }),
            edit([](Scenario& scenario, std::size_t dice) {
                scenario.species.resize(2 + dice % 2, {"guest", Behaviour()});
            })};
}

void recordEventful(const Folder& folder) {
    Bench bench;
    bench.simulation.startRecording(pathIn(folder, "run.throng"));
    perform(bench.document, bench.simulation, eventfulScript(), end);
}

} // namespace

class RewindTest : public QObject {
    Q_OBJECT

private slots:
    void rewindingToAnyTickAndRunningOnGivesTheSameStates() {
        Eventful bench;
        std::mt19937 random(1);
        std::vector<std::uint64_t> ticks{0, 39, 40, 99, 119, 120, 121, 149, 199, end - 2};
        std::generate_n(std::back_inserter(ticks), 10, [&] { return random() % end; });
        for (const std::uint64_t tick : ticks) {
            QCOMPARE(bench.at(tick).hash, eventfulHashes()[tick]);
            for (std::uint64_t later = tick + 1; later < tick + 5; ++later) {
                bench.simulation.step();
                QCOMPARE(bench.frame().hash, eventfulHashes()[later]);
            }
        }
        QVERIFY(!bench.simulation.isComparing());
        QCOMPARE(bench.noticed(), "");
    }

    void steppingBackVisitsEveryTickAndStopsAtTheFirst() {
        Eventful bench;
        bench.at(123);
        for (std::uint64_t tick = 122; tick > 117; --tick) {
            bench.simulation.stepBack();
            QCOMPARE(bench.frame().hash, eventfulHashes()[tick]);
        }
        for (int press = 0; press < 200; ++press) {
            bench.simulation.stepBack();
        }
        QCOMPARE(bench.frame().hash, eventfulHashes()[0]);
    }

    void playingFromThePastGoesOnLiveAtThePresent() {
        Eventful bench;
        bench.at(20);
        bench.simulation.setSpeed(4);
        bench.simulation.setPlaying(true);
        QVERIFY(eventually([&] { return bench.simulation.frame()->tick > end; }));
        bench.simulation.setPlaying(false);

        const std::uint64_t tick = bench.frame().tick;
        QCOMPARE(bench.frame().hash, plainHashes(huntedTown(), eventfulScript(), tick).back());
        QVERIFY(bench.timeline().isLive && !bench.document.isShowingPast());
        QCOMPARE(bench.document.history().count(), 2);
    }

    void scrubbingShowsAStoredFrameAndThenTheExactStateWithNoBacklog() {
        Eventful bench;
        std::vector<FramePtr> frames;
        connect(&bench.simulation, &LiveSimulation::frameArrived,
                [&] { frames.push_back(bench.simulation.frame()); });
        for (std::uint64_t tick = end - 1; tick >= 77; --tick) {
            bench.simulation.scrub(tick);
        }
        QCOMPARE(bench.simulation.playhead(), 77U);
        QCOMPARE(bench.frame().hash, eventfulHashes()[77]);
        QVERIFY(frames.size() <= 4);

        // With no event handled, the mouse never seems to rest.
        bench.simulation.scrub(250);
        const QDeadlineTimer limit(60'000);
        while (bench.simulation.timeline().playhead != 250 && !limit.hasExpired()) {
            QCoreApplication::sendPostedEvents(&bench.simulation);
        }
        const Frame& stored = *bench.simulation.frame();
        QVERIFY(!stored.exact && !stored.hash);
        QCOMPARE(stored.tick, 246U);
        QCOMPARE(stored.agents.size(), 350U);
        QCOMPARE(stored.firedWaves, std::vector<std::uint32_t>{2});
        QCOMPARE(bench.document.scenario().arena.obstacles.size(), 2U);
    }

    void aLoopStaysWithinItsRange() {
        Eventful bench;
        bench.at(50);
        bench.simulation.chooseRange(TickRange{50, 60});
        bench.simulation.setLooping(true);
        std::vector<std::uint64_t> ticks;
        connect(&bench.simulation, &LiveSimulation::frameArrived,
                [&] { ticks.push_back(bench.simulation.timeline().playhead); });
        bench.simulation.setPlaying(true);
        QVERIFY(eventually([&] { return !std::ranges::is_sorted(ticks); }));
        QVERIFY(std::ranges::min(ticks) >= 50 && std::ranges::max(ticks) <= 60);
    }

    void lookingAtThePastLeavesTheDocumentItsHistoryAndItsAutosaveAlone() {
        Eventful bench;
        const QTemporaryDir folder;
        const QString path = folder.filePath("level.json");
        bench.document.save(path);
        const Scenario present = bench.document.scenario();
        const Autosave autosave(bench.document, folder.filePath("recovery"));
        QVERIFY(eventually([&] { return autosave.isUpToDate(); }));

        bench.at(10);
        QVERIFY(bench.document.scenario() == huntedTown());
        QVERIFY(!bench.document.isModified() && autosave.isUpToDate());
        QCOMPARE(bench.document.history().count(), 2);

        bench.document.save(path);
        Warnings warnings;
        QVERIFY(loadScenario(path.toStdString(), warnings) == present);
        THRONG_VERIFY_CONTAINS(bench.noticed(), "not those at the playhead");

        bench.simulation.goToPresent();
        QCOMPARE(bench.frame().hash, eventfulHashes()[end]);
        QVERIFY(bench.document.scenario() == present && !bench.document.isModified());
    }

    void theHistoryAndTheInsightAreThoseOfThePlayhead() {
        Eventful bench;
        bench.simulation.setWatch({.inspected = 5});
        const Frame& frame = bench.at(33);
        const World plain = unwatched(huntedTown(), 33);
        QVERIFY(frame.insight->inspection->agent == plain.agent(*plain.indexOf(5)));
        const MetricHistory& history = bench.simulation.history();
        QCOMPARE(history.at(33)->tick, 33U);
        QVERIFY(history.at(33)->measurement.all == measureForPlots(plain).all);
        QCOMPARE(history.samples().front().tick, 0U);
        QCOMPARE(history.samples().back().tick, end);
    }

    void theHistoryFollowsThePlayheadThroughALongRun() {
        Scenario scenario = smallTown();
        scenario.spawns = {{.count = 3}};
        Bench bench(scenario);
        bench.at(20'000);
        for (const std::uint64_t tick : {100, 9'000, 19'000, 20'000}) {
            bench.at(tick);
            const std::deque<Sample>& samples = bench.simulation.history().samples();
            QVERIFY(samples.size() > 890 && samples.size() <= MetricHistory::capacity);
            QVERIFY(samples.front().tick + 100 <= tick + 6);
            QVERIFY(samples.back().tick >= std::min<std::uint64_t>(tick + 1'000, 19'990));
        }
    }

    void anEditInThePastBranchesAndBothFuturesRunOn() {
        Eventful bench;
        bench.at(70);
        setSeparation(bench.document, 4);
        QCOMPARE(bench.timeline().original->fork, 70U);

        // The branch meets the player's walk and the box as its original did.
        const std::vector<std::uint64_t> branch = hashesWithSeparation(70, 4);
        QVERIFY(branch[end] != eventfulHashes()[end]);
        for (const std::uint64_t tick : {71, 250, 400, 10, 350}) {
            QCOMPARE(bench.at(tick).hash, branch[tick]);
            QCOMPARE(bench.simulation.originalFrame()->hash, eventfulHashes()[tick]);
            QCOMPARE(bench.simulation.originalHistory().at(tick)->tick, tick);
        }
        bench.simulation.goToPresent();
        bench.simulation.keepBranch();
        QCOMPARE(bench.frame().hash, branch[400]);
        QVERIFY(!bench.simulation.isComparing() && !bench.simulation.originalFrame());
        QVERIFY(bench.document.scenario() == *bench.frame().scenario);
        QCOMPARE(bench.document.scenario().arena.obstacles.size(), 2U);
        QCOMPARE(bench.document.scenario().species[0].behaviour.separation, 4.0F);
    }

    void aBranchWithNoChangeEqualsItsOriginal() {
        for (const std::uint64_t fork : {0, 40, 110, 300}) {
            Eventful bench;
            bench.at(fork);
            bench.simulation.branch();
            QCOMPARE(bench.at(end + 20).hash, eventfulHashes()[end + 20]);
            QCOMPARE(bench.simulation.originalFrame()->hash, eventfulHashes()[end + 20]);
        }
    }

    void aSecondTryIsComparedWithTheSameOriginal() {
        Eventful bench;
        bench.at(70);
        setSeparation(bench.document, 4);
        bench.at(90);
        bench.at(60);
        setSeparation(bench.document, 3);
        QCOMPARE(bench.at(end).hash, hashesWithSeparation(60, 3)[end]);
        QCOMPARE(bench.simulation.originalFrame()->hash, eventfulHashes()[end]);
        QCOMPARE(bench.timeline().original->fork, 60U);
    }

    void returningToTheOriginalRestoresTheDocumentAsItWas() {
        Eventful bench;
        const QTemporaryDir folder;
        bench.document.save(folder.filePath("level.json"));
        const Scenario present = bench.document.scenario();
        bench.at(20);
        setSeparation(bench.document, 4);
        bench.at(220);
        QVERIFY(bench.document.isModified());

        bench.simulation.returnToOriginal();
        QCOMPARE(bench.frame().hash, eventfulHashes()[220]);
        QVERIFY(!bench.simulation.isComparing() && !bench.document.isModified());
        QVERIFY(*bench.document.present() == present);
        QCOMPARE(bench.at(end + 50).hash, eventfulHashes()[end + 50]);
    }

    void undoInABranchTakesBackTheEditAndThenTheRewinding() {
        Eventful bench;
        const Scenario present = bench.document.scenario();
        bench.at(20);
        setSeparation(bench.document, 4);
        bench.frame();
        bench.document.undo();
        QVERIFY(*bench.frame().scenario == huntedTown());
        QCOMPARE(bench.document.history().undoText(), "Rewind");
        bench.document.undo();
        QVERIFY(*bench.frame().scenario == present);
        QCOMPARE(bench.frame().tick, 20U);
    }

    void undoInThePastActsOnThePresent() {
        Eventful bench;
        bench.at(20);
        bench.document.undo();
        Script script = eventfulScript();
        script[end] = {RemoveObstacle{1}};
        QCOMPARE(bench.frame().hash, plainHashes(huntedTown(), script, end).back());
        QVERIFY(!bench.simulation.isComparing());
        QCOMPARE(cohesionOf(bench.document.scenario()), 1.5F);
    }

    void anEditThatOvertakesASeekChangesOnlyWhatItNames() {
        Eventful bench;
        bench.simulation.seek(20);
        setSeparation(bench.document, 4);
        bench.frame();
        Scenario expected = huntedTown();
        expected.species[0].behaviour.separation = 4;
        QVERIFY(bench.document.scenario() == expected);
        QCOMPARE(bench.at(end).hash, hashesWithSeparation(20, 4)[end]);
    }

    void takingThePlayerInThePastBranchesButLettingGoDoesNot() {
        Eventful bench;
        bench.at(60);
        bench.simulation.act(DrivePlayer{});
        QVERIFY(!bench.timeline().original);

        const DrivePlayer east{glm::vec2(1, 0)};
        bench.simulation.act(east);
        Script script = eventfulScript();
        script.erase(100);
        script.erase(130);
        script[60] = {east};
        QCOMPARE(bench.at(end).hash, plainHashes(huntedTown(), script, end).back());
    }

    void aMutedRuleKeepsItsWeightInThePastAndInABranch() {
        Bench bench;
        setCohesion(bench.document, 2);
        bench.at(10);
        muteCohesion(bench);
        bench.at(30);
        muteCohesion(bench, Voice::Plain);
        bench.at(50);

        QCOMPARE(cohesionOf(*bench.at(20).scenario), 0.0F);
        QCOMPARE(cohesionOf(bench.document.scenario()), 2.0F);
        QVERIFY(!bench.simulation.muting().empty());
        bench.at(5);
        QVERIFY(bench.simulation.muting().empty());

        bench.at(20);
        setSeparation(bench.document, 4);
        QCOMPARE(cohesionOf(*bench.frame().scenario), 0.0F);
        QCOMPARE(cohesionOf(*bench.at(40).scenario), 2.0F);
        QVERIFY(bench.simulation.muting().empty());
        QCOMPARE(cohesionOf(bench.document.scenario()), 2.0F);
    }

    void aBranchThatSetsAWeightItselfDoesNotShowTheOriginalsLaterMuting() {
        Bench bench;
        bench.at(30);
        muteCohesion(bench);
        bench.at(10);
        setCohesion(bench.document, 2);
        bench.at(50);
        QCOMPARE(cohesionOf(*bench.at(40).scenario), 2.0F);
        QVERIFY(bench.simulation.muting().empty());
    }

    // Half of the deeds overtake the one before, as those of a quick hand do.
    void anyMixtureOfDeedsLeavesTheDocumentTheRunAndItsRecordingInStep() {
        for (const int seed : {1, 2, 3, 9, 21, 32}) {
            std::mt19937 random(seed);
            Scenario scenario = huntedTown();
            scenario.spawns[0].count = 40;
            Bench bench(scenario);
            const std::vector<std::function<void()>> deeds = deedsOf(bench, random);
            std::string done = "seed " + std::to_string(seed) + ":";
            for (int count = 0; count < 60; ++count) {
                const std::size_t deed = random() % deeds.size();
                deeds[deed]();
                done += " " + std::to_string(deed);
                if (random() % 2 == 0) {
                    continue;
                }
                done += ".";
                const Frame& frame = bench.frame();
                const Scenario shown = bench.simulation.muting().appliedTo(bench.document.scenario());
                for (const Difference& difference : differencesBetween(shown, *frame.scenario)) {
                    done += " " + difference.text();
                }
                QVERIFY2(shown == *frame.scenario, done.c_str());
                QVERIFY2(bench.document.isShowingPast() != bench.timeline().isLive, done.c_str());
            }
            bench.simulation.goToPresent();
            const std::uint64_t hash = *bench.frame().hash;
            QCOMPARE(verify(*bench.timeline().recording)->hash(), hash);
            QVERIFY2(bench.noticed().isEmpty(), qPrintable(done.c_str() + bench.noticed()));
        }
    }

    void aRestartInThePastRunsThePresentsScenarioOnAFreshTimeline() {
        Eventful bench;
        const Scenario present = bench.document.scenario();
        bench.simulation.setBookmarks({{20, "Here"}});
        bench.simulation.setLooping(true);
        bench.at(20);
        bench.simulation.restart();
        QCOMPARE(bench.frame().hash, World(present).hash());
        QVERIFY(bench.timeline().range == (TickRange{0, 0}) && bench.simulation.bookmarks().empty());
        QVERIFY(!bench.simulation.isLooping() && bench.document.scenario() == present);
    }

    void largeCrowdsThinTheMemoryAndThenSwitchItOff() {
        Scenario scenario = smallTown();
        scenario.arena.bounds.max = {1'000, 1'000, 10};
        Bench bench(scenario);
        const auto populate = [&](std::size_t count) {
            bench.simulation.step();
            bench.document.edit("", [=](Scenario& edited) { setPopulation(edited, 0, count); });
            return bench.timeline().keeping;
        };
        QCOMPARE(populate(mostAgentsForEveryFrame), Keeping::FewerFrames);
        QCOMPARE(bench.timeline().recording->info().options.ticksPerFrame, 60U);
        THRONG_VERIFY_CONTAINS(bench.noticed(), "keeps fewer frames");

        QCOMPARE(populate(mostAgentsToRewind), Keeping::Nothing);
        THRONG_VERIFY_CONTAINS(bench.noticed(), "Rewind is off for more than 200,000 agents");
        QCOMPARE(bench.at(0).tick, 2U);
        QVERIFY(!bench.timeline().recording);

        QCOMPARE(populate(100), Keeping::Everything);
        bench.at(9);
        QCOMPARE(bench.at(0).tick, 3U);
    }

    void leavingARunEndsItsFileCleanlyAndSaysWhy() {
        const std::map<QString, std::function<void(Bench&)>> ways{
            {"the run restarted", [](Bench& bench) { bench.simulation.restart(); }},
            {"something else was opened", [](Bench& bench) { bench.document.replace(smallTown()); }},
            {"the change restarted the run",
             [](Bench& bench) { bench.document.edit("", [](Scenario& scenario) { scenario.seed = 2; }); }},
            {"the run branched", [](Bench& bench) {
                 bench.at(3);
                 setCohesion(bench.document, 2);
             }}};
        for (const auto& [cause, leave] : ways) {
            const Folder folder;
            Bench bench;
            bench.at(7);
            bench.simulation.startRecording(pathIn(folder, "run.throng"));
            bench.at(30);
            leave(bench);
            THRONG_VERIFY_CONTAINS(bench.noticed(), "ends at tick 30, because " + cause);
            QVERIFY(bench.timeline().file.empty());
            const Recording file(folder.pathOf("run.throng"));
            QVERIFY(file.isFinished() && file.range() == (TickRange{7, 30}));
            QCOMPARE(verify(file)->hash(), eventfulHashes()[30]);
        }
    }

    void closingEndsTheFileCleanly() {
        const Folder folder;
        recordEventful(folder);
        const Recording file(folder.pathOf("run.throng"));
        QVERIFY(file.isFinished());
        QCOMPARE(verify(file)->hash(), eventfulHashes()[end]);
    }

    void aFullDiskStopsTheRecordingAndNotTheRun() {
        const Folder folder;
        Bench bench;
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &before); });
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit small{400'000, before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);

        bench.simulation.startRecording(pathIn(folder, "run.throng"));
        QVERIFY(!bench.timeline().file.empty());
        bench.simulation.setSpeed(8);
        bench.simulation.setPlaying(true);
        QVERIFY(eventually([&] { return bench.simulation.timeline().file.empty(); }));
        const std::uint64_t stopped = bench.simulation.frame()->tick;
        QVERIFY(eventually([&] { return bench.simulation.frame()->tick > stopped + 10; }));
        bench.simulation.setPlaying(false);

        THRONG_VERIFY_CONTAINS(bench.noticed(), "run.throng");
        QCOMPARE(bench.frame().hash, unwatched(huntedTown(), bench.frame().tick).hash());
        QVERIFY(verify(Recording(folder.pathOf("run.throng"))));
    }

    void aFileThatCannotBeMadeIsReported() {
        const Folder folder;
        Bench bench;
        bench.simulation.startRecording(pathIn(folder, "nowhere/run.throng"));
        THRONG_VERIFY_CONTAINS(bench.noticed(), "nowhere/run.throng");
        QVERIFY(bench.timeline().file.empty());
        QCOMPARE(bench.at(5).hash, eventfulHashes()[5]);
    }

    void anOpenedRecordingPlaysToItsEndAndStops() {
        const Folder folder;
        recordEventful(folder);
        Bench bench(smallTown());
        bench.simulation.setSpeed(fullSpeed);
        bench.simulation.openRecording(pathIn(folder, "run.throng"));
        QVERIFY(eventually([&] { return !bench.simulation.isPlaying(); }));
        QCOMPARE(bench.frame().hash, eventfulHashes()[end]);
        QCOMPARE(cohesionOf(bench.document.scenario()), 1.5F);
        QVERIFY(!bench.document.isModified() && !bench.document.canUndo());
        QCOMPARE(bench.at(2 * end).tick, end);

        bench.simulation.restart();
        QCOMPARE(bench.frame().hash, eventfulHashes()[0]);
        QVERIFY(bench.document.scenario() == huntedTown());
    }

    void aBranchOfAnOpenedRecordingNeverChangesTheFile() {
        const Folder folder;
        recordEventful(folder);
        const QByteArray bytes = folder.read("run.throng");
        Bench bench(smallTown());
        bench.simulation.openRecording(pathIn(folder, "run.throng"));
        bench.at(70);
        setSeparation(bench.document, 4);
        QCOMPARE(bench.at(end + 40).hash, hashesWithSeparation(70, 4)[end + 40]);
        QCOMPARE(bench.simulation.originalFrame()->hash, eventfulHashes()[end + 40]);
        bench.simulation.setBookmarks({{80, "In the branch"}});

        bench.simulation.returnToOriginal();
        QCOMPARE(bench.frame().hash, eventfulHashes()[end]);
        QVERIFY(!bench.timeline().opened.empty() && !bench.document.isModified());
        QCOMPARE(folder.read("run.throng"), bytes);
        QVERIFY(bench.simulation.bookmarks() == Recording(folder.pathOf("run.throng")).bookmarks());
        QCOMPARE(folder.files(), QStringList{"run.throng"});
    }
};

THRONG_TEST_SUITE(RewindTest)

} // namespace throng::studio::test

#include "rewind_test.moc"
