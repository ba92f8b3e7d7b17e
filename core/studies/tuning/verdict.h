#pragma once

#include "studies/tuning.h"

namespace throng {

// Tuning::verdict, from the rest of a tuning. `failure` is the cause of the last run that failed, if any did.
std::string verdictOn(const Study& study, const Tuning& tuning, const std::string& failure);

} // namespace throng
