#pragma once

#include "lab/recording/recording.h"

namespace throng {

// Reads every part of a recording, which opening it does not, and simulates nothing. Throws InputError at the
// first damage.
void checkIntegrity(const Recording& recording);

} // namespace throng
