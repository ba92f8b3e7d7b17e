#include "commands.h"
#include "console.h"
#include "headless_run.h"
#include "signals.h"

#include "lab/execution.h"

namespace throng::cli {

int runScenario(const RunArguments& arguments) {
    Scenario scenario = scenarioFor(arguments.scenario, arguments.seed, arguments.assignments);
    const Execution execution = makeExecution(arguments.threads);
    stopOnSignals();
    HeadlessRun run(arguments, arguments.scenario, "the scenario", scenario.settings.tickRate);
    World world(std::move(scenario), execution);
    return run.run(world, arguments.ticks, execution);
}

} // namespace throng::cli
