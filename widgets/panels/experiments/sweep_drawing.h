#pragma once

#include "widgets/panels/experiments/sweep_snapshot.h"

class QCPColorScale;

namespace throng::studio {

class RunPlot;

// Which side of a sweep is looked at. Factors go by their places in Study::vary.
struct SweepAspect {
    std::string metric;
    std::size_t across = 0;
    std::optional<std::size_t> up; // without it, the metric goes up
    std::vector<double> held;      // a value for each factor: where a grid is cut, along those on no axis
};

// The metric against one factor. A grid gives a curve with its band, and a hypercube points with error bars.
void drawCurve(RunPlot& plot, const SweepSnapshot& sweep, const SweepAspect& aspect);

// The metric as a colour over two factors. A grid gives a heat map, and a hypercube coloured points.
void drawMap(RunPlot& plot, QCPColorScale& scale, const SweepSnapshot& sweep, const SweepAspect& aspect);
QCPColorScale* addColourScale(RunPlot& plot);

} // namespace throng::studio
