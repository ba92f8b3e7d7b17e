#include "reference_particles.h"

#include "lab/built_in.h"
#include "lab/execution.h"
#include "lab/insight/muting.h"
#include "lab/insight/rules.h"
#include "lab/metrics.h"
#include "support/allocations.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/scenes.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>
#include <set>

using namespace throng;
using namespace throng::test;
using namespace throng::test::particles;

namespace {

constexpr std::array bothModels{Model::Vicsek, Model::Couzin};

// One species with no noise, at ten ticks a second.
Scenario space(Model model, float side, Edges edges) {
    Scenario scenario{.species = {{"bird", Behaviour(model)}}};
    scenario.arena.bounds = {{0, 0, 0}, {side, side, side}, edges};
    scenario.settings.tickRate = 10;
    scenario.species[0].behaviour.noise = 0;
    scenario.species[0].behaviour.speed = 2;
    return scenario;
}

// One to three species of the two models, with any senses, some of which reach beyond the arena.
Scenario randomParticles(unsigned seed) {
    Dice dice(seed);
    Scenario scenario = space(Model::Vicsek, dice.between(6, 30), static_cast<Edges>(seed % 3));
    scenario.seed = seed;
    scenario.species.clear();
    for (std::size_t species = 0, count = 1 + dice.below(3); species < count; ++species) {
        Behaviour behaviour(bothModels[dice.below(2)]);
        const float reach = dice.oneIn(6) ? 60 : 5;
        behaviour.noise = 0;
        behaviour.speed = dice.oneIn(3) ? dice.between(0.01F, 0.2F) : dice.between(1, 6);
        behaviour.fieldOfView = dice.oneIn(2) ? 360 : dice.between(60, 350);
        behaviour.fleeRadius = dice.between(0, 3);
        behaviour.huntRadius = dice.between(0, 4);
        if (behaviour.model == Model::Vicsek) {
            behaviour.senseRadius = dice.between(0.5F, reach);
        } else {
            behaviour.repulsionRadius = dice.between(0.2F, 1.2F);
            behaviour.orientationWidth = dice.oneIn(4) ? 0 : dice.between(0, 4);
            behaviour.attractionWidth = dice.between(0, reach);
            behaviour.turnRate = dice.oneIn(3) ? 3600 : dice.between(10, 400);
        }
        scenario.species.push_back({"kind" + std::to_string(species), behaviour});
        addCrowd(scenario, 1 + dice.below(dice.oneIn(8) ? 400 : 90), {}, species);
    }
    if (scenario.species.size() > 1 && dice.oneIn(2)) {
        scenario.relations = {{0, Attitude::Flees, 1}, {1, Attitude::Hunts, 0}};
    }
    if (scenario.species.size() > 2) {
        scenario.relations.push_back({0, Attitude::Hunts, 2});
    }
    return scenario;
}

// With noise, obstacles, and at times a budget, uneven ground, fish and walkers.
Scenario randomRoughParticles(unsigned seed) {
    Dice dice(seed + 1000);
    Scenario scenario = randomParticles(seed);
    const float side = scenario.arena.bounds.max.x;
    for (Species& species : scenario.species) {
        species.behaviour.noise = dice.between(0, 90);
        species.behaviour.speed *= dice.oneIn(4) ? 20 : 1;
    }
    scenario.settings.updateBudget = dice.oneIn(3) ? 17 : 0;
    addObstacle(scenario, box(side * 0.3F, side * 0.2F, side * 0.3F + 0.05F, side * 0.8F));
    if (seed % 2 == 0) {
        addHill(scenario, {side * 0.7F, side * 0.7F}, side * 0.2F, side * 0.3F);
        addRamp(scenario, side * 0.5F, side * 0.1F, side * 0.8F, side * 0.3F, 1.5F);
    }
    for (const Model model : {Model::Fish, Model::Horde}) {
        if (dice.oneIn(3)) {
            scenario.species.push_back({std::string(nameOf(model)), Behaviour(model)});
            addCrowd(scenario, 10, {}, scenario.species.size() - 1);
        }
    }
    return scenario;
}

// Kolmogorov and Smirnov's statistic against the uniform law on 0…1, times √n. It exceeds 2 once in 1,500
// samples.
double unevenness(std::vector<double> sample) {
    std::ranges::sort(sample);
    const auto count = static_cast<double>(sample.size());
    double gap = 0;
    for (std::size_t rank = 0; rank < sample.size(); ++rank) {
        gap = std::max(gap, std::abs(sample[rank] - (static_cast<double>(rank) + 0.5) / count));
    }
    return gap * std::sqrt(count);
}

// Calls visit(wish, heading) for each agent and tick of a noisy crowd that can turn at once.
template <class Visit>
void forEachNoisyTurn(Model model, float noise, const Visit& visit) {
    Scenario scenario = space(model, 20, Edges::Open);
    scenario.species[0].behaviour.noise = noise;
    scenario.species[0].behaviour.turnRate = model == Model::Couzin ? 3600 : 0;
    addCrowd(scenario, 120);
    World world(scenario);
    for (int tick = 0; tick < 150; ++tick) {
        const std::vector<Agent> before = world.agentsById();
        world.step();
        for (const Agent& after : world.agentsById()) {
            if (const PlainStep plain(scenario, before, before[after.id]); !plain.borderline) {
                visit(plain.wish, Vector(after.heading));
            }
        }
    }
}

} // namespace

class ReferenceModelsTest : public QObject {
    Q_OBJECT

private slots:
    void stepsAndExplanationsEqualBruteForce() {
        std::size_t compared = 0;
        std::size_t all = 0;
        for (unsigned seed = 0; seed < 90; ++seed) {
            const Scenario scenario = randomParticles(seed);
            const Bounds& bounds = scenario.arena.bounds;
            World world(scenario);
            for (int tick = 0; tick < 6; ++tick) {
                const std::vector<Agent> before = world.agentsById();
                std::vector<Decision> decisions;
                decisions.reserve(before.size());
                for (const Agent& agent : before) {
                    decisions.push_back(*world.explain(agent.id));
                }
                world.step();
                for (const Agent& after : world.agentsById()) {
                    const Behaviour& behaviour = scenario.species[after.species].behaviour;
                    const PlainStep plain(scenario, before, before[after.id]);
                    const Vector end = Vector(before[after.id].position) + plain.step;
                    const auto meetsFace = [&](int axis) {
                        return std::min(end[axis], bounds.max[axis] - end[axis]) < behaviour.radius + 0.01;
                    };
                    ++all;
                    if (plain.borderline ||
                        (bounds.edges == Edges::Solid && (meetsFace(0) || meetsFace(1))) ||
                        (bounds.edges != Edges::Open && fillsVolume(behaviour.model) && meetsFace(2))) {
                        continue;
                    }
                    ++compared;
                    QCOMPARE(decisions[after.id].neighbours, plain.neighbours);
                    QVERIFY(decisions[after.id].wish == after.heading);
                    THRONG_VERIFY_BELOW(degreesBetween(after.heading, plain.heading), 0.01);
                    THRONG_VERIFY_BELOW(glm::length(bounds.shortest(Vector(after.position) - end)), 1e-4);
                    THRONG_VERIFY_BELOW(glm::length(Vector(after.velocity) - plain.velocity), 1e-3);
                }
            }
        }
        THRONG_VERIFY_BELOW(all * 9 / 10, compared);
    }

    void vicseksNoiseIsUniformOverItsFullWidth() {
        for (const float noise : {30.0F, 360.0F}) {
            std::vector<double> shares;
            forEachNoisyTurn(Model::Vicsek, noise, [&](Vector wish, Vector heading) {
                const double angle = std::atan2(glm::cross(wish, heading).z, glm::dot(wish, heading));
                shares.push_back(glm::degrees(angle) / noise + 0.5);
            });
            QVERIFY(shares.size() > 15'000);
            THRONG_VERIFY_BELOW(unevenness(shares), 2.0);
            THRONG_VERIFY_NEAR(std::ranges::min(shares), 0, 1e-3);
            THRONG_VERIFY_NEAR(std::ranges::max(shares), 1, 1e-3);
        }
    }

    // The length of a Gaussian step in two dimensions follows Rayleigh's law.
    void couzinsNoiseIsGaussianAndAlikeInAllDirections() {
        for (const double noise : {2.865, 25.0}) {
            std::vector<double> tails;
            std::vector<double> bearings;
            forEachNoisyTurn(Model::Couzin, static_cast<float>(noise), [&](Vector wish, Vector heading) {
                const double sigmas = degreesBetween(wish, heading) / noise;
                tails.push_back(std::exp(-sigmas * sigmas / 2));
                const Vector side = unit(glm::cross(wish, Vector(1, 2, 3)));
                const double bearing =
                    std::atan2(glm::dot(heading, side), glm::dot(heading, glm::cross(wish, side)));
                bearings.push_back(bearing / (2 * std::numbers::pi) + 0.5);
            });
            QVERIFY(tails.size() > 15'000);
            THRONG_VERIFY_BELOW(unevenness(tails), 2.0);
            THRONG_VERIFY_BELOW(unevenness(bearings), 2.0);
        }
    }

    // Independent errors leave a lone particle a memory of its heading of (sin(η/2) / (η/2))^ticks.
    void aLoneParticlesErrorsAreIndependentFromTickToTick() {
        Scenario scenario = space(Model::Vicsek, 1000, Edges::Wrap);
        scenario.species[0].behaviour.senseRadius = 0;
        scenario.species[0].behaviour.noise = 90;
        addCrowd(scenario, 20'000);
        World world(scenario);
        const std::vector<Agent> before = world.agentsById();
        run(world, 6);
        double memory = 0;
        for (const Agent& after : world.agentsById()) {
            memory += glm::dot(after.heading, before[after.id].heading) / 20'000.0;
        }
        const double half = std::numbers::pi / 4;
        THRONG_VERIFY_NEAR(memory, std::pow(std::sin(half) / half, 6), 0.015);
    }

    void spawnsHaveRandomHeadingsAndFillAPlaneOrABall() {
        for (const Model model : bothModels) {
            Scenario scenario = space(model, 10, Edges::Open);
            addCrowd(scenario, 5000); // far more than would fit as bodies
            std::vector<double> places;
            std::vector<double> bearings;
            std::vector<double> pitches;
            for (const Agent& agent : World(scenario).agentsById()) {
                QVERIFY(model == Model::Couzin || (agent.position.z == 0 && agent.heading.z == 0));
                THRONG_VERIFY_BELOW(glm::length(agent.velocity - agent.heading * 2.0F), 1e-6);
                places.push_back(model == Model::Couzin ? std::pow(glm::length(agent.position - 5.0F) / 5, 3)
                                                        : agent.position.x / 10);
                bearings.push_back(std::atan2(agent.heading.y, agent.heading.x) / (2 * std::numbers::pi) +
                                   0.5);
                pitches.push_back(agent.heading.z / 2 + 0.5);
            }
            QCOMPARE(places.size(), 5000U);
            THRONG_VERIFY_BELOW(unevenness(places), 2.0);
            THRONG_VERIFY_BELOW(unevenness(bearings), 2.0);
            QVERIFY(model == Model::Vicsek || unevenness(pitches) < 2);
        }
    }

    void listedPlacesAreKeptAndAVelocityGivesOnlyTheHeading() {
        for (const Model model : bothModels) {
            Scenario scenario = space(model, 100, Edges::Open);
            const float low = model == Model::Couzin ? -40 : 0;
            addAgents(scenario, {{0, 0, low}, {50, 50, 7}}, {{0, 30, 0}, {3, 0, -4}});
            World world(scenario);
            QVERIFY(world.takeNotices().empty() && world.agentsById()[0].position == glm::vec3(0, 0, low));
            run(world, 100);
            const std::vector<Agent> agents = world.agentsById();
            THRONG_VERIFY_BELOW(glm::distance(agents[0].position, {0, 20, low}), 1e-4);
            // Couzin's space has no floor, and Vicsek's particle keeps its height.
            const glm::vec3 end = model == Model::Couzin ? glm::vec3(62, 50, -9) : glm::vec3(70, 50, 7);
            THRONG_VERIFY_BELOW(glm::distance(agents[1].position, end), 1e-4);
        }
    }

    void anObstacleGivesAnOpenArenaItsFloorBack() {
        Scenario scenario = space(Model::Couzin, 100, Edges::Open);
        addAgents(scenario, {{5, 5, -20}}, {{0, 0, -1}});
        World world(scenario);
        world.apply({PutObstacle{{.polygon = box(50, 50, 51, 51)}}});
        QCOMPARE(world.agent(0).position.z, 0.25F);
        run(world, 11);
        THRONG_VERIFY_NEAR(world.agent(0).position.z, 2.25, 1e-4);
    }

    void particlesBounceOffEdgesObstaclesAndCliffsAsABallDoes() {
        for (const Model model : bothModels) {
            for (int wall = 0; wall < 3; ++wall) {
                Scenario scenario = space(model, 20, Edges::Solid);
                if (wall == 1) {
                    addObstacle(scenario, box(19, 0, 19.05F, 20));
                } else if (wall == 2) {
                    addPlatform(scenario, box(19, 0, 20, 20), 3);
                }
                addAgents(scenario, {{17, 5, model == Model::Couzin ? 1 : 0}}, {{4, 3, 0}});
                World world(scenario);
                run(world, 30);
                THRONG_VERIFY_BELOW(glm::distance(world.agent(0).velocity, {-1.6F, 1.2F, 0}), 0.01);
                THRONG_VERIFY_NEAR(world.agent(0).position.y, 8.6, 0.01);
            }
        }
    }

    void anOrderedGroupIsNotCaughtInACorner() {
        for (const Model model : bothModels) {
            Scenario scenario = space(model, 30, Edges::Solid);
            scenario.species[0].behaviour.noise = 3;
            scenario.species[0].behaviour.orientationWidth = model == Model::Couzin ? 8 : 0;
            addCrowd(scenario, 100);
            World world(scenario);
            run(world, 1000);
            double stuck = 0;
            for (int sample = 0; sample < 20; ++sample) {
                run(world, 50);
                stuck += measure(world).all.stuck / 20;
            }
            THRONG_VERIFY_BELOW(stuck, 10);
        }
    }

    void nobodyEntersASolidOrLeavesItsPlaneOrSlowsDown() {
        for (unsigned seed = 0; seed < 36; ++seed) {
            const Scenario scenario = randomRoughParticles(seed);
            const Bounds& bounds = scenario.arena.bounds;
            const Ring& wall = scenario.arena.obstacles[0].polygon;
            World world(scenario);
            const std::vector<Agent> start = world.agentsById();
            for (int tick = 0; tick < 100; ++tick) {
                world.step();
                for (const Agent& agent : world.agentsById()) {
                    const Behaviour& behaviour = scenario.species[agent.species].behaviour;
                    if (std::ranges::count(bothModels, behaviour.model) == 0) {
                        continue;
                    }
                    const glm::vec2 place = agent.position;
                    const bool flat = behaviour.model == Model::Vicsek;
                    const float room = behaviour.radius - 1e-4F;
                    THRONG_VERIFY_NEAR(glm::length(agent.velocity), behaviour.speed, behaviour.speed * 1e-5);
                    THRONG_VERIFY_BELOW(referenceHeight(scenario.arena, place),
                                        agent.position.z + (flat ? 1e-4 : -room));
                    QVERIFY(glm::distance(place, glm::clamp(place, wall[0], wall[2])) > room ||
                            (!flat && agent.position.z > 3));
                    QVERIFY(!flat || std::abs(agent.position.z - start[agent.id].position.z) < 1e-3);
                    const float margin = bounds.edges == Edges::Solid ? room : 0;
                    QVERIFY(bounds.edges == Edges::Open ||
                            glm::clamp(place, glm::vec2(margin), glm::vec2(bounds.max) - margin) == place);
                }
            }
        }
    }

    void aThinWallStopsTheFastestAndHidesThoseBehindIt() {
        for (const Model model : bothModels) {
            const auto west = [&](bool withOthers, bool wallsBlockSight) {
                Scenario scenario = space(model, 2.9F, Edges::Solid);
                scenario.species[0].behaviour.speed = 50;
                scenario.species[0].behaviour.wallsBlockSight = wallsBlockSight;
                addObstacle(scenario, box(1.5F, -1, 1.55F, 4));
                addAgents(scenario, {{1, 1, 1}}, {{2, 1, 0}});
                addCrowd(scenario, withOthers ? 20 : 0, box(1.9F, 0, 2.9F, 2.9F));
                scenario.spawns[0].positions[0].z = model == Model::Couzin ? 1 : 0;
                World world(scenario);
                run(world, 50);
                return world.agentsById()[0].position;
            };
            THRONG_VERIFY_BELOW(west(true, false).x, 1.5);
            QVERIFY(west(true, true) == west(false, true));
            QVERIFY(west(true, true) != west(true, false));
        }
    }

    void thoseOnOnePointCountEachOtherAndPart() {
        for (const Model model : bothModels) {
            for (const std::size_t count : {2, 100}) {
                Scenario scenario = space(model, 50, Edges::Open);
                scenario.species[0].behaviour.noise = model == Model::Vicsek ? 30 : 0;
                addAgents(scenario, std::vector(count, glm::vec3(5, 5, 5)),
                          std::vector(count, glm::vec3(1, 0, 0)));
                World world(scenario);
                QCOMPARE(world.explain(0)->neighbours.size(), count - 1);
                run(world, 40);
                THRONG_VERIFY_BELOW(model == Model::Vicsek ? 0.01 : 0.3, measure(world).all.nearestMean);
            }
        }
    }

    void betweenItsTurnsAParticleKeepsItsLastWish() {
        for (const Model model : bothModels) {
            Scenario scenario = space(model, 500, Edges::Open);
            scenario.settings.updateBudget = 1;
            scenario.species[0].behaviour.noise = model == Model::Vicsek ? 90 : 0;
            addAgents(scenario, {{0, 0, 0}, {0, 10, 0}}, {{1, 0, 0}, {1, 0, 0}});
            addCrowd(scenario, 58, box(200, 200, 500, 500));
            World world(scenario);
            while (!world.agentsById()[0].everSteered) {
                QVERIFY(world.agentsById()[0].heading == glm::vec3(1, 0, 0));
                world.step();
            }
            const Vector first = world.agentsById()[0].heading;
            QVERIFY(first != Vector(1, 0, 0));
            run(world, 10);
            QCOMPARE(measure(world).all.steered, 1);
            THRONG_VERIFY_NEAR(degreesBetween(first, world.agentsById()[0].heading),
                               model == Model::Couzin ? 40 : 0, 1e-3);
        }
    }

    void metricsCountNeighboursOutToTheLastZoneAndDensityPerAreaOrVolume() {
        Scenario scenario = space(Model::Couzin, 50, Edges::Open);
        addAgents(scenario, {{1, 1, 1}, {1, 1, -1}, {1, 1, -3}, {1, 1, -3.5F}, {1, 1, 18.4F}});
        Metrics metrics = measure(World(scenario)).all;
        THRONG_VERIFY_NEAR(metrics.neighboursMean, (4 + 3 + 3 + 3 + 1) / 5.0, 1e-9);
        THRONG_VERIFY_NEAR(metrics.densityMean, (1 + 1 + 2 + 2 + 1) / 5.0 / 8, 1e-9);

        scenario = space(Model::Vicsek, 2, Edges::Wrap);
        addCrowd(scenario, 40);
        metrics = measure(World(scenario)).all;
        QCOMPARE(metrics.densityMean, 10);
    }

    void sharesAddUpToTheTurnAndMutingARuleTakesItsShareAway() {
        for (const Model model : bothModels) {
            Scenario scenario = space(model, 12, Edges::Open);
            addCrowd(scenario, 200);
            const World calm(scenario);
            for (const Agent& agent : calm.agentsById()) {
                const Decision decision = *calm.explain(agent.id);
                double sum = 0;
                for (const Parameter* rule : rulesOf(model)) {
                    sum += shareOf(decision, rule->key);
                }
                THRONG_VERIFY_NEAR(sum, degreesBetween(agent.heading, decision.wish) * 10, 0.05);
            }
            scenario.species[0].behaviour.noise = 20;
            scenario.species[0].behaviour.orientationWidth *= 3; // or attraction drowns it
            scenario.species.push_back({"prey", scenario.species[0].behaviour});
            scenario.species.push_back({"hawk", scenario.species[0].behaviour});
            scenario.species[0].behaviour.fleeRadius = scenario.species[0].behaviour.huntRadius = 3;
            scenario.relations = {{0, Attitude::Hunts, 1}, {0, Attitude::Flees, 2}};
            addCrowd(scenario, 2, {}, 1);
            addCrowd(scenario, 2, {}, 2);
            for (const Parameter* rule : rulesOf(model)) {
                const auto largestShare = [&](const World& world) {
                    float largest = 0;
                    for (std::uint32_t id = 0; id < 200; ++id) {
                        largest = std::max(largest, shareOf(*world.explain(id), rule->key));
                    }
                    return largest;
                };
                Muting muting;
                muting.set(scenario.species[0], rule->key, Voice::Muted);
                QVERIFY2(largestShare(World(scenario)) > 5, rule->key.data());
                QVERIFY2(largestShare(World(muting.appliedTo(scenario))) < 0.05, rule->key.data());
            }
        }
    }

    void everyInstructionSetAndARestoredWorldHaveTheSameFuture() {
        for (unsigned seed = 0; seed < 48; ++seed) {
            const Scenario scenario = seed < 12 ? randomParticles(seed) : randomRoughParticles(seed);
            std::set<std::string> states;
            for (const InstructionSet set : allInstructionSets) {
                World world(scenario, {nullptr, set});
                run(world, 13);
                if (set != InstructionSet::Scalar) {
                    world = World::restore(world.save(), {nullptr, set});
                }
                run(world, 30);
                states.insert(world.save());
            }
            QVERIFY2(states.size() == 1, qPrintable(QString("seed %1").arg(seed)));
        }
    }

    // A change that moves these hashes must raise modelRevision, and pin new ones under it.
    void everyThreadCountAndInstructionSetGivesThePinnedHashes() {
        Scenario vicsek = space(Model::Vicsek, 30, Edges::Wrap);
        vicsek.species[0].behaviour = Behaviour(Model::Vicsek);
        addCrowd(vicsek, 4000);
        Scenario couzin = space(Model::Couzin, 120, Edges::Open);
        couzin.species[0].behaviour = Behaviour(Model::Couzin);
        addCrowd(couzin, 2500);
        Scenario mixed = space(Model::Vicsek, 60, Edges::Solid);
        mixed.species[0].behaviour.noise = 45;
        mixed.species.push_back({"fish", Behaviour(Model::Couzin)});
        mixed.relations = {{0, Attitude::Flees, 1}, {1, Attitude::Hunts, 0}};
        mixed.settings.updateBudget = 1500;
        addObstacle(mixed, {{10, 10}, {30, 14}, {18, 35}});
        addHill(mixed, {45, 45}, 10, 6);
        addCrowd(mixed, 1500);
        addCrowd(mixed, 800, {}, 1);

        const QString pinned =
            readFile(QString(THRONG_GOLDEN_DIR "/reference-models-revision-%1.txt").arg(modelRevision));
        QString lines;
        for (const auto& [name, scenario] :
             {std::pair("vicsek", vicsek), {"couzin", couzin}, {"mixed", mixed}}) {
            std::set<std::uint64_t> hashes;
            for (const InstructionSet set : allInstructionSets) {
                for (const int threads : {1, 2, 7}) {
                    World world(scenario, {makeExecution(threads).tasks, set});
                    run(world, 15);
                    hashes.insert(world.hash());
                }
            }
            QCOMPARE(hashes.size(), 1U);
            lines += QString("%1 %2\n").arg(name).arg(*hashes.begin(), 16, 16, QChar('0'));
        }
        QVERIFY2(lines == pinned, qPrintable(lines));
    }

    void aSteadyTickAllocatesNothing() {
        for (const char* key : {"vicsek", "couzin-torus"}) {
            World world(builtInScenario(key));
            run(world, 100);
            const std::size_t before = bytesAllocated();
            run(world, 300);
            QCOMPARE(bytesAllocated(), before);
        }
    }
};

THRONG_TEST_SUITE(ReferenceModelsTest)
#include "reference_models_test.moc"
