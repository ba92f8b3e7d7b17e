#include "model/waves.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

namespace {

// Its agents stand still on the player's line of fire, unless they are bystanders.
void addWave(Scenario& scenario, std::size_t count, SpawnStart start, float time, std::size_t species = 0) {
    std::vector<glm::vec3> positions;
    positions.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        positions.emplace_back(5 + i, species == 0 ? 5 : 15, 0);
    }
    addAgents(scenario, positions, {}, species);
    scenario.spawns.back().start = start;
    scenario.spawns.back().time = time;
}

Scenario range() {
    Scenario scenario = field(30, 20);
    scenario.species = {{"zombie", coasting()}, {"bystander", coasting()}};
    addPlayer(scenario, {1, 5});
    return scenario;
}

void shoot(World& world, int shots) {
    world.apply(std::vector<Command>(shots, Shoot{{1, 0, 0}}));
}

// How many ticks run before any agent appears, or -1 if none does in ten seconds.
int ticksUntilMore(World& world) {
    const std::size_t before = world.agentCount();
    for (int tick = 0; tick < 600; ++tick) {
        world.step();
        if (world.agentCount() > before) {
            return tick;
        }
    }
    return -1;
}

} // namespace

class WavesTest : public QObject {
    Q_OBJECT

private slots:
    void spawnsThatStartTogetherAreOneWave() {
        Scenario scenario = range();
        using enum SpawnStart;
        for (const auto& [start, time] : {std::pair{Time, 0.0F},
                                          {Time, 5},
                                          {Time, 5},
                                          {Time, 0},
                                          {WithPrevious, 2},
                                          {Cleared, 5},
                                          {Time, 5},
                                          {Cleared, 0}}) {
            addWave(scenario, 1, start, time);
        }
        QCOMPARE(waveNumbers(scenario.spawns), (std::vector<std::size_t>{0, 1, 1, 0, 1, 2, 3, 4}));
    }

    void aWaveWaitsUntilTheWholeOfTheOneBeforeIsCleared() {
        Scenario scenario = range();
        addWave(scenario, 2, SpawnStart::Time, 0, 1);
        addWave(scenario, 2, SpawnStart::Time, 1);
        addWave(scenario, 1, SpawnStart::WithPrevious, 0.5F);
        addWave(scenario, 4, SpawnStart::Cleared, 2);
        addWave(scenario, 1, SpawnStart::WithPrevious, 0);
        addWave(scenario, 8, SpawnStart::Cleared, 0);
        World world(scenario);
        QVERIFY((world.waves() == WaveProgress{0, 3}));
        QCOMPARE(ticksUntilMore(world), 60);
        shoot(world, 2);
        QCOMPARE(ticksUntilMore(world), 29);
        QCOMPARE(ticksUntilMore(world), -1);
        QVERIFY((world.waves() == WaveProgress{1, 3}));

        shoot(world, 1);
        run(world, 50);
        world = World::restore(world.save());
        world.apply({SetParameter{0, "wander", 0}});
        QCOMPARE(ticksUntilMore(world), 70);
        QCOMPARE(world.agentCount(), 2U + 5U);
        shoot(world, 4);
        QCOMPARE(ticksUntilMore(world), -1);
        shoot(world, 1);
        QCOMPARE(ticksUntilMore(world), 0);
        QCOMPARE(world.agentCount(), 2U + 8U);
        QVERIFY((world.waves() == WaveProgress{3, 3}));
    }

    void theFirstWaveWaitsUntilItsSpeciesIsGone() {
        Scenario scenario = range();
        addWave(scenario, 2, SpawnStart::Time, 0, 1);
        addWave(scenario, 1, SpawnStart::Time, 0);
        addWave(scenario, 3, SpawnStart::Cleared, 0.5F);
        World world(scenario);
        QCOMPARE(ticksUntilMore(world), -1);
        shoot(world, 1);
        QCOMPARE(ticksUntilMore(world), 30);
    }

    void loweringThePopulationSparesAWave() {
        Scenario scenario = range();
        addCrowd(scenario, 10);
        addWave(scenario, 5, SpawnStart::Time, 0.1F);
        addWave(scenario, 3, SpawnStart::Cleared, 0);
        World world(scenario);
        run(world, 10);
        world.apply({SetPopulation{0, 4}});
        QCOMPARE(ticksUntilMore(world), -1);
        QVERIFY(world.agentCount() == 9 && world.agentsById()[3].id == 3 && world.agentsById()[4].id == 10);
    }

    void aFiredWaveThatJoinsThePopulationDoesNotComeAgain() {
        Scenario scenario = range();
        addWave(scenario, 5, SpawnStart::Time, 0.1F);
        World world(scenario);
        run(world, 10);
        scenario.spawns[0].time = 0;
        world.apply(changeBetween(world.scenario(), scenario).commands);
        QCOMPARE(world.agentCount(), 5U);
        world.apply({SetPopulation{0, 6}});
        QCOMPARE(world.agentCount(), 6U);
    }

    void aNewWaveWithTheIdOfADeletedOneFiresButTheOldOneBroughtBackDoesNot() {
        for (const std::size_t count : {5, 7}) {
            Scenario scenario = range();
            addWave(scenario, 5, SpawnStart::Time, 0.1F);
            World world(scenario);
            run(world, 10);
            world.apply({SetSpawns{}});
            scenario.spawns.clear();
            addWave(scenario, count, SpawnStart::Time, 0.1F);
            world.apply({SetSpawns{scenario.spawns}});
            QCOMPARE(ticksUntilMore(world), count == 5 ? -1 : 0);
            world.apply({SetPopulation{0, 0}});
            QCOMPARE(world.agentCount(), count == 5 ? 5U : 12U);
        }
    }

    void theHashTellsWhenAClearingCame() {
        const auto hashIfShotAt = [](int tick) {
            Scenario scenario = range();
            addWave(scenario, 1, SpawnStart::Time, 0);
            addWave(scenario, 1, SpawnStart::Cleared, 5);
            World world(scenario);
            run(world, tick);
            shoot(world, 1);
            run(world, 10 - tick);
            return world.hash();
        };
        QVERIFY(hashIfShotAt(2) != hashIfShotAt(3));
    }

    void aWaveThatIsEditedWhileItWaitsFollowsTheEdit() {
        Scenario scenario = range();
        addWave(scenario, 1, SpawnStart::Time, 0.5F);
        addWave(scenario, 3, SpawnStart::Cleared, 1);
        World world(scenario);
        run(world, 60);
        scenario.spawns[1].start = SpawnStart::WithPrevious;
        world.apply(changeBetween(world.scenario(), scenario).commands);
        QCOMPARE(ticksUntilMore(world), 30);
    }
};

THRONG_TEST_SUITE(WavesTest)
#include "waves_test.moc"
