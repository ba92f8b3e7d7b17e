#pragma once

#include "sim/world.h"

#include <array>

// Where a run's time goes. Each goes on from `start` on one thread, several times over. The runs are the same
// to the bit, so the least time of each part is the part's own, and not the machine's noise.
namespace throng::bench {

// Nanoseconds per agent per tick, by TickStage.
std::array<double, stageCount> splitByStage(const World& start);

// The 99th-percentile tick over the median, in CPU time, over 20 simulated seconds.
double slowTickOverMedian(const World& start);

// What the studio's plots and heat map add, as a share of the ticks' cost.
double shareOfPlots(const World& start);

} // namespace throng::bench
