// Compiled once for each instruction set; see CMakeLists.txt.
#include "sim/kernels/swimming.h"

#include "sim/kernels/particles.h"
#include "sim/rules/fish.h"

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

HWY_NOINLINE Closest look(const Scene& scene, const Batch& batch, const Senses& senses, Workspace& workspace,
                          Memory& memory) {
    const Behaviour& behaviour = behaviourOf(scene, batch.first());
    const std::uint32_t species = scene.agents.species[batch.first()];
    memory.toThreat = lookOutFor(scene.rosters.fearedBy(species), behaviour.fleeTurn, scene, batch,
                                 senses.reaching(behaviour.fleeRadius), workspace);
    memory.toPrey = lookOutFor(scene.rosters.preyOf(species), behaviour.huntTurn, scene, batch,
                               senses.reaching(behaviour.huntRadius), workspace);
    // A guide that is found nearby is the closest of all, so the search widens only while some fish has none.
    float reach = behaviour.guide == Guide::Closest
                      ? std::min(std::max(scene.easyReach, senses.radius / 16), senses.radius)
                      : senses.radius;
    for (;; reach = std::min(2 * reach, senses.radius)) {
        const Closest closest = lookAtNeighbours(
            scene, batch, behaviour, Perception(scene, batch, senses.reaching(reach), workspace), memory);
        if (reach == senses.radius || !any(hn::Not(hasDirection(memory.guideHeading)))) {
            return closest;
        }
    }
}

// Returns how far each fish really went.
HWY_INLINE Vectors3 advance(const Scene& scene, const Batch& batch, const Behaviour& behaviour,
                            const Water& water, Vectors3 from, Vectors3 heading, Floats& drift) {
    AgentTable& agents = scene.agents;
    const Vectors3 velocity = heading * all(behaviour.speed);
    const Strokes strokes = strokesThrough(water, water.tank(), scene, batch, from, velocity);
    store(batch, choose(strokes.hindered, strokes.travelled * all(1 / scene.dt), velocity), agents.vx,
          agents.vy, agents.vz);
    arrive(scene, batch, behaviour, from, strokes, drift);
    return strokes.travelled;
}

} // namespace

void steerSwimmers(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    if (behaviourOf(scene, members[0]).model != Model::Fish) {
        steerParticles(scene, members, workspace);
        return;
    }
    const Senses senses = sensesOf(behaviourOf(scene, members[0]));
    forEachBatch(scene.grid, members, senses.radius, [&](const Batch& batch) THRONG_LAMBDA {
        Memory memory;
        look(scene, batch, senses, workspace, memory);
        remember(scene.agents, batch, memory);
        noteSteered(scene, batch, hasDirection(memory.toPrey));
    });
}

void swim(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    const Behaviour& behaviour = behaviourOf(scene, members[0]);
    if (behaviour.model != Model::Fish) {
        moveParticles(scene, members, workspace);
        return;
    }
    const Water water = waterFor(scene, behaviour, workspace);
    const Fish fish(scene, behaviour, water);
    Floats drift = all(workspace.drift);
    for (std::size_t start = 0; start < members.size(); start += laneCount) {
        const Batch batch(&members[start], std::min(laneCount, members.size() - start));
        const Vectors3 position = load(batch, agents.x, agents.y, agents.z);
        const Memory memory = recall(agents, batch);
        const Vectors3 heading = fish.nextHeading(
            batch, position, memory, [](Fish::Turn, Vectors3, Vectors3, Vectors3) THRONG_LAMBDA {});
        store(batch, heading, agents.headingX, agents.headingY, agents.headingZ);
        leaveBehind(agents, batch, memory, advance(scene, batch, behaviour, water, position, heading, drift));
    }
    workspace.drift = largestOf(drift);
}

Decision explainSwimmer(const Scene& scene, std::uint32_t index, Workspace& workspace) {
    const AgentTable& agents = scene.agents;
    const Behaviour& behaviour = behaviourOf(scene, index);
    if (behaviour.model != Model::Fish) {
        return explainParticle(scene, index, workspace);
    }
    const Senses senses = sensesOf(behaviour);
    const Batch batch(&index, 1);
    Decision decision;

    Memory memory;
    const Closest closest = look(scene, batch, senses, workspace, memory);
    if (any(hn::And(closest.found(), batch.occupied()))) {
        decision.closest = agents.id[static_cast<std::size_t>(hn::GetLane(closest.index))];
    }
    decision.lunging = any(hn::And(hasDirection(memory.toPrey), batch.occupied()));
    decision.neighbours = neighboursOf(scene, batch, senses, workspace);

    for (const std::string_view key : Fish::keys) {
        decision.rules.push_back({key});
    }
    // Two turns share turn_around. Their angles add up, and the greater gives the direction.
    const auto note = [&](Fish::Turn turn, Vectors3 direction, Vectors3 before,
                          Vectors3 after) THRONG_LAMBDA {
        RuleShare& share = decision.rules[turn];
        const float rate = hn::GetLane(degreesBetween(before, after)) / scene.dt;
        if (rate >= share.weight && any(hn::And(hasDirection(direction), batch.occupied()))) {
            share.direction = SpilledVectors3(unit(direction)).get(0);
        }
        share.weight += std::min(rate, behaviour.*Fish::rates[turn]);
    };
    const Water water = waterFor(scene, behaviour, workspace);
    const Vectors3 position = load(batch, agents.x, agents.y, agents.z);
    decision.wish =
        SpilledVectors3(Fish(scene, behaviour, water).nextHeading(batch, position, memory, note)).get(0);
    return decision;
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
