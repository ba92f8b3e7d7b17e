#pragma once

#include <cstdint>

namespace throng {

class TaskRunner;
struct WorldState;

// A hash that is cheap enough for every tick of a recording. Of the leaders' plans it takes only the work
// done, since hashOf() spends half a tick on a city's roadmap. Recordings store it, so a change to it raises
// the model revision.
std::uint64_t fingerprintOf(const WorldState& state, TaskRunner* tasks);

} // namespace throng
