#pragma once

#include "model/scenario.h"

#include <string>
#include <vector>

namespace throng {

// One way in which two scenarios differ, in words. All three may hold users' names.
struct Difference {
    std::string subject; // "zombie.cohesion", "update_budget", "Obstacle 3"
    std::string before;  // "0.15"; empty if it was not there
    std::string after;   // empty if it is there no more

    // "zombie.cohesion: 0.15 → 0.5", "Obstacle 3 added", "Obstacle 3 removed", "Obstacle 3 changed"
    std::string text() const;
    bool operator==(const Difference&) const = default;
};

// Settings first, then species, the level and the player. Empty only where both would run alike.
std::vector<Difference> differencesBetween(const Scenario& before, const Scenario& after);

} // namespace throng
