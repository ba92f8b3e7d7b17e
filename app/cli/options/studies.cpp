#include "../study_commands.h"
#include "options.h"

#include "lab/execution.h"
#include "model/limits.h"
#include "studies/study_files.h"

#include <fmt/format.h>

namespace throng::cli {
namespace {

void declareFolderAndJobs(CLI::App& command, SweepArguments& given) {
    command.add_option("-o,--output", given.folder, "The folder for the results; it is made if need be")
        ->required()
        ->check(notEmpty())
        ->type_name("DIR");
    command
        .add_option("--jobs", given.jobs, "Runs at once here; it never changes a result (one for each core)")
        ->transform(wholeNumber(0, maxThreads))
        ->type_name("N");
}

void declareSweepOptions(CLI::App& command, SweepArguments& given) {
    declareFolderAndJobs(command, given);
    command.add_option("--scheduler", given.scheduler, "Do the runs on the Dask cluster at tcp://HOST:PORT")
        ->check(notEmpty())
        ->type_name("ADDRESS");
    command.add_flag("--restart", given.restart, "Discard the results in the folder, rather than resume");
}

void declareStudy(CLI::App& command, SweepArguments& given) {
    command
        .add_option(
            "STUDY", given.input,
            fmt::format("A study file, or one that is built in: {}", fmt::join(builtInStudyKeys(), ", ")))
        ->required()
        ->type_name("");
}

} // namespace

Action declareSweep(CLI::App& command) {
    const auto given = std::make_shared<SweepArguments>();
    declareStudy(command, *given);
    declareSweepOptions(command, *given);
    return [given] { return sweepStudy(*given); };
}

Action declareBudget(CLI::App& command) {
    const auto given = std::make_shared<BudgetArguments>();
    declareScenario(command, given->sweep.input);
    declareSweepOptions(command, given->sweep);
    command.add_option("--ticks", given->ticks, "Of each run (a simulated minute)")
        ->transform(wholeNumber(1))
        ->type_name("N");
    command.add_option("--warmup", given->warmup, "Ticks that are not measured (a third)")
        ->transform(wholeNumber(0))
        ->type_name("N");
    command.add_option("--seeds", given->seeds, "For each budget (8)")
        ->transform(wholeNumber(2))
        ->type_name("N");
    command.add_option("--budgets", given->budgets, "Those to try (from 50% of the agents down to 1%)")
        ->transform(wholeNumber(0, limits::agents))
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("N,N...");
    command.add_option("--metrics", given->metrics, "Those to judge by (six that describe behaviour)")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("NAME,NAME...");
    declareSet(command, given->assignments);
    return [given] { return priceBudget(*given); };
}

Action declareTune(CLI::App& command) {
    const auto given = std::make_shared<SweepArguments>();
    declareStudy(command, *given);
    declareFolderAndJobs(command, *given);
    return [given] { return tuneStudy(given->input, given->folder, given->jobs); };
}

Action declareWork(CLI::App& /*command*/) {
    return [] {
        workForCluster();
        return 0;
    };
}

} // namespace throng::cli
