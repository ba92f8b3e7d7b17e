#pragma once

#include "studies/tuning/search.h"

// A search only ranks its points, and where seeds differ by more than the tolerances, ranks are mostly luck.
// Together its points still show which way each goal moves, and Newton's method can follow that.
namespace throng {

// What the runs at one point say of each goal, in that goal's tolerances.
struct Reading {
    Shares at;
    std::vector<double> misses;    // signed
    std::vector<double> variances; // of each miss, as a mean of those runs
};

// Runs a point on many seeds. Nothing comes back if a run fails, or the work is cancelled.
using TakeReading = std::function<std::optional<Reading>(const Shares&)>;

// Steps from `start` toward no miss, by the slopes of the nearer half of the trials, and takes at most
// `steps` readings. Gives the place of the best, or nothing if that is still the start.
std::optional<Shares> refine(const Reading& start, std::vector<Reading> trials, std::size_t steps,
                             const TakeReading& takeReading);

} // namespace throng
