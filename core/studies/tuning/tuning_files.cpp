#include "studies/tuning/tuning_files.h"

#include "lab/csv.h"
#include "lab/scenario_files.h"
#include "model/scenario_json.h"
#include "studies/folder.h"
#include "studies/plots/study_plots.h"
#include "studies/record.h"
#include "studies/study_files.h"
#include "studies/variables.h"

#include <fmt/core.h>

namespace throng {
namespace {

std::string number(double value) {
    return fmt::format("{:.9g}", value);
}

std::string trialsCsv(const Study& study, const std::vector<Trial>& history) {
    std::string table = "runs";
    std::vector<const Parameter*> parameters;
    for (const Factor& factor : study.vary) {
        table += "," + csvField(factor.path);
        parameters.push_back(variableAt(study.scenario, factor.path).parameter);
    }
    for (const Goal& goal : study.goal) {
        table += "," + csvField(goal.metric);
    }
    table += ",miss\n";
    for (const Trial& trial : history) {
        table += std::to_string(trial.runs);
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            table += "," + valueText(*parameters[i], trial.values[i]);
        }
        for (const double mean : trial.means) {
            table += "," + number(mean);
        }
        table +=
            (trial.means.empty() ? std::string(study.goal.size() + 1, ',') : "," + number(trial.miss)) + "\n";
    }
    return table;
}

std::string verdictJson(const Study& study, const Tuning& tuning) {
    json::Members values;
    for (std::size_t i = 0; i < study.vary.size(); ++i) {
        const std::string& path = study.vary[i].path;
        values.emplace_back(path, toJson(*variableAt(study.scenario, path).parameter, tuning.values[i]));
    }
    json::Members goals;
    for (const auto& [goal, tolerance, found, reached] : tuning.goals) {
        goals.emplace_back(goal.metric, json::inlineObject({{"goal", number(goal.value)},
                                                            {"within", number(tolerance)},
                                                            {"mean", number(found.mean)},
                                                            {"low", number(found.low)},
                                                            {"high", number(found.high)},
                                                            {"reached", reached ? "true" : "false"}}));
    }
    return recordJson(study, tuning.firstFreshSeed - seedOf(study, 0),
                      {{"fresh_seeds", seedsJson(tuning.firstFreshSeed, study.search.freshSeeds)},
                       {"runs", std::to_string(tuning.runs)},
                       {"reached", tuning.outcome == TuningOutcome::Reached ? "true" : "false"},
                       {"verdict", json::text(tuning.verdict)},
                       {"values", json::object(values)},
                       {"goals", json::object(goals)}});
}

} // namespace

void requireRoomForTuning(const std::filesystem::path& folder) {
    const auto [best, verdict, trials, plot, bestSoFar] = tuningFileNames;
    if (holdsStudy(folder / verdict)) {
        return;
    }
    for (const char* name : {best, verdict, trials, plot}) {
        if (std::error_code ignored; std::filesystem::exists(folder / name, ignored)) {
            throw InputError(
                (folder / name).string() +
                ": it is not from a finished tuning, and would be replaced; choose another folder");
        }
    }
}

void writeTuningFiles(const std::filesystem::path& folder, const Study& study, const Tuning& tuning) {
    const auto [best, verdict, trials, plot, bestSoFar] = tuningFileNames;
    if (tuning.outcome == TuningOutcome::Cancelled) {
        if (!tuning.values.empty()) {
            saveScenario(folder / bestSoFar, tuning.best);
        }
        return;
    }
    // The verdict goes first and comes last, so that it never stands beside another tuning's winner.
    removeFile(folder / verdict);
    saveScenario(folder / best, tuning.best);
    writeWholeFile(folder / trials, trialsCsv(study, tuning.history));
    writeWholeFile(folder / plot, tuningPlot(study, tuning));
    writeWholeFile(folder / verdict, verdictJson(study, tuning));
    removeFile(folder / bestSoFar);
}

} // namespace throng
