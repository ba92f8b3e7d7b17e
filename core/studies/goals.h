#pragma once

#include "lab/recording/contents.h"
#include "studies/study.h"

#include <filesystem>
#include <string>
#include <vector>

namespace throng {

// How far from its value a goal still counts as reached: Goal::within, or else 10% of the value, but no less
// than smallestDifference(), since a tenth of nearly nothing cannot be met.
double toleranceOf(const Goal& goal);

// The least change of this metric that is worth telling apart, such as 0.02 for polarisation.
double smallestDifference(std::string_view metric);

// "Behave like this recording": its mean of each of these metrics (none: behaviourMetrics()) after tick
// `warmup`, up to `lastTick`. It may take as long as the run did, and gives no goals if it is cancelled.
// Throws InputError, naming the file.
std::vector<Goal> goalsOfRecording(const std::filesystem::path& recording, std::uint64_t warmup,
                                   const std::vector<std::string>& metrics = {},
                                   const KeepGoing& keepGoing = {},
                                   std::uint64_t lastTick = TickRange().last);

} // namespace throng
