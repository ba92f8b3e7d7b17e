#include "sim/spawning/census.h"

#include "model/items.h"

#include <algorithm>

namespace throng {

std::size_t trimPopulation(WorldState& state, std::size_t species, std::size_t count) {
    std::vector<bool> ofWave(state.nextId);
    for (const auto& [id, wave] : state.firedWaves) {
        count += wave.species == species ? wave.placed : 0;
        std::fill_n(ofWave.begin() + wave.firstId, wave.placed, true);
    }
    count = static_cast<std::size_t>(
        std::max<std::int64_t>(0, static_cast<std::int64_t>(count) - state.takenBySpecies[species]));
    AgentTable& agents = state.agents;
    std::vector<std::uint32_t> members;
    for (std::uint32_t i = 0; i < agents.size(); ++i) {
        if (agents.species[i] == species) {
            members.push_back(i);
        }
    }
    if (members.size() <= count) {
        return count - members.size();
    }
    const auto rankOf = [&](std::uint32_t index) {
        return std::pair(!ofWave[agents.id[index]], agents.id[index]);
    };
    const auto firstLeaving = members.begin() + static_cast<std::ptrdiff_t>(count);
    std::nth_element(members.begin(), firstLeaving, members.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return rankOf(a) < rankOf(b); });
    std::vector<bool> leaving(agents.size());
    std::for_each(firstLeaving, members.end(), [&](std::uint32_t index) { leaving[index] = true; });
    agents.remove(leaving);
    return 0;
}

std::map<std::uint32_t, std::size_t> releaseFiredWaves(WorldState& state, const std::vector<Spawn>& before) {
    std::map<std::uint32_t, std::size_t> formerWaves;
    for (const Spawn& spawn : state.scenario.spawns) {
        const auto fired = state.firedWaves.find(spawn.id);
        if (fired == state.firedWaves.end()) {
            continue;
        }
        const WorldState::FiredWave wave = fired->second;
        if (findById(before, spawn.id) != nullptr) {
            if (!spawn.isWave()) {
                formerWaves[spawn.id] = wave.species == spawn.species ? wave.placed : 0;
                state.firedWaves.erase(fired);
            }
        } else if (!spawn.isWave() || spawn.species != wave.species || spawn.count != wave.count) {
            // Its agents still count, so the record stays, under an id from the far end.
            std::uint32_t unused = ~0U;
            while (state.firedWaves.contains(unused)) {
                --unused;
            }
            state.firedWaves.erase(fired);
            state.firedWaves[unused] = wave;
        }
    }
    return formerWaves;
}

} // namespace throng
