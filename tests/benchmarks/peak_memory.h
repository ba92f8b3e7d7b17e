#pragma once

#include <cstddef>

namespace throng::bench {

// The peak resident bytes, for each agent, of a whole process that builds the open field and steps it.
// It forks, so call it before any thread starts and while this process is still small.
double peakBytesPerAgent(std::size_t agents);

} // namespace throng::bench
