#include "export_command.h"

#include "console.h"
#include "exit_status.h"
#include "progress_bar.h"
#include "signals.h"

#include "exporting/manifest.h"
#include "lab/built_in.h"
#include "model/json_writer.h"
#include "model/wording.h"

#include <fmt/format.h>

namespace throng::cli {
namespace {

std::optional<ExportResult> exportWithProgress(const Scenario& scenario, const ExportRequest& request) {
    ProgressBar bar;
    return exportForGame(scenario, request, [&](const ExportProgress& progress) {
        bar.draw(progress.fraction, progress.stage);
        return stoppingSignal() == 0;
    });
}

void printJson(const ExportRequest& request, const ExportResult& result) {
    const auto quoted = [](std::vector<std::string> texts) {
        for (std::string& text : texts) {
            text = json::text(text);
        }
        return texts;
    };
    fmt::print("{}\n", json::object({{"target", json::text(request.target)},
                                     {"ticks", std::to_string(request.ticks)},
                                     {"hash", fmt::format("\"{:016x}\"", result.hash)},
                                     {"model_revision", std::to_string(modelRevision)},
                                     {"platforms", json::inlineList(quoted(result.platforms))},
                                     {"bytes", std::to_string(result.bytes)},
                                     {"files", json::list(quoted(result.files))}}));
}

} // namespace

bool namesFolder(const std::string& argument) {
    const std::filesystem::path path = argument;
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored) &&
           (!isBuiltInName(argument) || std::filesystem::exists(path / manifestName, ignored));
}

int exportScenario(const ExportArguments& arguments) {
    const ExportRequest& request = arguments.request;
    const Scenario scenario = scenarioFor(arguments.scenario, arguments.seed, arguments.assignments);
    stopOnSignals();
    const std::optional<ExportResult> result = exportWithProgress(scenario, request);
    if (!result) {
        fmt::print(stderr, "Stopped. No file was changed.\n");
        return stoppedBySignal + stoppingSignal();
    }
    printWarnings(result->warnings, request.folder.string() + ": ");
    if (arguments.json) {
        printJson(request, *result);
        return 0;
    }
    fmt::print(
        "{}: {} files, {:.1f} MB, with {}\nhash {:016x} after {} ticks\nStart with {}\n",
        request.folder.string(), countText(result->files.size()), static_cast<double>(result->bytes) / 1e6,
        result->platforms.empty() ? "no binaries"
                                  : fmt::format("binaries for {}", fmt::join(result->platforms, " and ")),
        result->hash, countText(request.ticks), (request.folder / "README.md").string());
    return 0;
}

int checkExportedFolder(const std::string& folder) {
    const ExportCheck check = checkExport(folder);
    fmt::print("{}: {}: {}\n", folder, check.passed ? "passed" : "FAILED", check.message);
    return check.passed ? 0 : failedVerification;
}

} // namespace throng::cli
