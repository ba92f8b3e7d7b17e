#pragma once

#include <functional>

namespace throng::bench {

struct Cost {
    double seconds = 0;   // of processor time
    double peakBytes = 0; // resident
};

// Of a child process that does the work, which returns whether it succeeded. It forks, so call it before any
// thread starts and while this process is still small.
Cost costInChild(const std::function<bool()>& work);

} // namespace throng::bench
