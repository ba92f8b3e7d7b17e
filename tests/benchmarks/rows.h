#pragma once

#include "timings.h"

// What the benchmark times.
namespace throng::bench {

// The names of the rows that targets and profiles refer to.
namespace row {
constexpr const char* detour = "DetourCrowd, separation only, 10,000";
constexpr const char* grid = "Scalar grid, 10,000";
constexpr const char* largeGrid = "Scalar grid, 100,000";
constexpr const char* tenThousand = "Open field, 10,000";
constexpr const char* hundredThousand = "Open field, 100,000";
constexpr const char* million = "Open field, 1,000,000";
constexpr const char* twoThreads = "Open field, 100,000, two threads";
constexpr const char* budgeted = "Open field, 100,000, 10% budget";
constexpr const char* city = "City, 10,000";
constexpr const char* cityOnTwo = "City, 10,000, two threads";
constexpr const char* largeCity = "Large city, 100,000";
constexpr const char* crush = "Crush, 20,000";
constexpr const char* fish = "Fish, 100,000";
constexpr const char* hills = "Hills, 10,000";
} // namespace row

std::vector<Row> allRows();

} // namespace throng::bench
