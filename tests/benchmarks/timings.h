#pragma once

#include "contenders.h"

#include <map>
#include <string>
#include <vector>

namespace throng::bench {

struct Row {
    std::string name;
    std::size_t agents = 0;
    int repeats = 0;
    std::function<Step()> prepare; // not timed
    double neighbours = 0;         // the mean when the timing starts
};

// Times each row's first ticks, with all repeats of all rows in random order. Returns the best of each in
// nanoseconds per agent per tick, by name. Google Benchmark's flags, such as --benchmark_filter, apply.
std::map<std::string, double> timeRows(const std::vector<Row>& rows, std::vector<char*> arguments);

} // namespace throng::bench
