#pragma once

#include "widgets/document/frame.h"

#include <QString>

namespace throng::studio {

// How far two runs are apart at one moment. An agent's twin has the same id in the other run.
struct Drift {
    std::size_t twins = 0;
    std::size_t onlyInOriginal = 0;
    std::size_t onlyInBranch = 0;
    double meanDistance = 0; // between twins; the short way round where edges wrap
    double greatestDistance = 0;
    double playerDistance = 0;
};

Drift driftBetween(const Frame& original, const Frame& branch);

QString describe(const Drift& drift);

} // namespace throng::studio
