#include "widgets/document/wave_edits.h"

#include "model/input_error.h"
#include "model/items.h"

#include <QObject>

namespace throng::studio {
namespace {

constexpr std::size_t firstCount = 20;
constexpr float secondsApart = 30;

// For a wave at this place in the list.
float nextTime(const Scenario& scenario, std::size_t place) {
    float latest = 0;
    for (std::size_t index = 0; index < place; ++index) {
        const Spawn& spawn = scenario.spawns[index];
        latest = std::max(latest, spawn.start == SpawnStart::Time ? spawn.time : 0);
    }
    return latest + secondsApart;
}

} // namespace

QStringList startNames() {
    return {QObject::tr("At a time"), QObject::tr("When cleared"), QObject::tr("With previous")};
}

std::vector<std::size_t> wavesIn(const Scenario& scenario) {
    std::vector<std::size_t> waves;
    for (std::size_t index = 0; index < scenario.spawns.size(); ++index) {
        if (scenario.spawns[index].isWave()) {
            waves.push_back(index);
        }
    }
    return waves;
}

void addWave(Scenario& scenario, const std::vector<std::uint32_t>& fired) {
    if (scenario.species.empty()) {
        throw InputError("A wave needs a species. Add one in the outliner first.");
    }
    Spawn wave{.id = lowestUnusedId(scenario.spawns),
               .count = firstCount,
               .time = nextTime(scenario, scenario.spawns.size())};
    while (std::ranges::binary_search(fired, wave.id) || findById(scenario.spawns, wave.id) != nullptr) {
        ++wave.id;
    }
    // Those that only join a wave, such as its leader, set no example.
    for (const Spawn& earlier : scenario.spawns) {
        if (earlier.isWave() && earlier.start != SpawnStart::WithPrevious) {
            wave.species = earlier.species;
            wave.count = earlier.count + earlier.count / 2 + (earlier.count < 2 ? 1 : 0);
            wave.polygon = earlier.polygon;
            wave.start = earlier.start;
            wave.time = earlier.time + (earlier.start == SpawnStart::Time ? secondsApart : 0);
        }
    }
    scenario.spawns.push_back(std::move(wave));
}

void swapWaves(Scenario& scenario, std::size_t first, std::size_t second) {
    Spawn& one = scenario.spawns.at(first);
    Spawn& other = scenario.spawns.at(second);
    std::swap(one, other);
    std::swap(one.start, other.start);
    std::swap(one.time, other.time);
}

void setWaveStart(Scenario& scenario, std::size_t wave, SpawnStart start) {
    Spawn& spawn = scenario.spawns.at(wave);
    if (spawn.start != start) {
        spawn.start = start;
        spawn.time = start == SpawnStart::Time ? nextTime(scenario, wave) : 0;
    }
}

void setWaveTime(Scenario& scenario, std::size_t wave, float time) {
    Spawn& spawn = scenario.spawns.at(wave);
    if (spawn.start == SpawnStart::Time && time <= 0) {
        throw InputError("Time must be above 0: what is there from the start is no wave");
    }
    spawn.time = time;
}

void setWaveZone(Scenario& scenario, std::size_t wave, const Ring& zone) {
    Spawn& spawn = scenario.spawns.at(wave);
    spawn.polygon = zone;
    spawn.positions.clear();
    spawn.velocities.clear();
}

} // namespace throng::studio
