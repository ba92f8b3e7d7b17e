#pragma once

#include "lab/insight/insight.h"
#include "lab/insight/roster.h"

namespace throng {

constexpr int mostGridCellsAcross = 1024;

// Fills in the insight's grid: the cells of the world's own neighbour grid that lie in view. Where its table
// is folded, a cell counts only the agents that really stand in it.
void addGridCells(const World& world, const Roster& roster, const Box& inView, Insight& insight);

} // namespace throng
