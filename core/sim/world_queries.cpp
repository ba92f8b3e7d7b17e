#include "sim/rays.h"
#include "sim/simulation.h"
#include "sim/stuck.h"

#include <algorithm>

// All that can be asked of a world without changing it.
namespace throng {

const Scenario& World::scenario() const {
    return simulation_->state.scenario;
}

std::uint64_t World::tick() const {
    return simulation_->state.tick;
}

std::vector<std::uint32_t> World::firedWaves() const {
    std::vector<std::uint32_t> ids;
    for (const auto& [id, wave] : simulation_->state.firedWaves) {
        ids.push_back(id);
    }
    return ids;
}

double World::time() const {
    return static_cast<double>(tick()) / scenario().settings.tickRate;
}

InstructionSet World::instructionSet() const {
    return simulation_->stepper.instructionSet();
}

std::size_t World::agentCount() const {
    return simulation_->state.agents.size();
}

Agent World::agent(std::size_t index) const {
    const WorldState& state = simulation_->state;
    const AgentTable& agents = state.agents;
    return {.id = agents.id[index],
            .species = agents.species[index],
            .position = {agents.x[index], agents.y[index], agents.z[index]},
            .velocity = {agents.vx[index], agents.vy[index], agents.vz[index]},
            .heading = {agents.headingX[index], agents.headingY[index], agents.headingZ[index]},
            .wish = {agents.wishX[index], agents.wishY[index]},
            .ticksSinceSteered = ticksSince(agents.steeredAt[index], state.tick),
            .everSteered = (agents.steeredAt[index] & neverSteered) == 0,
            .stuck = isStuck(agents.anchoredAt[index], state.tick, state.scenario.settings.tickRate),
            .lunging = (agents.flags[index] & lungingFlag) != 0,
            .reachedPlayer = (agents.flags[index] & reachedPlayerFlag) != 0,
            .frozen = (agents.flags[index] & frozenFlag) != 0};
}

std::vector<Agent> World::agentsById() const {
    std::vector<Agent> agents(agentCount());
    for (std::size_t index = 0; index < agents.size(); ++index) {
        agents[index] = agent(index);
    }
    std::sort(agents.begin(), agents.end(), [](const Agent& a, const Agent& b) { return a.id < b.id; });
    return agents;
}

const AgentTable& World::agentTable() const {
    return simulation_->state.agents;
}

std::span<const std::uint32_t> World::indicesById() const {
    return simulation_->idOrder.indices(agentTable());
}

std::uint32_t World::nextId() const {
    return simulation_->state.nextId;
}

std::optional<std::size_t> World::indexOf(std::uint32_t id) const {
    return simulation_->idOrder.indexOf(agentTable(), id);
}

void World::findWithin(glm::vec3 centre, float radius, std::vector<std::uint32_t>& indices) const {
    indices.clear();
    if (!(radius >= 0) || !std::isfinite(centre.x + centre.y + centre.z)) {
        return;
    }
    const Walls& walls = simulation_->around.walls;
    const AgentTable& agents = agentTable();
    const glm::vec2 place = walls.wrapped(Point(centre));
    const Sorting& sorting = simulation_->stepper.sorting();
    sorting.grid().findCandidates(place, radius + sorting.drift(), simulation_->candidates);
    for (const IndexRange range : simulation_->candidates) {
        for (std::uint32_t i = range.begin; i < range.end; ++i) {
            const glm::dvec3 offset = walls.bounds().shortest(
                glm::dvec3(agents.x[i], agents.y[i], agents.z[i]) - glm::dvec3(place, centre.z));
            if (squaredLength(Point(offset)) + offset.z * offset.z <= double{radius} * radius) {
                indices.push_back(i);
            }
        }
    }
}

std::optional<Decision> World::explain(std::uint32_t id) const {
    const std::uint32_t* const ids = simulation_->state.agents.id.data();
    const auto index = static_cast<std::uint32_t>(std::find(ids, ids + agentCount(), id) - ids);
    if (index == agentCount()) {
        return std::nullopt;
    }
    return explainAt(index);
}

Decision World::explainAt(std::size_t index) const {
    return simulation_->stepper.explain(simulation_->state, simulation_->around,
                                        static_cast<std::uint32_t>(index));
}

std::optional<PlayerState> World::player() const {
    return simulation_->state.player;
}

std::span<const Scent> World::scents() const {
    return simulation_->state.trail.scents();
}

WaveProgress World::waves() const {
    return simulation_->waves.progress();
}

std::vector<LeaderPath> World::leaderPaths() const {
    return pathsOf(simulation_->state.plans, simulation_->around.ground);
}

std::optional<RayHit> World::firstAlong(glm::vec3 origin, glm::vec3 direction) const {
    const std::optional<BodyHit> hit =
        firstBodyAlong(simulation_->state, simulation_->around, origin, direction, simulation_->nearWalls);
    if (!hit) {
        return std::nullopt;
    }
    return RayHit{simulation_->state.agents.id[hit->index], static_cast<float>(hit->distance)};
}

const GridLayout& World::gridLayout() const {
    return simulation_->stepper.sorting().grid().layout();
}

} // namespace throng
