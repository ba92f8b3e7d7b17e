#pragma once

#include "model/scenario.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng {

namespace limits {
constexpr std::size_t studyRuns = 1'000'000;
constexpr std::size_t studyNumbers = 50'000'000; // runs times the columns of runs.csv
constexpr std::size_t factors = 64;
constexpr std::uint64_t studyTicks = 1'000'000'000;
} // namespace limits

// Both ends belong to it.
struct Interval {
    double from = 0;
    double to = 1;
    std::size_t steps = 0; // how many values a grid takes from it; a hypercube and a tuning need none
    bool logarithmic = false;

    bool operator==(const Interval&) const = default;
};

// A parameter that a study varies, over `interval` or else over `values`. As everywhere, a switch is 0 or 1,
// and a choice is its place among the parameter's choices. A tuning takes numbers in `values` for their
// range.
struct Factor {
    std::string path; // as --set takes it
    std::vector<double> values;
    std::optional<Interval> interval;

    bool operator==(const Factor&) const = default;
};

// A parameter that has another value in every run than in the scenario.
struct Override {
    std::string path;
    double value = 0;

    bool operator==(const Override&) const = default;
};

struct Goal {
    std::string metric; // "polarisation", or for one species "zombie.polarisation"
    double value = 0;
    std::optional<double> within; // in the metric's unit; else toleranceOf() in goals.h decides

    bool operator==(const Goal&) const = default;
};

// How a tuning searches.
struct SearchPlan {
    std::size_t runs = 1000;     // at most, without those on fresh seeds
    std::size_t freshSeeds = 10; // on which the winner is judged
    std::uint32_t seed = 1;      // of the search itself

    bool operator==(const SearchPlan&) const = default;
};

// All that a sweep or a tuning follows from.
struct Study {
    std::string name;
    std::string description;
    Scenario scenario;
    // The file (relative to the study's) or built-in name that a saved study refers to. If empty, the saved
    // study holds the scenario itself.
    std::string scenarioSource;
    std::vector<Override> set;

    std::uint64_t ticks = 600;
    std::uint64_t warmup = 0;
    std::uint64_t sampleEvery = 0;          // ticks; 0 leaves it to sampleInterval() in plan.h
    std::size_t seeds = 5;                  // the first, and those after it
    std::optional<std::uint64_t> firstSeed; // if empty, the scenario's
    bool bySpecies = false;                 // also gives each metric for each species

    std::vector<Factor> vary;      // in a grid, the last changes fastest
    std::size_t hypercube = 0;     // if above 0, that many points of a Latin hypercube stand in for the grid
    std::vector<std::string> plot; // the metrics to draw; if empty, plottedMetrics() in plan.h decides

    std::vector<Goal> goal;
    SearchPlan search;

    bool operator==(const Study&) const = default;
};

enum class StudyUse { Sweep, Tuning };

// Throws InputError, naming the place as a file would ("vary.zombie.cohesion …") and the cause, unless the
// study can be put to that use. It is quick, however large the study.
void validate(const Study& study, StudyUse use);
// The same, unless it can be put to one of them.
void validateForAnyUse(const Study& study);

} // namespace throng
