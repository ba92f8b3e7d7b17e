#pragma once

#include "model/input_error.h"
#include "model/scenario.h"

#include <optional>
#include <string_view>

namespace throng {

struct ImportOptions {
    double cellSize = 1;
    float height = 3;                  // of the obstacles
    std::optional<std::size_t> agents; // by default, one for each 2 m² of free ground, up to 10,000
};

// Reads a grid map of the Moving AI Lab. The top row is north. The result has one species, "zombie", and
// runs as it is. Throws InputError, naming the line.
Scenario importMovingAi(std::string_view text, const ImportOptions& options, Warnings& warnings);

} // namespace throng
