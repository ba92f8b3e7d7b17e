#pragma once

#include "geometry/import/import.h"
#include "geometry/import/tiled_map.h"

namespace throng {

// Each object that is chosen as a wall becomes an obstacle of its own, with the object's name.
void layOut(const TiledMap& map, const ImportOptions& options, Import& result);

} // namespace throng
