#include "sim/world.h"

#include "model/items.h"
#include "model/population.h"
#include "model/validation.h"
#include "model/wording.h"
#include "sim/player/player_motion.h"
#include "sim/rays.h"
#include "sim/snapshot.h"
#include "sim/spawning/census.h"
#include "sim/spawning/spawner.h"
#include "sim/spawning/wave_clock.h"
#include "sim/stepper.h"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

bool anyBodyGrew(const Scenario& before, const Scenario& after) {
    return !std::equal(
        before.species.begin(), before.species.end(), after.species.begin(), after.species.end(),
        [](const Species& a, const Species& b) { return a.behaviour.radius >= b.behaviour.radius; });
}

void report(const Scenario& scenario, const Spawn& spawn, const SpawnResult& result, Warnings& notices) {
    const auto say = [&](const std::string& verb, std::size_t count, const std::string& reason) {
        const auto entry = std::find_if(scenario.spawns.begin(), scenario.spawns.end(),
                                        [&](const Spawn& one) { return one.id == spawn.id; });
        const std::string place = entry == scenario.spawns.end()
                                      ? ""
                                      : "spawns[" + std::to_string(entry - scenario.spawns.begin()) + "]: ";
        notices.push_back(place + verb + " " + countText(count) + " of " + countText(spawn.count) +
                          " agents of " + inQuotes(scenario.species[spawn.species].name) + reason);
    };
    if (result.placed < spawn.count) {
        say("placed", result.placed,
            result.zoneIsSolid
                ? "; the zone lies outside the arena or within obstacles, or is too narrow or too steep "
                  "for a body"
                : "; there is no free room for the rest");
    }
    if (result.moved > 0) {
        say("moved", result.moved, " out of walls, to the nearest free place");
    }
}

} // namespace

struct World::Simulation {
    Simulation(WorldState start, Execution execution)
        : state(std::move(start)), around(state.scenario.arena), stepper(std::move(execution)) {
        state.agents.setForSwimmers(hasSwimmers(state.scenario.species));
    }

    std::vector<SpawnResult> spawn(const std::vector<Spawn>& spawns) {
        std::vector<SpawnResult> results = spawnAgents(state, around, spawns);
        for (std::size_t i = 0; i < spawns.size(); ++i) {
            report(state.scenario, spawns[i], results[i], notices);
        }
        return results;
    }

    // Must follow any change to the state from outside a tick.
    void refresh(bool agentsChanged = true) {
        waves.refresh(state);
        stepper.refresh(state, agentsChanged);
    }

    void spawnDueWaves() {
        if (!waves.isAnyDue(state.tick)) {
            return;
        }
        const std::vector<Spawn> due = waves.due(state);
        std::uint32_t firstId = state.nextId;
        const std::vector<SpawnResult> results = spawn(due);
        for (std::size_t i = 0; i < due.size(); ++i) {
            const auto placed = static_cast<std::uint32_t>(results[i].placed);
            state.firedWaves[due[i].id] = {static_cast<std::uint32_t>(due[i].species), placed, firstId,
                                           static_cast<std::uint32_t>(due[i].count), state.tick};
            firstId += placed;
        }
        refresh();
    }

    void renumberSpecies(const SetSpecies& command, std::size_t oldCount) {
        constexpr std::uint32_t gone = ~0U;
        std::vector<std::uint32_t> numbers(oldCount);
        std::vector<std::uint32_t> shot(command.entries.size());
        for (std::size_t old = 0; old < oldCount; ++old) {
            numbers[old] = static_cast<std::uint32_t>(command.numberOf(old).value_or(gone));
            if (numbers[old] != gone) {
                shot[numbers[old]] = state.shotBySpecies[old];
            }
        }
        state.shotBySpecies = std::move(shot);
        std::vector<bool> leaving(state.agents.size());
        for (std::size_t i = 0; i < leaving.size(); ++i) {
            state.agents.species[i] = numbers[state.agents.species[i]];
            leaving[i] = state.agents.species[i] == gone;
        }
        state.agents.remove(leaving);
        for (auto& [id, wave] : state.firedWaves) {
            wave.species = wave.species < oldCount ? numbers[wave.species] : gone;
        }
        std::erase_if(state.firedWaves, [&](const auto& entry) { return entry.second.species == gone; });
    }

    // Of listed positions, the last ones are the new ones.
    void addAgents(const AddAgents& command, std::size_t alreadyThere) {
        const Spawn* const whole = findById(state.scenario.spawns, command.spawn);
        if (whole == nullptr) { // a later command of the batch has removed it
            return;
        }
        Spawn part = *whole;
        part.count = std::min(command.count, whole->count);
        part.count -= std::min(part.count, alreadyThere);
        for (std::vector<glm::vec3>* listed : {&part.positions, &part.velocities}) {
            listed->erase(listed->begin(),
                          listed->end() - static_cast<std::ptrdiff_t>(std::min(part.count, listed->size())));
        }
        spawn({part});
    }

    void edit(const std::vector<Command>& commands) {
        const Scenario before = std::exchange(state.scenario, withCommands(state.scenario, commands));
        const std::uint64_t places = hashOfPlaces(state.agents);

        state.agents.setForSwimmers(hasSwimmers(state.scenario.species));
        const auto* const species = commands.empty() ? nullptr : std::get_if<SetSpecies>(commands.data());
        if (species != nullptr) {
            renumberSpecies(*species, before.species.size());
        }
        const bool arenaChanged = !(before.arena == state.scenario.arena);
        if (arenaChanged) {
            around.change(before.arena, state.scenario.arena);
        }
        if (arenaChanged || species != nullptr || anyBodyGrew(before, state.scenario)) {
            if (const std::size_t removed = freeBuriedAgents(state, around)) {
                notices.push_back("removed " + countText(removed) +
                                  " agents; the arena has no free room for them");
            }
        }
        std::map<std::uint32_t, std::size_t> formerWaves = releaseFiredWaves(state, before.spawns);
        for (const Command& command : commands) {
            if (const auto* population = std::get_if<SetPopulation>(&command)) {
                if (const std::size_t missing =
                        trimPopulation(state, population->species, population->count)) {
                    spawn(zonesFor(state.scenario, population->species, missing));
                }
            } else if (const auto* more = std::get_if<AddAgents>(&command)) {
                addAgents(*more, formerWaves[more->spawn]);
            }
        }
        if (arenaChanged || before.player != state.scenario.player) {
            settlePlayer(state, before.player, around, notices);
        }
        forgetOutdated(state.plans, before, state.scenario);
        refresh(hashOfPlaces(state.agents) != places);
    }

    void act(const Command& command) {
        if (!state.player) { // a later edit of the batch has removed it
            return;
        }
        if (const auto* drive = std::get_if<DrivePlayer>(&command)) {
            drivePlayer(*state.player, drive->direction);
        } else if (const auto* shot = std::get_if<Shoot>(&command)) {
            shoot(shot->direction);
        }
    }

    void shoot(glm::vec3 direction) {
        const glm::dvec3 eyes =
            glm::dvec3(state.player->position) + glm::dvec3(0, 0, state.scenario.player->eyeHeight);
        if (const std::optional<BodyHit> hit = firstBodyAlong(state, around, eyes, direction)) {
            ++state.player->shot;
            ++state.shotBySpecies[state.agents.species[hit->index]];
            std::vector<bool> leaving(state.agents.size());
            leaving[hit->index] = true;
            state.agents.remove(leaving);
            refresh();
        }
    }

    WorldState state;
    Surroundings around;
    WaveClock waves;
    Stepper stepper;
    Warnings notices;
};

World::World(Scenario scenario, Execution execution) {
    validate(scenario);
    std::vector<Spawn> opening;
    std::copy_if(scenario.spawns.begin(), scenario.spawns.end(), std::back_inserter(opening),
                 [](const Spawn& spawn) { return !spawn.isWave(); });
    simulation_ = std::make_unique<Simulation>(WorldState{std::move(scenario)}, std::move(execution));
    WorldState& state = simulation_->state;
    state.shotBySpecies.resize(state.scenario.species.size());
    settlePlayer(state, std::nullopt, simulation_->around, simulation_->notices);
    simulation_->spawn(opening);
    simulation_->refresh();
}

World::World(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step() {
    simulation_->spawnDueWaves();
    simulation_->stepper.step(simulation_->state, simulation_->around);
}

void World::apply(const std::vector<Command>& commands) {
    // Actions come many times a second, and must not cost a copy of the scenario.
    if (std::all_of(commands.begin(), commands.end(), isAction)) {
        for (const Command& action : commands) {
            checkAction(scenario(), action);
        }
    } else {
        simulation_->edit(commands);
    }
    for (const Command& command : commands) {
        simulation_->act(command);
    }
}

Warnings World::takeNotices() {
    return std::exchange(simulation_->notices, {});
}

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
    const auto anchoredFor = static_cast<float>(ticksSince(agents.anchoredAt[index], state.tick));
    return {.id = agents.id[index],
            .species = agents.species[index],
            .position = {agents.x[index], agents.y[index], agents.z[index]},
            .velocity = {agents.vx[index], agents.vy[index], agents.vz[index]},
            .heading = {agents.headingX[index], agents.headingY[index], agents.headingZ[index]},
            .wish = {agents.wishX[index], agents.wishY[index]},
            .ticksSinceSteered = ticksSince(agents.steeredAt[index], state.tick),
            .everSteered = (agents.steeredAt[index] & neverSteered) == 0,
            .stuck = anchoredFor >= stuckTime * state.scenario.settings.tickRate,
            .lunging = (agents.flags[index] & lungingFlag) != 0,
            .reachedPlayer = (agents.flags[index] & reachedPlayerFlag) != 0};
}

std::vector<Agent> World::agentsById() const {
    std::vector<Agent> agents(agentCount());
    for (std::size_t index = 0; index < agents.size(); ++index) {
        agents[index] = agent(index);
    }
    std::sort(agents.begin(), agents.end(), [](const Agent& a, const Agent& b) { return a.id < b.id; });
    return agents;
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
        firstBodyAlong(simulation_->state, simulation_->around, origin, direction);
    if (!hit) {
        return std::nullopt;
    }
    return RayHit{simulation_->state.agents.id[hit->index], static_cast<float>(hit->distance)};
}

const GridLayout& World::gridLayout() const {
    return simulation_->stepper.gridLayout();
}

std::uint64_t World::hash() const {
    return hashOf(simulation_->state);
}

std::string World::save() const {
    return writeSnapshot(simulation_->state, simulation_->stepper.mark());
}

World World::restore(std::string_view bytes, Execution execution) {
    SortMark mark;
    auto simulation = std::make_unique<Simulation>(readSnapshot(bytes, mark), std::move(execution));
    simulation->waves.refresh(simulation->state);
    simulation->stepper.resume(simulation->state, mark);
    return World(std::move(simulation));
}

} // namespace throng
