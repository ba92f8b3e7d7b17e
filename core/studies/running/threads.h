#pragma once

#include "studies/running/run.h"

namespace throng {

// Does the queue's runs in this process, `jobs` at once (0: one for each core), each on one thread.
// Throws InputError if THRONG_SIMD names no instruction set, and whatever the listener throws.
void runOnThreads(const Study& study, const RunQueue& queue, int jobs, const RunListener& listener);

} // namespace throng
