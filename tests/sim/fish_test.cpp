#include "lab/built_in.h"
#include "lab/execution.h"
#include "model/parameter.h"
#include "support/allocations.h"
#include "support/aquarium.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/reference.h"
#include "support/reference_fish.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>

#include <set>

using namespace throng;
using namespace throng::test;

namespace {

constexpr double touching = -2e-5; // the room of a fish that rests on a face, less rounding

bool isFish(const Scenario& scenario, const Agent& agent) {
    return swims(scenario.species[agent.species].behaviour.model);
}

double distanceBetween(glm::dvec3 a, glm::dvec3 b) {
    return glm::distance(a, b);
}

// Two schools, a hunter and some walkers, among pillars and over uneven ground.
Scenario lagoon(std::size_t fish, Edges edges = Edges::Solid) {
    Scenario scenario = tank(30, 24, 12);
    scenario.arena.bounds.edges = edges;
    scenario.target = {14, 12, 5};
    addPillar(scenario, box(8, 8, 10, 11), 5);
    addPillar(scenario, {{18, 14}, {22, 15}, {19, 18}}, 14);
    addHill(scenario, {22, 6}, 5, 4);
    addRamp(scenario, 3, 16, 10, 21, 3);
    Behaviour grouper(Model::Fish);
    grouper.guide = Guide::Group;
    grouper.fieldOfView = 250;
    grouper.maxNeighbours = 6;
    grouper.radius = 0.3F;
    scenario.species.push_back({"grouper", grouper});
    scenario.species.push_back({"shark", Behaviour(Model::Fish)});
    scenario.species.push_back({"crab", Behaviour()});
    scenario.relations = {{0, Attitude::Flees, 2}, {0, Attitude::Hunts, 3}, {2, Attitude::Hunts, 0}};
    addCrowd(scenario, fish);
    addCrowd(scenario, fish / 4, {}, 1);
    addCrowd(scenario, 3, {}, 2);
    addCrowd(scenario, 40, {}, 3);
    return scenario;
}

// With every position on a lattice that floats can hold far from the origin too.
Scenario shifted(Scenario scenario, glm::vec3 shift) {
    const auto move = [&](auto& point) {
        using Vector = std::remove_reference_t<decltype(point)>;
        point = glm::round(point * 64.0F) / 64.0F + Vector(shift);
    };
    move(scenario.arena.bounds.min);
    move(scenario.arena.bounds.max);
    for (Obstacle& obstacle : scenario.arena.obstacles) {
        std::for_each(obstacle.polygon.begin(), obstacle.polygon.end(), move);
        obstacle.height = std::round(obstacle.height * 64) / 64;
    }
    for (Spawn& spawn : scenario.spawns) {
        std::for_each(spawn.positions.begin(), spawn.positions.end(), move);
    }
    if (scenario.target) {
        move(*scenario.target);
    }
    return scenario;
}

Scenario withFishListed(Scenario scenario) {
    const std::vector<Agent> agents = World(scenario).agentsById();
    scenario.spawns.clear();
    for (const Agent& agent : agents) {
        if (isFish(scenario, agent)) {
            addAgents(scenario, {agent.position}, {agent.velocity}, agent.species);
        }
    }
    return scenario;
}

} // namespace

class FishTest : public QObject {
    Q_OBJECT

private slots:
    void aWholeStepEqualsTheReference() {
        std::map<std::string_view, int> turned;
        int compared = 0;
        int fromMemory = 0;
        int skipped = 0;
        for (unsigned seed = 0; seed < 60; ++seed) {
            Scenario scenario = withRandomFish(randomScenario(seed));
            scenario.settings.updateBudget = seed % 2 == 0 ? 0 : 25;
            scenario.settings.tickRate = seed % 5 == 0 ? 20 : 60;
            World world(scenario);
            ReferenceSchool reference(scenario);
            for (int tick = 0; tick < (seed % 2 == 0 ? 3 : 9); ++tick) {
                const std::vector<Agent> before = world.agentsById();
                world.step();
                for (const Agent& after : world.agentsById()) {
                    if (!isFish(scenario, after)) {
                        continue;
                    }
                    const bool steered = after.everSteered && after.ticksSinceSteered == 0;
                    const ReferenceStep expected = reference.step(before, before[after.id], steered);
                    if (expected.borderline) {
                        ++skipped;
                        continue;
                    }
                    const QString place =
                        QString("seed %1, tick %2, id %3").arg(seed).arg(tick).arg(after.id);
                    QVERIFY2(distanceBetween(after.heading, expected.heading) < 2e-4, qPrintable(place));
                    QVERIFY2(!expected.position ||
                                 glm::length(offsetBetween(scenario.arena.bounds, after.position,
                                                           *expected.position)) < 5e-5,
                             qPrintable(place));
                    ++compared;
                    fromMemory += after.everSteered && !steered ? 1 : 0;
                    for (const auto& [key, rate] : expected.degreesPerSecond) {
                        ++turned[key];
                    }
                }
            }
        }
        qInfo("%d steps compared, %d from memory, %d too close to call", compared, fromMemory, skipped);
        THRONG_VERIFY_BELOW(skipped, compared / 5);
        THRONG_VERIFY_BELOW(3000, fromMemory);
        QCOMPARE(turned.size(), 9U);
        for (const auto& [key, count] : turned) {
            QVERIFY2(count > 500, key.data());
        }
    }

    void explainingGivesTheTurnsThatItReallyMakes() {
        for (unsigned seed = 100; seed < 130; ++seed) {
            const Scenario scenario = withRandomFish(randomScenario(seed));
            World world(scenario);
            run(world, 20);
            const std::vector<Agent> agents = world.agentsById();
            std::map<std::uint32_t, glm::vec3> wishes;
            for (const Agent& agent : agents) {
                if (!isFish(scenario, agent)) {
                    continue;
                }
                const Decision decision = *world.explain(agent.id);
                wishes[agent.id] = decision.wish;
                ReferenceStep expected = ReferenceSchool(scenario).step(agents, agent, true);
                if (expected.borderline) {
                    continue;
                }
                QCOMPARE(decision.neighbours, expected.neighbours);
                QCOMPARE(decision.closest, expected.closest);
                QCOMPARE(decision.rules.size(), 9U);
                for (const RuleShare& share : decision.rules) {
                    QVERIFY(findParameter(parametersOf(Model::Fish), share.rule) != nullptr);
                    THRONG_VERIFY_NEAR(share.weight, expected.degreesPerSecond[share.rule], 0.5);
                    THRONG_VERIFY_NEAR(glm::length(share.share()), share.weight, 0.01);
                }
            }
            world.step();
            for (const Agent& agent : world.agentsById()) {
                QVERIFY(!isFish(scenario, agent) || agent.heading == wishes[agent.id]);
            }
        }
    }

    // On a lattice most distances tie, and so many fish lie in several layers of cells. A lone species has a
    // search of its own, and another for ties, so it is tried on the lattice and off it.
    void theClosestNeighbourEqualsBruteForce() {
        for (unsigned seed = 0; seed < 15; ++seed) {
            Dice dice(seed);
            Scenario scenario = tank(16, 16, seed < 6 ? 16 : 64);
            scenario.arena.bounds.edges = static_cast<Edges>(seed % 3);
            scenario.species = {{"many", straightSwimmer(0)}, {"few", straightSwimmer(0)}};
            scenario.species[0].behaviour.senseRadius = 2;
            scenario.species[0].behaviour.guide = seed < 3 ? Guide::Group : Guide::Closest;
            scenario.species[1].behaviour.senseRadius = 7;
            const auto height =
                static_cast<std::size_t>(scenario.arena.bounds.max.z) + (seed % 3 == 2 ? 8 : 0);
            scenario.species.resize(seed < 9 ? 2 : 1);
            for (std::size_t species = 0; species < scenario.species.size(); ++species) {
                std::vector<glm::vec3> positions(species == 0 ? 1100 : 100);
                for (glm::vec3& position : positions) {
                    position = glm::vec3{dice.below(16), dice.below(16), dice.below(height)} + 0.5F;
                    if (seed >= 12) { // by steps that leave distances exact
                        position += glm::vec3{dice.below(32), dice.below(32), dice.below(32)} / 128.0F;
                    }
                }
                addAgents(scenario, positions, {}, species);
            }
            const World world(scenario);
            const std::vector<Agent> agents = world.agentsById();
            for (const Agent& agent : agents) {
                std::set<std::pair<double, std::uint32_t>> near;
                for (const Agent& other : agents) {
                    const double distance =
                        glm::length(offsetBetween(scenario.arena.bounds, agent.position, other.position));
                    if (other.id != agent.id && distance <= (agent.species == 0 ? 2 : 7)) {
                        near.emplace(distance, other.id);
                    }
                }
                const Decision decision = *world.explain(agent.id);
                QCOMPARE(decision.neighbours.size(), near.size());
                QCOMPARE(decision.closest, near.empty() ? std::nullopt : std::optional(near.begin()->second));
            }
        }
    }

    void aSceneFarFromTheOriginGivesTheSameSteps() {
        const glm::vec3 shift(20'000, -24'000, 17'000);
        std::size_t compared = 0;
        std::size_t together = 0;
        for (unsigned seed = 0; seed < 30; ++seed) {
            const Scenario scenario = withFishListed(withRandomFish(randomScenario(seed)));
            World near(shifted(scenario, {0, 0, 0}));
            World far(shifted(scenario, shift));
            if (!near.takeNotices().empty() || !far.takeNotices().empty()) { // the lattice put one in a wall
                continue;
            }
            for (const int ticks : {1, 9}) {
                run(near, ticks);
                run(far, ticks);
                const std::vector<Agent> moved = far.agentsById();
                for (const Agent& agent : near.agentsById()) {
                    const double apart = glm::length(offsetBetween(
                        near.scenario().arena.bounds, agent.position, moved[agent.id].position - shift));
                    if (ticks == 1) {
                        THRONG_VERIFY_BELOW(distanceBetween(agent.heading, moved[agent.id].heading), 1e-5);
                        THRONG_VERIFY_BELOW(apart, 0.02); // that far out, bodies keep 1 cm more from walls
                    } else {
                        ++compared;
                        together += apart < 0.005 ? 1 : 0;
                    }
                }
            }
        }
        THRONG_VERIFY_BELOW(500U, compared);
        THRONG_VERIFY_BELOW(compared * 0.95, together); // rounding may tip a threshold for the rest
    }

    void stepsTooSmallForAPositionAddUp() {
        Scenario scenario = tank(10, 10, 10);
        scenario.settings.tickRate = 1000;
        scenario.species[0].behaviour = straightSwimmer(0.09F);
        addPillar(scenario, box(5.25F, 3, 6, 7), 9);
        addAgents(scenario, {{5, 5, 5}}, {{-1, 2, 2}});
        const glm::vec3 shift(29'000, -29'000, 29'000);
        World world(shifted(scenario, shift));
        run(world, 10'000);
        THRONG_VERIFY_BELOW(distanceBetween(world.agent(0).position - shift, {4.7, 5.6, 5.6}), 0.003);
    }

    void scatteredFishCircleTheTargetAsOneSchool() {
        std::vector<double> rings;
        for (const int rate : {30, 120}) {
            Scenario scenario = tank(40, 40, 16);
            scenario.settings.tickRate = static_cast<float>(rate);
            scenario.target = {20, 20, 8};
            addPillar(scenario, box(8, 8, 11, 11), 16);
            addPillar(scenario, box(26, 18, 28, 22), 6);
            addCrowd(scenario, 200);
            World world(scenario);
            THRONG_VERIFY_BELOW(50, measure(world).all.clusters);
            double milling = 0;
            double largest = 0;
            double ring = 0;
            for (int second = 0; second < 160; ++second) {
                for (int tick = 0; tick < rate; ++tick) {
                    world.step();
                    THRONG_VERIFY_BELOW(touching, leastRoom(world));
                }
                if (second >= 150) {
                    milling += measure(world).all.milling / 10;
                    largest += measure(world).all.largestCluster / 10;
                    for (const Agent& agent : world.agentsById()) {
                        ring += distanceBetween(agent.position, *scenario.target) / 2000;
                    }
                }
            }
            qInfo("%d Hz: milling %.2f, school of %.0f, %.2f m from the target", rate, milling, largest,
                  ring);
            THRONG_VERIFY_BELOW(0.9, milling);
            THRONG_VERIFY_BELOW(190, largest);
            THRONG_VERIFY_NEAR(ring, 4.5, 1);
            rings.push_back(ring);
        }
        THRONG_VERIFY_NEAR(rings[0], rings[1], 0.2);
    }

    void theSharkKeepsCuttingThroughABaitBallThatHolds() {
        World world(builtInScenario("bait-ball"));
        const glm::vec3 target = *world.scenario().target;
        run(world, 900);
        int passes = 0;
        bool within = false;
        for (int second = 0; second < 75; ++second) {
            run(world, 60);
            const std::vector<Agent> agents = world.agentsById();
            const auto countNear = [&](glm::vec3 place, double range) {
                return std::count_if(agents.begin(), agents.end() - 1, [&](const Agent& fish) {
                    return distanceBetween(fish.position, place) < range;
                });
            };
            const glm::vec3 shark = agents.back().position;
            THRONG_VERIFY_BELOW(1800, countNear(target, 9));
            THRONG_VERIFY_BELOW(countNear(shark, 0.8), 5);
            passes += !within && distanceBetween(shark, target) < 4 ? 1 : 0;
            within = distanceBetween(shark, target) < 4;
        }
        THRONG_VERIFY_BELOW(3, passes);
    }

    void theSchoolFollowsATargetThatIsMoved() {
        Scenario scenario = tank(60, 20, 16);
        scenario.target = {10, 10, 8};
        addCrowd(scenario, 60, box(5, 5, 15, 15));
        World world(scenario);
        run(world, 300);
        const glm::vec3 target(50, 10, 9);
        world.apply({SetTarget{target}});
        run(world, 2400);
        for (const Agent& agent : world.agentsById()) {
            THRONG_VERIFY_BELOW(distanceBetween(agent.position, target), 8);
        }
    }

    void fishOnOnePointPart() {
        for (const auto& [count, shift] : {std::pair{2U, 0.0F}, {100U, 0.0F}, {2U, 25'000.0F}}) {
            for (const Guide guide : {Guide::Closest, Guide::Group}) {
                Scenario scenario = tank(60, 60, 60);
                scenario.species[0].behaviour.guide = guide;
                addAgents(scenario, std::vector(count, glm::vec3(30)),
                          std::vector(count, glm::vec3(1, 0, 0)));
                World world(shifted(scenario, glm::vec3(shift)));
                QCOMPARE(world.explain(0)->neighbours.size(), count - 1);
                run(world, 300);
                THRONG_VERIFY_BELOW(0.3, measure(world).all.nearestMean);
                THRONG_VERIFY_BELOW(touching, leastRoom(world));
            }
        }
    }

    void aFishThatFacesStraightAwayStillTurnsRound() {
        for (const glm::vec3 heading : {glm::vec3(1, 0, 0), glm::vec3(0, 0, 1)}) {
            Scenario scenario = tank(60, 60, 60);
            scenario.species[0].behaviour = straightSwimmer(0);
            scenario.species[0].behaviour.targetTurn = 90;
            scenario.target = 30.0F - heading * 20.0F;
            addAgents(scenario, {glm::vec3(30)}, {heading});
            World world(scenario);
            run(world, 60);
            THRONG_VERIFY_NEAR(glm::dot(world.agent(0).heading, heading), 0, 1e-4);
            run(world, 61);
            THRONG_VERIFY_BELOW(distanceBetween(world.agent(0).heading, -heading), 1e-6);
        }
    }

    void walkersAndSwimmersIgnoreEachOther() {
        for (const std::size_t kept : {0U, 1U}) {
            Scenario both = tank(12, 12, 3);
            both.species.push_back({"zombie", Behaviour()});
            both.species[0].behaviour.maxNeighbours = both.species[1].behaviour.maxNeighbours = 3;
            both.species[1].behaviour.wander = 0;
            addCrowd(both, 100, {}, kept);
            World alone(both);
            addCrowd(both, 100, {}, 1 - kept);
            World together(both);
            run(alone, 90);
            run(together, 90);
            std::vector<Agent> agents = together.agentsById();
            agents.resize(100);
            QVERIFY(agents == alone.agentsById());
        }
    }

    void everyParameterActsOnTheNextTick() {
        World start(lagoon(500));
        run(start, 20);
        const std::string state = start.save();
        start.step();
        const std::map<std::string_view, double> values{{"sense_radius", 0.5}, {"radius", 1}};
        for (const Parameter& parameter : parametersOf(Model::Fish)) {
            const bool canBeHalved = parameter.type() == ParameterType::Number;
            const double value = values.contains(parameter.key) ? values.at(parameter.key)
                                 : canBeHalved                  ? parameter.initial / 2
                                                                : 1 - parameter.initial;
            World world = World::restore(state);
            world.apply({SetParameter{0, std::string(parameter.key), value}});
            world.step();
            QVERIFY2(world.agentsById() != start.agentsById(), parameter.key.data());
        }
    }

    void anyValueAtItsLimitKeepsTheRunFinite() {
        for (const Parameter& parameter : parametersOf(Model::Fish)) {
            for (const double value : {parameter.allowed.min, parameter.allowed.max}) {
                for (const Edges edges : {Edges::Solid, Edges::Wrap, Edges::Open}) {
                    World world(lagoon(30, edges));
                    world.apply({SetParameter{0, std::string(parameter.key), value}});
                    run(world, 8);
                    QVERIFY2(leastRoom(world) > touching, parameter.key.data());
                    for (const Agent& agent : world.agentsById()) {
                        THRONG_VERIFY_NEAR(glm::length(agent.heading), 1, 1e-5);
                    }
                }
            }
        }
    }

    void everyThreadCountAndInstructionSetGivesThePinnedHash() {
        const QString pinned =
            readFile(QString(THRONG_GOLDEN_DIR "/hashes-revision-%1.txt").arg(modelRevision));
        for (const InstructionSet set : allInstructionSets) {
            for (const int threads : {1, 2, 7}) {
                World world(lagoon(2000), {makeExecution(threads).tasks, set});
                run(world, 15);
                world.apply({SetSetting{"update_budget", 1100}, SetTarget{glm::vec3(20, 8, 3)},
                             PutObstacle{{.id = 9, .polygon = box(12, 10, 16, 14), .height = 7}}});
                run(world, 15);
                world.apply({SetBounds{{{0, 0, 0}, {28, 24, 10}, Edges::Wrap}}, SetPopulation{1, 600}});
                run(world, 15);
                const QString line = QString("lagoon %1\n").arg(world.hash(), 16, 16, QChar('0'));
                QVERIFY2(pinned.contains(line), qPrintable(line));
            }
        }
    }

    void aRestoredSchoolHasTheSameFutureOnEveryInstructionSet() {
        for (unsigned seed = 0; seed < 45; ++seed) {
            Scenario scenario = withRandomFish(seed < 24 ? randomScenario(seed) : randomUnevenScenario(seed));
            scenario.settings.updateBudget = seed % 2 == 0 ? 11 : 0;
            scenario.settings.tickRate = seed % 5 == 1 ? 2 : 30;
            World original(scenario);
            run(original, 25);
            const std::string state = original.save();
            run(original, 25);
            for (const InstructionSet set : allInstructionSets) {
                World restored = World::restore(state, {nullptr, set});
                run(restored, 25);
                QVERIFY2(restored.save() == original.save(), qPrintable(QString("seed %1").arg(seed)));
            }
        }
    }

    void onlyAScenarioWithSwimmersPaysForTheirState() {
        Scenario scenario = field(40, 40);
        addCrowd(scenario, 1000);
        World world(scenario);
        World untouched(scenario);
        const SetSpecies::Entry zombie{scenario.species[0], 0};
        world.apply(
            {SetSpecies{{zombie, {{"fish", Behaviour(Model::Fish)}, std::nullopt}}}, SetPopulation{1, 0}});
        THRONG_VERIFY_BELOW(untouched.save().size() + 1000 * 60, world.save().size());
        run(world, 10);
        run(untouched, 10);
        world.apply({SetSpecies{{zombie}}});
        QVERIFY(world.save() == untouched.save());
        QCOMPARE(world.hash(), untouched.hash());
    }

    void aSteadyTickAllocatesNothing() {
        World world(lagoon(600));
        run(world, 200);
        const std::size_t before = bytesAllocated();
        run(world, 60);
        QCOMPARE(bytesAllocated(), before);
    }
};

THRONG_TEST_SUITE(FishTest)
#include "fish_test.moc"
