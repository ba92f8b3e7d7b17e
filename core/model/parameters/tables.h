#pragma once

#include "model/parameter.h"

namespace throng {

std::span<const Parameter> hordeParameters();
std::span<const Parameter> leaderParameters();
std::span<const Parameter> fishParameters();
std::span<const Parameter> vicsekParameters();
std::span<const Parameter> couzinParameters();

} // namespace throng
