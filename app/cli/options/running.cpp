#include "../commands.h"
#include "options.h"

#include "lab/built_in.h"
#include "lab/execution.h"

#include <fmt/format.h>

namespace throng::cli {

Action declareRun(CLI::App& command) {
    const auto run = std::make_shared<RunArguments>();
    command
        .add_option("SCENARIO", run->scenario,
                    fmt::format("A scenario file, or one that is built in: {}",
                                fmt::join(builtInScenarioKeys(), ", ")))
        ->required()
        ->type_name("");
    command.add_option("--ticks", run->ticks, "How many ticks to run (600)")
        ->transform(wholeNumber(0))
        ->type_name("N");
    command.add_option("--seed", run->seed, "Replaces the scenario's seed")
        ->transform(wholeNumber(0))
        ->type_name("N");
    command.add_option("--threads", run->threads, "It never changes the result (one for each core)")
        ->transform(wholeNumber(0, maxThreads))
        ->type_name("N");
    command
        .add_option("--set", run->assignments,
                    "Such as update_budget=200 or zombie.cohesion=0.5; may be repeated")
        ->allow_extra_args(false)
        ->type_name("PATH=VALUE");
    command.add_option("--every", run->every, "Write ticks 0, K, 2K... (1)")
        ->transform(wholeNumber(1))
        ->type_name("K");
    command.add_option("--trajectories", run->trajectories, "Write each agent's position and velocity")
        ->type_name("F.csv");
    command.add_option("--metrics", run->metrics, "Write the metrics")->type_name("F.csv");
    command.add_flag("--json", run->json, "Print the result as one JSON object");
    return [run] { return runScenario(*run); };
}

} // namespace throng::cli
