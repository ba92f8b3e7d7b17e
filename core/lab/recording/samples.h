#pragma once

#include "lab/recording/contents.h"

namespace throng {

class Database;

// A sample is a row of the table "metrics" for all agents, and one for each species.
void writeSample(Database& database, const MetricSample& sample);
MetricSample readSample(Database& database, std::uint64_t tick);

} // namespace throng
