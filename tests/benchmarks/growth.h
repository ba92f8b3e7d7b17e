#pragma once

#include "report.h"

namespace throng::bench {

// How the command line's processor time and peak memory grow with ten times the agents, the walls or the
// length of a recording. It forks, so call it before any thread starts and while this process is still small.
std::vector<Target> growthTargets();

} // namespace throng::bench
