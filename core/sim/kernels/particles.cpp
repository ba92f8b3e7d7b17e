// Compiled once for each instruction set; see CMakeLists.txt.
#include "sim/kernels/particles.h"

#include "sim/rules/couzin.h"
#include "sim/rules/vicsek.h"

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

HWY_NOINLINE void lookOut(const Scene& scene, const Batch& batch, const Senses& senses, Workspace& workspace,
                          Pulls& pulls) {
    const Behaviour& behaviour = behaviourOf(scene, batch.first());
    const std::uint32_t species = scene.agents.species[batch.first()];
    const auto nearestOf = [&](std::span<const std::uint32_t> others, float radius) THRONG_LAMBDA {
        return lookOutFor(others, radius, scene, batch, senses.reaching(radius), workspace);
    };
    pulls.flight = -nearestOf(scene.rosters.fearedBy(species), behaviour.fleeRadius);
    pulls.hunt = nearestOf(scene.rosters.preyOf(species), behaviour.huntRadius);
}

template <class Rules>
HWY_NOINLINE void findPulls(const Rules& rules, const Scene& scene, const Batch& batch, Workspace& workspace,
                            Pulls& pulls) {
    const std::uint32_t species = scene.agents.species[batch.first()];
    if (!scene.rosters.fearedBy(species).empty() || !scene.rosters.preyOf(species).empty()) {
        lookOut(scene, batch, rules.senses(), workspace, pulls);
        pulls.flight = rules.withinReach(pulls.flight);
        pulls.hunt = rules.withinReach(pulls.hunt);
    }
    rules.addNeighbours(Perception(scene, batch, rules.searchSenses(), workspace), batch,
                        headingsOf(scene.agents, batch), pulls);
    pulls.keepMostUrgent();
}

template <class Rules>
HWY_INLINE Vectors3 noisyWish(const Rules& rules, const Scene& scene, const Batch& batch, Vectors3 wish) {
    const std::uint64_t key = randomKey(scene.seed, scene.tick, Purpose::Noise);
    return flushed(rules.withNoise(wish, key, batch.load(scene.agents.id)));
}

template <class Rules>
void steerBy(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    const Rules rules(scene, behaviourOf(scene, members[0]));
    forEachBatch(scene.grid, members, rules.senses().radius, [&](const Batch& batch) THRONG_LAMBDA {
        Pulls pulls;
        findPulls(rules, scene, batch, workspace, pulls);
        const Vectors3 wish = pulls.wishFrom(headingsOf(scene.agents, batch));
        store(batch, noisyWish(rules, scene, batch, wish), scene.agents.guideHeading);
        noteSteered(scene, batch, hasDirection(pulls.hunt));
    });
}

// Neither model has a rule for walls, and one that only slid along them would end in a corner. So it bounces
// as a ball does, and forgets the wish that led it there. `lost` is the part of its heading that went into
// one.
HWY_INLINE Vectors3 bounced(AgentTable& agents, const Batch& batch, Vectors3 heading, Vectors3 lost) {
    constexpr float slightest = 1e-3F; // less is only rounding
    const Mask hit = hn::And(isLonger(lost, slightest), dot(heading, lost) > zeros());
    if (!any(hit)) {
        return heading;
    }
    store(batch, where(hn::Not(hit), load(batch, agents.guideHeading)), agents.guideHeading);
    const Vectors3 inward = unit(lost);
    return choose(hit, flushed(unit(heading - inward * (all(2) * dot(heading, inward)))), heading);
}

template <class Rules>
void moveBy(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    const Behaviour& behaviour = behaviourOf(scene, members[0]);
    const Rules rules(scene, behaviour);
    Floats drift = all(workspace.drift);
    for (std::size_t start = 0; start < members.size(); start += laneCount) {
        const Batch batch(&members[start], std::min(laneCount, members.size() - start));
        const Vectors3 from = load(batch, agents.x, agents.y, agents.z);
        const Vectors3 before = headingsOf(agents, batch);
        Vectors3 heading = flushed(rules.turned(before, load(batch, agents.guideHeading)));
        const Vectors3 way = Rules::movesBeforeTurning ? before : heading;
        Vectors3 lost = zeroVectors3();
        arrive(scene, batch, behaviour, from, rules.strokes(batch, from, way, lost, workspace), drift);
        heading = bounced(agents, batch, heading, lost);
        store(batch, heading, agents.headingX, agents.headingY, agents.headingZ);
        store(batch, heading * all(behaviour.speed), agents.vx, agents.vy, agents.vz);
    }
    workspace.drift = largestOf(drift);
}

HWY_NOINLINE float turnRate(const Scene& scene, const Vectors3& from, const Vectors3& to) {
    return hn::GetLane(degreesBetween(from, to)) / scene.dt;
}

// The pulls share the turn that it would make without noise, by their lengths. The noise has the rest.
template <class Rules>
Decision explainBy(const Scene& scene, std::uint32_t index, Workspace& workspace) {
    const Rules rules(scene, behaviourOf(scene, index));
    const Batch batch(&index, 1);
    const auto first = [](Vectors3 vectors) THRONG_LAMBDA { return SpilledVectors3(vectors).get(0); };
    const auto sizeOf = [](Vectors3 pull) THRONG_LAMBDA { return hn::GetLane(hn::Sqrt(dot(pull, pull))); };
    Pulls pulls;
    findPulls(rules, scene, batch, workspace, pulls);
    const Vectors3 heading = headingsOf(scene.agents, batch);
    const Vectors3 wish = pulls.wishFrom(heading);
    const Vectors3 calm = rules.turned(heading, wish);
    const Vectors3 next = flushed(rules.turned(heading, noisyWish(rules, scene, batch, wish)));

    Decision decision{.wish = first(next),
                      .lunging = any(hn::And(hasDirection(pulls.hunt), batch.occupied()))};
    float whole = 1e-6F;
    for (const NamedPull& rule : Rules::rules) {
        whole += sizeOf(pulls.*rule.pull);
    }
    const float rate = turnRate(scene, heading, calm);
    for (const auto& [key, pull] : Rules::rules) {
        decision.rules.push_back({key, first(unit(pulls.*pull)), rate * sizeOf(pulls.*pull) / whole});
    }
    decision.rules.push_back({"noise", first(unit(next - calm)), turnRate(scene, calm, next)});

    Perception(scene, batch, rules.searchSenses(), workspace)
        .forEach([&](const Sighting& other) THRONG_LAMBDA {
            if (any(hn::And(rules.notices(other, heading), batch.occupied()))) {
                decision.neighbours.push_back(scene.agents.id[other.index]);
            }
        });
    std::sort(decision.neighbours.begin(), decision.neighbours.end());
    return decision;
}

bool isVicsek(const Scene& scene, std::uint32_t index) {
    return behaviourOf(scene, index).model == Model::Vicsek;
}

} // namespace

void steerParticles(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    (isVicsek(scene, members[0]) ? steerBy<Vicsek> : steerBy<Couzin>)(scene, members, workspace);
}

void moveParticles(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    (isVicsek(scene, members[0]) ? moveBy<Vicsek> : moveBy<Couzin>)(scene, members, workspace);
}

Decision explainParticle(const Scene& scene, std::uint32_t index, Workspace& workspace) {
    return (isVicsek(scene, index) ? explainBy<Vicsek> : explainBy<Couzin>)(scene, index, workspace);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
