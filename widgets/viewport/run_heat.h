#pragma once

#include "lab/insight/insight.h"
#include "widgets/viewport/colouring.h"

namespace throng::studio {

// It tops out just below the hottest squares, since any fixed top would suit few runs.
ColourScale runHeatScale(const Patchwork& heat, RunHeat kind, float leastTop = 0);

HeatMap heatMapOf(const Patchwork& heat, RunHeat kind, float leastTop = 0);

} // namespace throng::studio
