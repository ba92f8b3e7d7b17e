#pragma once

#include "model/scenario.h"

#include <QStringList>

// Changes to a scenario's waves, which go by their index among all its spawns. They throw InputError, in a
// user's words, to refuse.
namespace throng::studio {

// In the order of SpawnStart.
QStringList startNames();

std::vector<std::size_t> wavesIn(const Scenario& scenario);

// It comes last, like the wave before it but later and larger. A run never fires an id twice, so it takes
// none of the `fired` ones, which are ascending.
void addWave(Scenario& scenario, const std::vector<std::uint32_t>& fired);
// The two trade places in the list, and each takes the other's start and time.
void swapWaves(Scenario& scenario, std::size_t first, std::size_t second);
// A delay starts at 0, and a time after those of the waves before.
void setWaveStart(Scenario& scenario, std::size_t wave, SpawnStart start);
// It refuses the time that would make the spawn no wave.
void setWaveTime(Scenario& scenario, std::size_t wave, float time);
// An empty zone is the whole arena. Listed positions give way to it.
void setWaveZone(Scenario& scenario, std::size_t wave, const Ring& zone);

} // namespace throng::studio
