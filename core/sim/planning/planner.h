#pragma once

#include "sim/planning/plans.h"
#include "sim/rosters.h"
#include "sim/world_state.h"

namespace throng {

// Gives leaders their courses, and spreads the work of that over ticks. All that it holds can be derived from
// the state.
class Planner {
public:
    // Must follow any change to the state from outside a tick. Leaders that came get an empty course.
    void refresh(WorldState& state, const Rosters& rosters);
    void step(WorldState& state, const Surroundings& around, const Rosters& rosters);

private:
    std::vector<std::optional<Lattice>> lattices_; // by species
    std::vector<Point> positions_;                 // by course
    ProbeMemory memory_;
};

// Forgets what an edit has made untrue. Leaders walk on along their courses until they get new ones.
void forgetOutdated(Plans& plans, const Scenario& before, const Scenario& after);

// In the order of the leaders' ids. A leader without a course has no entry.
std::vector<LeaderPath> pathsOf(const Plans& plans, const Ground& ground);

} // namespace throng
