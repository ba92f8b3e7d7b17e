#pragma once

#include "geometry/import/import.h"
#include "geometry/import/png_reader.h"

namespace throng {

// An arena of the picture's size, with it as the terrain.
void layOut(const HeightImage& image, const ImportOptions& options, Import& result);

// Makes the picture the terrain of the result's arena. The darkest pixel is the floor.
void spreadOverArena(const HeightImage& image, const ImportOptions& options, Import& result);

} // namespace throng
