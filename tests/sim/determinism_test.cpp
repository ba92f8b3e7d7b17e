#include "lab/execution.h"
#include "lab/scenario_files.h"
#include "model/scenario_json.h"
#include "sim/bytes.h"
#include "support/allocations.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/program.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>

#include <condition_variable>
#include <mutex>
#include <set>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

using namespace throng;
using namespace throng::test;

namespace {

Scenario goldenYard(Edges edges = Edges::Solid, int budget = 0) {
    Warnings warnings;
    Scenario scenario = loadScenario(THRONG_GOLDEN_DIR "/yard.json", warnings);
    scenario.arena.bounds.edges = edges;
    scenario.settings.updateBudget = budget;
    return scenario;
}

Scenario withUnevenGround(Scenario scenario) {
    addRamp(scenario, 30, 10, 42, 20, 2);
    addPlatform(scenario, box(42, 8, 55, 24), 2);
    addHill(scenario, {50, 45}, 12, 4);
    addHill(scenario, {0, 50}, 5, 6);
    const std::vector<float> heights{0, 0.5F, 0.25F, 1, 0, 0.75F};
    scenario.arena.terrain = {{-10, 5}, {70, 65}, 3, std::make_shared<const std::vector<float>>(heights)};
    scenario.species[0].behaviour.uphill = 3;
    scenario.species[0].behaviour.eyeHeight = 0.5F;
    return scenario;
}

// With all of the hunt but leaders, which have a hash of their own.
Scenario withHunt(Scenario scenario) {
    addPlayer(scenario, {0, 10}, {{60, 12}, {60, 60}, {0, 60}}).speed = 40;
    scenario.player->bodyContact = true;
    scenario.settings.budgetSchedule = BudgetSchedule::NearPlayer;
    scenario.relations = {{0, Attitude::Hunts, 1}, {1, Attitude::Flees, 0}};
    scenario.species[1].behaviour.scentSteering = ScentSteering::Align;
    return scenario;
}

QString pinnedHashes() {
    return readFile(QString(THRONG_GOLDEN_DIR "/hashes-revision-%1.txt").arg(modelRevision));
}

QString lineFor(const char* scene, std::uint64_t hash) {
    return QString("%1 %2\n").arg(scene).arg(hash, 16, 16, QChar('0'));
}

// With a command of each kind on the way.
std::uint64_t eventfulHash(const Scenario& scenario, const Execution& execution) {
    World world(scenario, execution);
    run(world, 40);
    world.apply({SetParameter{0, "sense_radius", 3.25}, SetPopulation{0, 4200}, RemoveObstacle{1},
                 PutObstacle{{.id = 9, .polygon = box(26, 20, 34, 50)}}});
    run(world, 40);
    world.apply({SetPopulation{1, 100}, SetBounds{{{-8, 5, 0}, {66, 65, 10}, scenario.arena.bounds.edges}}});
    if (scenario.player) {
        world.apply({DrivePlayer{glm::vec2(-0.1F, -0.2F)}, Shoot{{-1, -0.5F, 0}}, Shoot{{-1, -1, -0.1F}}});
    }
    run(world, 40);
    return world.hash();
}

} // namespace

class DeterminismTest : public QObject {
    Q_OBJECT

private slots:
    void everyThreadCountAndInstructionSetGivesThePinnedHash_data() {
        QTest::addColumn<int>("edges");
        QTest::addColumn<int>("budget");
        QTest::addColumn<bool>("uneven");
        QTest::addColumn<bool>("hunt");
        QTest::newRow("solid") << static_cast<int>(Edges::Solid) << 0 << false << false;
        QTest::newRow("wrap") << static_cast<int>(Edges::Wrap) << 2500 << false << false;
        QTest::newRow("open") << static_cast<int>(Edges::Open) << 333 << false << false;
        QTest::newRow("uneven") << static_cast<int>(Edges::Solid) << 1500 << true << false;
        QTest::newRow("hunt") << static_cast<int>(Edges::Wrap) << 0 << false << true;
        QTest::newRow("uneven-hunt") << static_cast<int>(Edges::Solid) << 900 << true << true;
    }

    // A change that moves these hashes must raise modelRevision, and pin new ones under it.
    void everyThreadCountAndInstructionSetGivesThePinnedHash() {
        QFETCH(int, edges);
        QFETCH(int, budget);
        QFETCH(bool, uneven);
        QFETCH(bool, hunt);
        Scenario scenario = goldenYard(static_cast<Edges>(edges), budget);
        scenario = uneven ? withUnevenGround(scenario) : scenario;
        scenario = hunt ? withHunt(scenario) : scenario;
        for (const InstructionSet set : allInstructionSets) {
            if (set > widestInstructionSet()) {
                qWarning("This processor cannot run %s.", std::string(nameOf(set)).c_str());
                continue;
            }
            QCOMPARE(World(field(1, 1), {nullptr, set}).instructionSet(), set);
            for (const int threads : {1, 2, 7}) {
                const std::uint64_t hash = eventfulHash(scenario, {makeExecution(threads).tasks, set});
                const QString line = lineFor(QTest::currentDataTag(), hash);
                QVERIFY2(pinnedHashes().contains(line), qPrintable(QString("%1, %2 threads: %3")
                                                                       .arg(std::string(nameOf(set)).c_str())
                                                                       .arg(threads)
                                                                       .arg(line)));
            }
        }
    }

    // Without body contact one sort serves several ticks, and all these sums follow its order.
    void aHordeAndASchoolThatAreSortedSeldomGiveThePinnedHash() {
        Scenario scenario = field(70, 70);
        scenario.species[0].behaviour.bodyContact = false;
        scenario.species.push_back({"fish", Behaviour(Model::Fish)});
        scenario.species[1].behaviour.guide = Guide::Group;
        addCrowd(scenario, 4000);
        addCrowd(scenario, 3000, {}, 1);
        for (const InstructionSet set : allInstructionSets) {
            for (const int threads : {1, 2, 7}) {
                World world(scenario, {makeExecution(threads).tasks, set});
                run(world, 30);
                const QString line = lineFor("seldom-sorted", world.hash());
                QVERIFY2(pinnedHashes().contains(line), qPrintable(line));
            }
        }
    }

    // Bodies press on walls all the time here, so that each rounding in the sweep shows in the hash.
    void aCrowdAmongJaggedWallsGivesThePinnedHash() {
        Dice dice(11);
        Scenario scenario = field(240, 30);
        scenario.species[0].behaviour.obstacleAvoidance = 0;
        scenario.species[0].behaviour.acceleration = 20;
        for (int left = 500; left > 0; --left) {
            const glm::vec2 corner{dice.between(0, 238), dice.between(0, 28)};
            addObstacle(scenario, {corner, corner + glm::vec2{dice.between(1, 3), dice.between(-1, 1)},
                                   corner + glm::vec2{dice.between(-1, 1), dice.between(1, 3)}});
        }
        addCrowd(scenario, 6000);
        World world(scenario);
        run(world, 200);
        const QString line = lineFor("jagged", world.hash());
        QVERIFY2(pinnedHashes().contains(line), qPrintable(line));
    }

    void randomWorldsAreTheSameOnEveryInstructionSet() {
        for (unsigned seed = 0; seed < 120; ++seed) {
            Scenario scenario = seed < 90 ? randomScenario(seed) : randomUnevenScenario(seed);
            scenario = seed % 5 < 2 ? withRandomHunt(scenario, seed) : scenario;
            scenario.settings.updateBudget = seed % 4 == 0 ? 30 : 0;
            std::set<std::string> states;
            for (const InstructionSet set : allInstructionSets) {
                World world(scenario, {nullptr, set});
                run(world, 40);
                states.insert(world.save());
            }
            QVERIFY2(states.size() == 1, qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void sevenThreadsAreReallySeven() {
        const Execution execution = makeExecution(7);
        std::mutex mutex;
        std::condition_variable arrived;
        std::set<std::size_t> workers;
        forEachChunk(execution.tasks.get(), 7, 1, [&](std::size_t, std::size_t, std::size_t worker) {
            std::unique_lock lock(mutex);
            workers.insert(worker);
            arrived.notify_all();
            arrived.wait_for(lock, std::chrono::seconds(20), [&] { return workers.size() == 7; });
        });
        QCOMPARE(workers, (std::set<std::size_t>{0, 1, 2, 3, 4, 5, 6}));
    }

    void theHostsDenormalModeChangesNothing() {
#ifdef __x86_64__
        Scenario scenario = field(30, 30);
        scenario.arena.bounds = {{-15, -15, 0}, { 15, 15, 5 }};
        scenario.species[0].behaviour.wander = 0;
        scenario.species[0].behaviour.drag = 20;
        addCrowd(scenario, 20);
        addAgents(scenario, {{ 0, 0, 0 }}, {{ 1e-3F, 1, 0 }});
        const auto hash = [&] {
            World world(scenario);
            run(world, 900);
            return world.hash();
        };
        const std::uint64_t expected = hash();
        constexpr unsigned flushToZero = 0x8040;
        const unsigned mode = _mm_getcsr();
        _mm_setcsr(mode | flushToZero);
        const std::uint64_t flushed = hash();
        _mm_setcsr(mode);
        QCOMPARE(flushed, expected);
#else
        QSKIP("The denormal mode is set only on x86-64.");
#endif
    }

    void watchingChangesNothing() {
        World watched(goldenYard(Edges::Solid, 700));
        World unwatched(goldenYard(Edges::Solid, 700));
        for (std::uint32_t tick = 0; tick < 60; ++tick) {
            QVERIFY(measure(watched).all.agents > 0 && watched.explain(tick * 50) && !watched.save().empty());
            watched.apply({});
            watched.step();
            unwatched.step();
        }
        QVERIFY(watched.save() == unwatched.save());
    }

    void aRestoredWorldHasTheSameFuture() {
        for (unsigned seed = 0; seed < 57; ++seed) {
            Dice dice(seed);
            Scenario scenario = seed < 45 ? randomScenario(seed) : randomUnevenScenario(seed);
            scenario = seed % 7 < 3 ? withRandomHunt(scenario, seed) : scenario;
            scenario.settings.updateBudget = seed % 2 == 0 ? 11 : 0;
            scenario.settings.budgetSchedule = BudgetSchedule::NearPlayer;
            if (seed % 5 == 1) { // steps as long as the arena is wide
                scenario.settings.tickRate = 2;
                scenario.species[0].behaviour.maxSpeed = 60;
                scenario.species[0].behaviour.acceleration = 100;
                scenario.species[0].behaviour.obstacleDistance = 50;
            }
            addCrowd(scenario, 20);
            scenario.spawns.back().time = dice.between(0.1F, 1.5F);
            World original(scenario);
            run(original, static_cast<int>(dice.below(30)));
            original.apply({SetParameter{0, "cohesion", dice.between(0, 3)}, SetPopulation{0, 70}});
            run(original, static_cast<int>(dice.below(30)));

            World restored = World::restore(original.save(), {nullptr, allInstructionSets[seed % 4]});
            QVERIFY(restored.scenario() == original.scenario());
            for (int tick = 0; tick < 80; ++tick) {
                QCOMPARE(restored.hash(), original.hash());
                for (World* world : {&original, &restored}) {
                    world->apply(tick == 50 ? std::vector<Command>{SetPopulation{0, 80}}
                                            : std::vector<Command>{});
                    world->step();
                }
            }
            QVERIFY(restored.save() == original.save());
        }
    }

    void aDamagedStateIsRefused() {
        const std::string state = World(randomScenario(1)).save();
        Dice dice(1);
        for (std::size_t trial = 0; trial < 300; ++trial) {
            const std::size_t place = trial < 40 ? trial : dice.below(state.size());
            std::string flipped = state;
            flipped[place] = static_cast<char>(flipped[place] ^ (1 << dice.below(8)));
            THRONG_VERIFY_CONTAINS(errorOf([&] { World::restore(flipped); }), "saved state");
            THRONG_VERIFY_CONTAINS(errorOf([&] { World::restore(state.substr(0, place)); }), "saved state");
        }
    }

    // The time that a step takes grows with its length.
    void aForgedStateCannotMakeStepsEndless() {
        Scenario scenario = field(20, 20);
        addHill(scenario, {10, 10}, 5, 2);
        scenario.species.push_back({"fish", Behaviour(Model::Fish)});
        addCrowd(scenario, 1);
        addCrowd(scenario, 1, {}, 1);
        addPlayer(scenario, {3, 3}, {{16, 18}});
        World world(scenario);
        world.apply({DrivePlayer{glm::vec2(1, 0)}});
        run(world, 5);
        std::string sound = world.save();
        sound.resize(sound.size() - 8);

        int refused = 0;
        int accepted = 0;
        for (std::size_t place = sound.size() - 4; place >= 24 + toJson(scenario).size(); place -= 4) {
            std::string forged = sound;
            const float huge = -5e10F;
            std::memcpy(&forged[place], &huge, sizeof huge);
            append(forged, checksumOf(forged), 8);
            try {
                World restored = World::restore(forged);
                run(restored, 3);
                ++accepted;
            } catch (const InputError&) {
                ++refused;
            }
        }
        QVERIFY(accepted > 0);
        QVERIFY(refused >= 2 * 10 + 6); // the remainders, headings and efforts of both, and of the player
    }

    void theHashNoticesTheSmallestChange() {
        Scenario scenario = field(10, 10);
        addAgents(scenario, {{5, 5, 0}, {7, 5, 0}});
        const std::uint64_t hash = World(scenario).hash();
        scenario.spawns[0].positions[1].x = std::nextafter(7.0F, 8.0F);
        QVERIFY(World(scenario).hash() != hash);
    }

    void aSteadyTickAllocatesNothing() {
        for (const Scenario& scenario :
             {goldenYard(), goldenYard(Edges::Solid, 500), withUnevenGround(goldenYard(Edges::Solid, 500)),
              withHunt(goldenYard(Edges::Solid, 500))}) {
            World world(scenario);
            run(world, 300);
            const std::size_t before = bytesAllocated();
            run(world, 100);
            QCOMPARE(bytesAllocated(), before);
        }
    }

    void memoryFollowsTheAgentsAndNotTheArea() {
        Scenario scenario = field(20'000, 20'000);
        addObstacle(scenario, box(5, 5, 9, 9));
        addObstacle(scenario, box(19'990, 19'990, 19'995, 19'995));
        addCrowd(scenario, 100);
        const std::size_t before = bytesAllocated();
        World world(scenario);
        run(world, 10);
        QVERIFY(bytesAllocated() > before);
        THRONG_VERIFY_BELOW(bytesAllocated() - before, 200'000U);
    }
};

THRONG_TEST_SUITE(DeterminismTest)
#include "determinism_test.moc"
