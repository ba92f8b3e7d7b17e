#pragma once

#include "support/scenes.h"

namespace throng::test {

inline World worldAfter(const Scenario& scenario, int ticks) {
    World world(scenario);
    run(world, ticks);
    return world;
}

} // namespace throng::test
