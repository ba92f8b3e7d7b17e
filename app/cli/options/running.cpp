#include "../commands.h"
#include "options.h"

#include "lab/execution.h"

namespace throng::cli {
namespace {

void declareShared(CLI::App& command, RunOptions& options, const char* recordPurpose) {
    command.add_option("--threads", options.threads, "It never changes the result (one for each core)")
        ->transform(wholeNumber(0, maxThreads))
        ->type_name("N");
    declareSet(command, options.assignments);
    command.add_option("--every", options.every, "Write ticks 0, K, 2K... (1)")
        ->transform(wholeNumber(1))
        ->type_name("K");
    command.add_option("--trajectories", options.trajectories, "Write each agent's position and velocity")
        ->type_name("F.csv");
    command.add_option("--metrics", options.metrics, "Write the metrics")->type_name("F.csv");
    command.add_option("--pedpy", options.pedpy, "Write the trajectories as the text that PedPy reads")
        ->type_name("F.txt");
    command.add_option("--record", options.record, recordPurpose)->type_name("F.throng");
    declareJson(command, options.json);
}

} // namespace

Action declareRun(CLI::App& command) {
    const auto run = std::make_shared<RunArguments>();
    declareScenario(command, run->scenario);
    command.add_option("--ticks", run->ticks, "How many ticks to run (600)")
        ->transform(wholeNumber(0))
        ->type_name("N");
    declareSeed(command, run->seed);
    declareShared(command, *run, "Record the run, to replay it or open it in the studio");
    return [run] { return runScenario(*run); };
}

Action declareReplay(CLI::App& command) {
    const auto replay = std::make_shared<ReplayArguments>();
    command.add_option("RECORDING", replay->recording, "A .throng file")->required()->type_name("");
    command.add_flag("--verify", replay->verify, "Simulate it again, and name the first tick that differs");
    command.add_option("--from", replay->from, "The first tick of the range, and where a branch starts")
        ->transform(wholeNumber(0))
        ->type_name("TICK");
    command.add_option("--to", replay->to, "The last tick; a branch may go beyond the recording's")
        ->transform(wholeNumber(0))
        ->type_name("TICK");
    declareShared(command, *replay, "Record a branch, in which --set takes effect at --from");
    command.add_flag("--stored", replay->stored, "Write the stored, rounded frames, and simulate nothing")
        ->excludes("--verify", "--set", "--record");
    return [replay] { return replayRecording(*replay); };
}

} // namespace throng::cli
