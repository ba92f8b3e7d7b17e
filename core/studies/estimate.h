#pragma once

#include <span>

namespace throng {

// What several seeds say of one quantity.
struct Estimate {
    double mean = 0;
    double deviation = 0; // the standard deviation from seed to seed
    double low = 0;       // the mean's 95% interval, by Student's t; from one seed, the mean itself
    double high = 0;
};

Estimate estimateOf(std::span<const double> samples); // all 0 for none

} // namespace throng
