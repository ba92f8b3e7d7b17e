#include "sim/spawning/wave_clock.h"

#include "model/waves.h"
#include "sim/ticks.h"

#include <algorithm>
#include <set>

namespace throng {
namespace {

// Which waves, by number, have yet to come in whole or still have an agent alive.
std::set<std::size_t> unclearedWaves(const WorldState& state, const std::vector<std::size_t>& numbers) {
    std::vector<bool> alive(state.nextId);
    for (std::size_t i = 0; i < state.agents.size(); ++i) {
        alive[state.agents.id[i]] = true;
    }
    const auto hasSurvivor = [&](const WorldState::FiredWave& wave) {
        const auto first = alive.begin() + wave.firstId;
        return std::find(first, first + wave.placed, true) != first + wave.placed;
    };
    std::set<std::size_t> uncleared;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto fired = state.firedWaves.find(state.scenario.spawns[i].id);
        if (numbers[i] > 0 && (fired == state.firedWaves.end() || hasSurvivor(fired->second))) {
            uncleared.insert(numbers[i]);
        }
    }
    return uncleared;
}

void noteClearings(WorldState& state, const std::vector<std::size_t>& numbers) {
    const std::vector<Spawn>& spawns = state.scenario.spawns;
    const std::uint32_t* const species = state.agents.species.data();
    const std::uint32_t* const end = species + state.agents.size();
    std::optional<std::set<std::size_t>> uncleared;
    std::map<std::uint32_t, std::uint64_t> clearedAt;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        if (spawns[i].start != SpawnStart::Cleared || state.firedWaves.contains(spawns[i].id)) {
            continue;
        }
        if (!uncleared) {
            uncleared = unclearedWaves(state, numbers);
        }
        // The first wave has none before it, and waits until its species is gone.
        if (numbers[i] == 1 ? std::find(species, end, spawns[i].species) == end
                            : !uncleared->contains(numbers[i] - 1)) {
            const auto known = state.clearedAt.find(spawns[i].id);
            clearedAt[spawns[i].id] = known == state.clearedAt.end() ? state.tick : known->second;
        }
    }
    state.clearedAt = std::move(clearedAt);
}

} // namespace

void WaveClock::refresh(WorldState& state) {
    const std::vector<Spawn>& spawns = state.scenario.spawns;
    const std::vector<std::size_t> numbers = waveNumbers(spawns);
    noteClearings(state, numbers);

    ticks_.assign(spawns.size(), notYetKnown);
    next_ = notYetKnown;
    std::set<std::size_t> begun;
    std::uint64_t previous = 0; // when the spawn before this one fired, or will
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        const Spawn& spawn = spawns[i];
        if (!spawn.isWave()) {
            continue;
        }
        if (const auto fired = state.firedWaves.find(spawn.id); fired != state.firedWaves.end()) {
            begun.insert(numbers[i]);
            previous = fired->second.tick;
            continue;
        }
        std::uint64_t from = spawn.start == SpawnStart::WithPrevious ? previous : 0;
        if (spawn.start == SpawnStart::Cleared) {
            const auto cleared = state.clearedAt.find(spawn.id);
            from = cleared == state.clearedAt.end() ? notYetKnown : cleared->second;
        }
        if (from != notYetKnown) {
            ticks_[i] = std::max(state.tick, from + ticksIn(spawn.time, state.scenario.settings.tickRate));
        }
        previous = ticks_[i];
        next_ = std::min(next_, ticks_[i]);
    }
    progress_ = {begun.size(), numbers.empty() ? 0 : *std::max_element(numbers.begin(), numbers.end())};
}

std::vector<Spawn> WaveClock::due(const WorldState& state) const {
    std::vector<Spawn> due;
    for (std::size_t i = 0; i < ticks_.size(); ++i) {
        if (ticks_[i] <= state.tick) {
            due.push_back(state.scenario.spawns[i]);
        }
    }
    return due;
}

} // namespace throng
