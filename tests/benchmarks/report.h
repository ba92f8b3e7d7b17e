#pragma once

#include "timings.h"

#include "sim/stage.h"

#include <array>

namespace throng::bench {

struct Target {
    enum class Sense { AtLeast, AtMost };

    std::string name;
    double figure = 0;
    Sense sense = Sense::AtMost;
    double bound = 0;

    bool holds() const { return sense == Sense::AtLeast ? figure >= bound : figure <= bound; }
};

struct Split {
    std::string name;
    std::array<double, stageCount> nanoseconds{};
};

struct Report {
    std::string instructionSet;
    std::vector<Timing> timings;
    std::vector<Split> splits;
    std::vector<Target> targets;
};

void print(const Report& report);
std::string toJson(const Report& report);

} // namespace throng::bench
