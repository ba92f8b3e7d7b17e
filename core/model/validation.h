#pragma once

#include "model/scenario.h"

namespace throng {

// Throws InputError, naming the place as a file would ("spawns[2].count …"), unless a world can run the
// scenario. Polygons may still cross themselves: a world copes, and geometry/polygon_check.h reports it.
void validate(const Scenario& scenario);

} // namespace throng
