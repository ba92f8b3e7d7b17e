#include "study_commands.h"

#include "console.h"
#include "exit_status.h"
#include "signals.h"
#include "study_reports.h"

#include "geometry/import/words.h"
#include "lab/built_in.h"
#include "studies/running/cluster.h"
#include "studies/study_files.h"
#include "studies/sweep.h"
#include "studies/tuning/tuning_files.h"

#include <fmt/core.h>

#include <iostream>
#include <sstream>

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

Study studyFor(const std::string& argument) {
    if (isBuiltInStudyName(argument)) {
        return builtInStudy(argument);
    }
    refuseUnknownName(argument, "study", builtInStudyKeys());
    Warnings warnings;
    Study study = loadStudy(argument, warnings);
    printWarnings(warnings);
    return study;
}

void validateAs(const std::string& argument, const Study& study, StudyUse use) {
    withErrorPrefix(argument + ": ", [&] { validate(study, use); });
}

bool wasSignalled() {
    return stoppingSignal() != 0;
}

int runSweep(const Study& study, const SweepArguments& arguments) {
    validateAs(arguments.input, study, StudyUse::Sweep);
    stopOnSignals();
    StudyProgressLine line;
    std::optional<std::size_t> doneBefore;
    const SweepResults results =
        sweep(study, {.folder = arguments.folder,
                      .restart = arguments.restart,
                      .jobs = arguments.jobs,
                      .scheduler = arguments.scheduler,
                      .isCancelled = wasSignalled,
                      .onProgress =
                          [&](const StudyProgress& progress, const SweepResults&) {
                              doneBefore = doneBefore.value_or(progress.done);
                              line.show(progress);
                          },
                      .onWarning = [&](const std::string& text) { line.warn(text); }});
    line.clear();
    if (!results.isComplete()) {
        fmt::print(stderr, "Stopped with {} of {} done. The same command goes on from there{}.\n",
                   countText(results.runs.size()), counted(static_cast<std::size_t>(runCount(study)), "run"),
                   arguments.restart ? ", without --restart" : "");
        return stoppedBySignal + stoppingSignal();
    }
    printSweep(results, arguments.folder, doneBefore.value_or(0));
    if (results.failures() > 0) {
        fmt::print(stderr, "{} failed; {} has the causes. The same command tries again.\n",
                   counted(results.failures(), "run"),
                   (fs::path(arguments.folder) / "failures.csv").string());
        return failedVerification;
    }
    return 0;
}

} // namespace

int sweepStudy(const SweepArguments& arguments) {
    return runSweep(studyFor(arguments.input), arguments);
}

int priceBudget(const BudgetArguments& arguments) {
    const std::string& input = arguments.sweep.input;
    const Scenario scenario = scenarioFor(input, std::nullopt, arguments.assignments);
    Study study = withErrorPrefix(input + ": ", [&] { return budgetStudy(scenario, arguments.ticks); });
    study.warmup = arguments.warmup.value_or(study.warmup);
    study.seeds = arguments.seeds.value_or(study.seeds);
    if (!arguments.budgets.empty()) {
        std::vector<double>& budgets = study.vary[0].values = {0};
        for (const int budget : arguments.budgets) {
            if (std::count(budgets.begin(), budgets.end(), budget) == 0) {
                budgets.push_back(budget);
            }
        }
        if (budgets.size() == 1) {
            throw InputError(
                "--budgets: give one above 0; all agents are steered in any case, for comparison");
        }
    }
    if (!arguments.metrics.empty()) {
        study.plot = arguments.metrics;
        for (const std::string& metric : study.plot) {
            withErrorPrefix("--metrics: ", [&] { metricIndex(study, metric); });
        }
    }
    return runSweep(study, arguments.sweep);
}

int tuneStudy(const std::string& input, const std::string& folder, int jobs) {
    const Study study = studyFor(input);
    validateAs(input, study, StudyUse::Tuning);
    for (const char* name : tuningFileNames) {
        const std::string output = fs::path(folder) / name;
        refuseToOverwrite(output, input, "the study");
        refuseToOverwrite(output, fs::path(input).parent_path() / study.scenarioSource, "the scenario");
    }
    stopOnSignals();
    StudyProgressLine line;
    const auto show = [&](const StudyProgress& progress, const std::vector<Trial>& trials) {
        line.show(progress,
                  trials.empty() ? "" : fmt::format(" at most; miss {:.3g}", trials.back().bestMiss));
    };
    const Tuning tuning = tune(study, {.folder = folder,
                                       .jobs = jobs,
                                       .isCancelled = wasSignalled,
                                       .onProgress = show,
                                       .onWarning = [&](const std::string& text) { line.warn(text); }});
    line.clear();
    if (tuning.outcome == TuningOutcome::Cancelled) {
        fmt::print(stderr, "{}{}\n", tuning.verdict,
                   tuning.values.empty()
                       ? ""
                       : " They are in " + (fs::path(folder) / tuningFileNames.back()).string() + ".");
        return stoppedBySignal + stoppingSignal();
    }
    printTuning(study, tuning, fs::path(folder) / tuningFileNames.front());
    return tuning.outcome == TuningOutcome::Reached ? 0 : failedVerification;
}

void workForCluster() {
    std::ostringstream job;
    job << std::cin.rdbuf();
    fmt::print("{}\n", withErrorPrefix("standard input: ", [&] { return doClusterJob(job.str()); }));
}

bool namesStudy(const std::string& argument) {
    return (isBuiltInStudyName(argument) && !isBuiltInName(argument)) || holdsStudy(argument);
}

void checkStudy(const std::string& argument) {
    const Study study = studyFor(argument);
    const auto lacksSteps = [](const Factor& factor) {
        return factor.interval && factor.interval->steps == 0;
    };
    const bool isOnlyForTuning =
        study.hypercube == 0 && std::any_of(study.vary.begin(), study.vary.end(), lacksSteps);
    std::vector<std::string> uses;
    if (!isOnlyForTuning) {
        validateAs(argument, study, StudyUse::Sweep);
        uses.push_back("a sweep of " + counted(static_cast<std::size_t>(runCount(study)), "run"));
    }
    if (!study.goal.empty()) {
        validateAs(argument, study, StudyUse::Tuning);
        uses.push_back("a tuning of up to " + counted(study.search.runs, "run") + " for " +
                       counted(study.goal.size(), "goal"));
    }
    World world(scenarioAt(study, {}));
    printNotices(world, argument);
    fmt::print("{}: a valid study: {}, of {} each; its scenario: {}\n", argument, listed(uses),
               counted(study.ticks, "tick"), summaryOf(world));
}

} // namespace throng::cli
