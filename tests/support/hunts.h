#pragma once

#include "support/scenes.h"

namespace throng::test {

Player& addPlayer(Scenario& scenario, glm::vec2 position, std::vector<glm::vec2> route = {});

// Adds a player on a looping route, leaders and relations, and gives the hunt's parameters any values.
Scenario withRandomHunt(Scenario scenario, unsigned seed);

// The same scene somewhere else. It must have level ground.
Scenario movedBy(Scenario scenario, glm::vec2 shift);

} // namespace throng::test
