#pragma once

#include "capi/space.h"
#include "sim/world.h"

namespace throng::capi {

struct Options {
    Space space;
    std::uint32_t maxCatchUp = 0;
    Execution execution;
};

// Null gives the defaults. Throws Failure if the options are invalid, or the build is.
Options readOptions(const throng_options* given);

} // namespace throng::capi
