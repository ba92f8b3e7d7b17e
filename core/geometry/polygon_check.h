#pragma once

#include "model/scenario.h"

namespace throng {

// Throws InputError, naming the polygon and the place, if an obstacle, a slope or a spawn zone crosses
// itself, has no area or has a stray hole. The scenario must already have passed validate().
void checkPolygons(const Scenario& scenario);

} // namespace throng
