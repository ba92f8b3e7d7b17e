#pragma once

#include "geometry/import/cell_outlines.h"
#include "geometry/import/import.h"

#include <string_view>

namespace throng {

// Reads a grid map of the Moving AI Lab. The top row is north. Throws InputError, naming the line.
CellMap readMovingAi(std::string_view text, Warnings& warnings);

void layOut(const CellMap& map, const ImportOptions& options, Import& result);

} // namespace throng
