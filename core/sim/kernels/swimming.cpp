// Compiled once for each instruction set; see CMakeLists.txt.
#include "sim/kernels/swimming.h"

#include "sim/rules/fish.h"

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

const Behaviour& behaviourOf(const Scene& scene, std::uint32_t index) {
    return scene.species[scene.agents.species[index]].behaviour;
}

Water waterFor(const Scene& scene, const Behaviour& behaviour, Workspace& workspace) {
    return {scene.around, behaviour.radius, workspace.near, workspace.nearCliffs.cliffs};
}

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

// As for walkers, the anchor's age is how long a fish has been getting nowhere.
HWY_INLINE void moveAnchors(const Scene& scene, const Batch& batch, const Behaviour& behaviour,
                            Vectors3 position) {
    AgentTable& agents = scene.agents;
    const Vectors3 anchor = load(batch, agents.anchorX, agents.anchorY, agents.anchorZ);
    const Mask held = behaviour.speed > stuckDistance / stuckTime
                          ? isShorter(shortest(scene.walls.bounds(), position - anchor), stuckDistance)
                          : noLanes();
    store(batch, choose(held, anchor, position), agents.anchorX, agents.anchorY, agents.anchorZ);
    batch.store(choose(held, batch.load(agents.anchoredAt), allInts(stampOf(scene.tick + 1))),
                agents.anchoredAt.data());
}

// Returns how far each fish really went.
HWY_INLINE Vectors3 advance(const Scene& scene, const Batch& batch, const Behaviour& behaviour,
                            const Water& water, Vectors3 from, Vectors3 heading, Floats& drift) {
    AgentTable& agents = scene.agents;
    const Vectors3 velocity = heading * all(behaviour.speed);
    const Vectors3 wanted = velocity * all(scene.dt);
    const Vectors3 owed = load(batch, agents.remainderX, agents.remainderY, agents.remainderZ);
    Strokes strokes(water.tank(), from, wanted, owed);
    strokes.wrapAround(scene.walls);
    if (water.hasSolids()) {
        strokes.slideAlongSolids(scene, batch, water, from, wanted + owed);
    }
    store(batch, strokes.to, agents.x, agents.y, agents.z);
    store(batch, strokes.remainder, agents.remainderX, agents.remainderY, agents.remainderZ);
    store(batch, choose(strokes.hindered, strokes.travelled * all(1 / scene.dt), velocity), agents.vx,
          agents.vy, agents.vz);
    moveAnchors(scene, batch, behaviour, strokes.to);
    const Vectors3 shift = shortest(scene.walls.bounds(), strokes.to - from);
    drift = hn::Max(hn::Max(drift, hn::Abs(shift.x)), hn::Max(hn::Abs(shift.y), hn::Abs(shift.z)));
    return strokes.travelled;
}

} // namespace

void steerSwimmers(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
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
