#pragma once

#include "model/scenario.h"

namespace throng::bench {

// The Berlin map, or a generated town where that is absent, tiled so many times each way. It has zombies with
// body contact, 20 leaders, and a player who walks to and fro across it, leaving scent.
Scenario city(std::size_t zombies, int tiles = 1);

} // namespace throng::bench
