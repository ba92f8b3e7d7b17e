#include "model/items.h"
#include "model/population.h"
#include "model/wording.h"
#include "sim/player/player_motion.h"
#include "sim/simulation.h"
#include "sim/snapshot.h"
#include "sim/spawning/census.h"
#include "sim/spawning/relocation.h"

#include <algorithm>
#include <utility>

// Spawns, and the commands that change the scenario.
namespace throng {
namespace {

bool anyBodyGrew(const Scenario& before, const Scenario& after) {
    return !std::equal(
        before.species.begin(), before.species.end(), after.species.begin(), after.species.end(),
        [](const Species& a, const Species& b) { return a.behaviour.radius >= b.behaviour.radius; });
}

void report(const Scenario& scenario, const Spawn& spawn, bool ofScenario, const SpawnResult& result,
            Warnings& notices) {
    const auto say = [&](const std::string& verb, std::size_t count, const std::string& reason) {
        const auto entry = std::find_if(scenario.spawns.begin(), scenario.spawns.end(),
                                        [&](const Spawn& one) { return ofScenario && one.id == spawn.id; });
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

std::vector<SpawnResult> World::Simulation::spawn(const std::vector<Spawn>& spawns, bool ofScenario) {
    std::vector<SpawnResult> results = spawnAgents(state, around, spawns);
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        report(state.scenario, spawns[i], ofScenario, results[i], notices);
    }
    return results;
}

void World::Simulation::spawnDueWaves() {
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

void World::Simulation::renumberSpecies(const SetSpecies& command, std::size_t oldCount) {
    constexpr std::uint32_t gone = ~0U;
    std::vector<std::uint32_t> numbers(oldCount);
    std::vector<std::int32_t> taken(command.entries.size());
    for (std::size_t old = 0; old < oldCount; ++old) {
        numbers[old] = static_cast<std::uint32_t>(command.numberOf(old).value_or(gone));
        if (numbers[old] != gone) {
            taken[numbers[old]] = state.takenBySpecies[old];
        }
    }
    state.takenBySpecies = std::move(taken);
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
void World::Simulation::addAgents(const AddAgents& command, std::size_t alreadyThere) {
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

void World::Simulation::edit(const std::vector<Command>& commands) {
    const Scenario before = std::exchange(state.scenario, withCommands(state.scenario, commands));
    const std::uint64_t placesBefore = hashOfPlaces(state.agents);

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
            if (const std::size_t missing = trimPopulation(state, population->species, population->count)) {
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
    refresh(hashOfPlaces(state.agents) != placesBefore);
}

} // namespace throng
