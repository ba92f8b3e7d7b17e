#include "peak_memory.h"

#include "workloads.h"

#include "sim/world.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

namespace throng::bench {

double peakBytesPerAgent(std::size_t agents) {
    const pid_t child = fork();
    if (child == 0) {
        World world(openField(agents));
        for (int tick = 0; tick < 10; ++tick) {
            world.step();
        }
        _exit(world.agentCount() == agents ? 0 : 1);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error("the process that measures memory failed");
    }
    return static_cast<double>(usage.ru_maxrss) * 1024 / static_cast<double>(agents);
}

} // namespace throng::bench
