#pragma once

#include "contenders.h"

#include "sim/world.h"

#include <string>
#include <vector>

namespace throng::bench {

struct Workload {
    std::size_t agents = 0;
    double neighbours = 0;         // the mean when the timing starts
    std::function<Step()> prepare; // one repeat; not timed
};

struct Row {
    std::string name;
    int repeats = 0;
    std::function<Workload()> make;
    std::function<const World&()> start; // empty for a row that is no tick of Throng's
};

struct Timing {
    std::string name;
    std::size_t agents = 0;
    double neighbours = 0;
    double nanoseconds = 0; // per agent per tick, in the best repeat
};

// Times each row's first ticks, with all repeats of all rows in random order. Google Benchmark's flags apply,
// and a row that --benchmark_filter leaves out has no timing.
std::vector<Timing> timeRows(const std::vector<Row>& rows, std::vector<char*> arguments);

} // namespace throng::bench
