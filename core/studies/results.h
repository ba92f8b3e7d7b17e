#pragma once

#include "studies/estimate.h"
#include "studies/plan.h"
#include "studies/study.h"

#include <string>
#include <vector>

namespace throng {

struct RunResult {
    std::size_t run = 0;
    std::vector<double> means; // after the warm-up, in the order of metricNames(); none if it failed
    std::string failure;       // the cause; empty if it did not fail
    std::string notice;        // the first that the world gave, such as a spawn with too little room
    std::uint64_t hash = 0;    // of the state after the last tick
    double tickSeconds = 0;    // processor time for a tick after the warm-up; this alone does not repeat

    bool failed() const { return !failure.empty(); }
    bool operator==(const RunResult&) const = default;
};

struct SweepResults {
    Study study;
    std::vector<RunResult> runs; // those that have ended, by RunResult::run

    bool isComplete() const; // every run has ended, well or not
    std::size_t failures() const;
};

struct PointSummary {
    StudyPoint values;
    std::size_t firstRun = 0;      // its runs are this one and the next `study.seeds - 1`
    std::size_t runs = 0;          // how many of them have ended well
    std::vector<Estimate> metrics; // in the order of metricNames(); none while `runs` is 0
    Estimate tickSeconds;
};

// One for each of pointsOf(), however few runs have ended.
std::vector<PointSummary> summarise(const SweepResults& results);

// The text of runs.csv and summary.csv.
std::string runsCsv(const SweepResults& results);
std::string summaryCsv(const SweepResults& results);
// A row for each run that failed, with the cause.
std::string failuresCsv(const SweepResults& results);

} // namespace throng
