#pragma once

#include "support/scenes.h"

namespace throng::test {

// A solid, empty tank with one species, "fish", at its defaults, and no agents.
Scenario tank(float width, float depth, float height);

// No turn at all: a fish keeps its heading for ever.
Behaviour straightSwimmer(float speed);

void addPillar(Scenario& scenario, Ring polygon, float height);

// Replaces the species, spawns and relations of a scenario with one to three random kinds of fish. At times
// one kind of walker stays, and at times there is a target.
Scenario withRandomFish(Scenario scenario);

} // namespace throng::test
