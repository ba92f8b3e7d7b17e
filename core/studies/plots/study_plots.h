#pragma once

#include "studies/budget.h"
#include "studies/tuning.h"

// Each plot is an SVG document.
namespace throng {

// A curve with its band where one parameter varies, a heat map for a grid of two, and else a chart for each.
// Empty if nothing varies, or no run has ended well.
std::string sweepPlot(const Study& study, const std::vector<PointSummary>& summaries,
                      const std::string& metric);
// "polarisation.svg". A species' name becomes part of it only if it is harmless in a path.
std::string plotFileName(const Study& study, const std::string& metric);

// The price must have a step, and the tuning a winner.
std::string budgetPlot(const Study& study, const BudgetPrice& price);
std::string tuningPlot(const Study& study, const Tuning& tuning);

} // namespace throng
