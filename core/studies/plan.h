#pragma once

#include "model/parameter.h"
#include "studies/study.h"

#include <span>
#include <string>
#include <vector>

// Which runs a study stands for. Except for runCount(), these need a valid study.
// Run `r` is at point `r / study.seeds`, with seed `seedOf(study, r)`.
namespace throng {

using StudyPoint = std::vector<double>; // a value for each factor, in the order of Study::vary

// Of a sweep. A double, since an invalid study may ask for more than any integer holds.
double runCount(const Study& study);

// The values that a grid takes from the factor, in order.
std::vector<double> levelsOf(const Study& study, const Factor& factor);
// The value at a share from 0 to 1 of the factor's interval or list, such that an even spread of shares
// favours no value.
double valueAtShare(const Factor& factor, const Parameter& parameter, double share);
std::vector<StudyPoint> pointsOf(const Study& study);
std::uint64_t seedOf(const Study& study, std::size_t run);
// "zombie.cohesion=0.5", for each factor.
std::vector<std::string> assignmentsAt(const Study& study, std::span<const double> point);

// The study's scenario, with Study::set and the point's values applied.
Scenario scenarioAt(const Study& study, std::span<const double> point);
// Exactly what that run of a sweep simulates, its seed included.
Scenario scenarioOfRun(const Study& study, std::size_t run);

// Metrics are taken at the last tick and every so many ticks before it, as long as that is after the warm-up.
// Unless the study says otherwise, this gives 100 to 199 samples, or where there are fewer ticks, all.
std::uint64_t sampleInterval(const Study& study);

// Whether it has `bySpecies`, or its goal or its plots name a species.
bool measuresSpecies(const Study& study);
// What each run gives, in order: the names of metricColumns(), and then, if the study measures them,
// "SPECIES.METRIC" for each species.
std::vector<std::string> metricNames(const Study& study);
// Its place among metricNames(). Throws InputError, which suggests the nearest name, if it has none.
std::size_t metricIndex(const Study& study, std::string_view name);
// The name less any species.
std::string_view metricKey(std::string_view name);
// Empty for a metric without one.
std::string_view metricUnit(std::string_view name);
// Study::plot, or if that is empty the goal's metrics, or else behaviourMetrics().
std::vector<std::string> plottedMetrics(const Study& study);
// The few that describe best how a crowd behaves.
std::vector<std::string> behaviourMetrics();

} // namespace throng
