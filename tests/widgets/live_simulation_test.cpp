#include "studio.h"
#include "support/suite.h"

#include "lab/execution.h"
#include "widgets/document/load_limits.h"

#include <QSignalSpy>
#include <QThread>

namespace throng::studio::test {

using namespace std::chrono_literals;

class LiveSimulationTest : public QObject {
    Q_OBJECT

    static int ticksDueAt(TickPacer& pacer, TickPacer::Clock::time_point now) {
        int ticks = 0;
        while (pacer.takeTick(now)) {
            ++ticks;
        }
        return ticks;
    }

private slots:
    void ticksFollowTheSpeedAtAnyPollingRate() {
        for (const auto poll : {1ms, 20ms, 80ms}) {
            TickPacer pacer;
            const TickPacer::Clock::time_point start;
            pacer.start(start, 50, 2);
            int ticks = 0;
            for (auto now = start; now <= start + 4s; now += poll) {
                ticks += ticksDueAt(pacer, now);
            }
            QCOMPARE(ticks, 400);
            QVERIFY(!pacer.pace().behind);
        }
    }

    void catchUpAfterAStallIsCappedAndReported() {
        TickPacer pacer;
        const TickPacer::Clock::time_point start;
        pacer.start(start, 50, 1);
        QCOMPARE(ticksDueAt(pacer, start + 2s), 6); // the one due now, and 100 ms of those missed
        QVERIFY(pacer.pace().behind);

        for (auto now = start + 2s + 20ms; now <= start + 4s; now += 20ms) {
            QCOMPARE(ticksDueAt(pacer, now), 1);
        }
        QVERIFY(!pacer.pace().behind);
    }

    void aLongFrameNeitherHoldsUpNorScattersTheCrowd() {
        Document document(smallTown());
        LiveSimulation simulation(document, makeExecution(2));
        settledFrame(simulation);
        QSignalSpy frames(&simulation, &LiveSimulation::frameArrived);

        // The GUI's thread handles no event for two simulated seconds.
        simulation.setPlaying(true);
        const QDeadlineTimer limit(60s);
        while (simulation.latestTick() < 120 && !limit.hasExpired()) {
            QThread::msleep(20);
        }
        simulation.setPlaying(false);

        const Frame& frame = settledFrame(simulation);
        QVERIFY(frame.tick >= 120);
        QCOMPARE(frame.hash, unwatched(smallTown(), frame.tick).hash());
        // No backlog: the frame that waited, one of a tick in flight, and the paused one.
        QVERIFY(frames.count() <= 3);
    }

    void editsAndStepsKeepTheirOrder() {
        Document document(smallTown());
        LiveSimulation simulation(document, makeExecution(2));
        World expected(smallTown());
        for (int round = 1; round <= 20; ++round) {
            const float cohesion = 0.125F * static_cast<float>(round);
            document.edit("", [&](Scenario& scenario) { scenario.species[0].behaviour.cohesion = cohesion; });
            simulation.step();
            expected.apply({SetParameter{0, "cohesion", cohesion}});
            expected.step();
        }
        QCOMPARE(settledFrame(simulation).hash, expected.hash());
    }

    void anObstacleReachesThePausedWorldWithoutARestart() {
        Document document(smallTown());
        LiveSimulation simulation(document, makeExecution(2));
        simulation.step();
        const Obstacle box{.id = 1, .polygon = {{2, 2}, {12, 2}, {12, 12}, {2, 12}}};
        document.edit("", [&](Scenario& scenario) { scenario.arena.obstacles.push_back(box); });

        World expected = unwatched(smallTown(), 1);
        expected.apply({PutObstacle{box}});
        QCOMPARE(settledFrame(simulation).hash, expected.hash());
        QCOMPARE(simulation.frame()->scenario->arena.obstacles.size(), 2U);
    }

    void anInvalidEditIsRefusedWithItsReason() {
        Document document(smallTown());
        QSignalSpy refusals(&document, &Document::editRefused);
        document.edit("", [](Scenario& scenario) { scenario.spawns[0].count = 1'000'000'000; });

        QCOMPARE(refusals.count(), 1);
        QVERIFY(refusals[0][0].toString().contains("spawns"));
        QVERIFY(document.scenario() == smallTown());
        QVERIFY(!document.canUndo());
    }

    void aWorldThatCannotBeMadeIsReportedAndTheNextOneRuns() {
        Scenario broken = smallTown();
        broken.spawns[0].species = 9;
        Document document(broken);
        LiveSimulation simulation(document, makeExecution(2));
        QSignalSpy notices(&simulation, &LiveSimulation::noticed);
        QVERIFY(eventually([&] { return !notices.isEmpty(); }));
        QVERIFY(notices[0][0].toString().contains("spawns[0]"));

        document.edit("", [](Scenario& scenario) { scenario = smallTown(); });
        QCOMPARE(settledFrame(simulation).hash, World(smallTown()).hash());
    }

    void historyKeepsOnlyTheLatestSamples() {
        MetricHistory history;
        for (std::uint64_t tick = 0; tick < 3 * MetricHistory::capacity; ++tick) {
            history.add({.tick = tick});
        }
        QCOMPARE(history.samples().size(), MetricHistory::capacity);
        QCOMPARE(history.samples().front().tick, 2 * MetricHistory::capacity);
    }

    void framesTakeAtMostAFifthOfABusyThreadAndAllOfAnIdleOne() {
        for (const auto cost : {1ms, 5ms, 70ms, 900ms}) {
            QVERIFY(5 * cost <= cost + gapAfterFrame(cost, true));
            QVERIFY(gapAfterFrame(cost, false) < 1s / 60.0);
        }
        QVERIFY(gapAfterFrame(1ms, true) < 1s / 60.0);
    }

    void slowPicturesLeaveTheWindowIdleAndQuickOnesFollowAtOnce() {
        QVERIFY(gapAfterPicture(0ms) == 1ms && gapAfterPicture(25ms) == 1ms);
        for (const auto cost : {60ms, 100ms, 280ms}) {
            QVERIFY(gapAfterPicture(cost) >= cost / 2 && gapAfterPicture(cost) < cost);
        }
        QVERIFY(gapAfterPicture(1h) <= 250ms);
    }

    void bigCrowdsAreSampledLessOften() {
        QCOMPARE(ticksBetweenSamples(60, 999), 6U);
        QCOMPARE(ticksBetweenSamples(60, 1'000), 12U);
        QCOMPARE(ticksBetweenSamples(60, 10'000), 12U);
        QCOMPARE(ticksBetweenSamples(60, 1'000'000), 60U);
        QCOMPARE(ticksBetweenSamples(1, 0), 1U);
    }
};

THRONG_TEST_SUITE(LiveSimulationTest)

} // namespace throng::studio::test

#include "live_simulation_test.moc"
