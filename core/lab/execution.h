#pragma once

#include "sim/world.h"

namespace throng {

constexpr int maxThreads = 1024;

// oneTBB's threads (0: one for each core), and the instruction set that THRONG_SIMD allows.
// Throws InputError if THRONG_SIMD names no instruction set.
Execution makeExecution(int threads = 0);

} // namespace throng
