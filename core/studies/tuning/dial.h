#pragma once

#include "studies/study.h"
#include "studies/variables.h"

namespace throng {

// One factor as a search sees it: a share from 0 to 1. A list of numbers stands for their range.
class Dial {
public:
    Dial(Factor factor, const Scenario& scenario);

    double valueAt(double share) const;
    // The scenario's own, or the nearest that the search may take.
    double firstValue() const;
    double shareOf(double value) const;
    bool isRange() const; // unlike a switch, a choice or a single value
    // Whether the value is at an end of the range, beyond which the parameter could go on.
    bool isHeldBack(double value) const;

private:
    double withinRange(double value) const;

    Factor factor_;
    Variable variable_;
};

} // namespace throng
