#pragma once

#include "geometry/import/import.h"
#include "geometry/import/wkt_reader.h"

namespace throng {

// The arena is the box around the area, and all of it that is not walkable becomes obstacles.
void layOut(const WalkableArea& area, const ImportOptions& options, Import& result);

} // namespace throng
