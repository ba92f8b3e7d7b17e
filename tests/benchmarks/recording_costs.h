#pragma once

#include "report.h"

namespace throng::bench {

// What recording the city costs in time, room and memory, and how soon any tick of so many simulated minutes
// shows again.
std::vector<Target> recordingTargets(const World& start, int minutes);

} // namespace throng::bench
