#include "peak_memory.h"

#include "child_cost.h"
#include "workloads.h"

#include "sim/world.h"

namespace throng::bench {

double peakBytesPerAgent(std::size_t agents) {
    const Cost cost = costInChild([agents] {
        World world(openField(agents));
        for (int tick = 0; tick < 10; ++tick) {
            world.step();
        }
        return world.agentCount() == agents;
    });
    return cost.peakBytes / static_cast<double>(agents);
}

} // namespace throng::bench
