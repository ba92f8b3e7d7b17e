#pragma once

#include "support/scenes.h"

#include <algorithm>

namespace throng::test {

Player& addPlayer(Scenario& scenario, glm::vec2 position, std::vector<glm::vec2> route = {});

// Adds a player on a looping route, leaders and relations, and gives the hunt's parameters any values.
Scenario withRandomHunt(Scenario scenario, unsigned seed);

inline glm::dvec2 directionOf(const Decision& decision, std::string_view rule) {
    return std::find_if(decision.rules.begin(), decision.rules.end(),
                        [&](const RuleShare& share) { return share.rule == rule; })
        ->direction;
}

// The same scene somewhere else. It must have level ground.
Scenario movedBy(Scenario scenario, glm::vec2 shift);

} // namespace throng::test
