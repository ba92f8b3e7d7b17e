#pragma once

#include "studies/tuning.h"

#include <array>

namespace throng {

// The winner, the record with the verdict, the history, its plot, and what a cancelled tuning leaves.
constexpr std::array<const char*, 5> tuningFileNames{"best.json", "verdict.json", "trials.csv", "trials.svg",
                                                     "best-so-far.json"};

// Throws InputError if a result would replace a file that no tuning wrote.
void requireRoomForTuning(const std::filesystem::path& folder);

// A cancelled tuning writes only best-so-far.json, so it spoils no earlier result. Throws InputError.
void writeTuningFiles(const std::filesystem::path& folder, const Study& study, const Tuning& tuning);

} // namespace throng
