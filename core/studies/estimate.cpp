#include "studies/estimate.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>
#include <map>

namespace throng {
namespace {

// How many standard errors the 95% interval reaches to each side. A sweep asks for the same few very often.
double studentsT(std::size_t samples) {
    thread_local std::map<std::size_t, double> known;
    double& reach = known[samples];
    if (reach == 0) {
        reach = quantile(boost::math::students_t(static_cast<double>(samples - 1)), 0.975);
    }
    return reach;
}

} // namespace

Estimate estimateOf(std::span<const double> samples) {
    if (samples.empty()) {
        return {};
    }
    // Summing from the first sample keeps the mean of equal samples exact, and so their deviation 0.
    const auto count = static_cast<double>(samples.size());
    double offsets = 0;
    for (const double sample : samples) {
        offsets += sample - samples.front();
    }
    const double mean = samples.front() + offsets / count;
    if (samples.size() == 1) {
        return {mean, 0, mean, mean};
    }
    double squares = 0;
    for (const double sample : samples) {
        squares += (sample - mean) * (sample - mean);
    }
    const double deviation = std::sqrt(squares / (count - 1));
    const double reach = studentsT(samples.size()) * deviation / std::sqrt(count);
    return {mean, deviation, mean - reach, mean + reach};
}

} // namespace throng
