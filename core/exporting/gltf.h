#pragma once

#include "model/scenario.h"

#include <string>

namespace throng {

// The level as a binary glTF 2.0 file. glTF has y up and is right-handed, so (x, y, z) becomes (x, z, −y).
std::string levelGlb(const Scenario& scenario);

} // namespace throng
