#include "../export_command.h"
#include "options.h"

#include "model/letter_case.h"

namespace throng::cli {
namespace {

// "C#" and "Unity" do as well as "csharp" and "unity".
std::string keyOfTarget(std::string name) {
    for (const ExportTarget& target : exportTargets()) {
        if (sameButForCase(name, target.key) || sameButForCase(name, target.title)) {
            return std::string(target.key);
        }
    }
    return name;
}

} // namespace

Action declareExport(CLI::App& command) {
    const auto given = std::make_shared<ExportArguments>();
    ExportRequest& request = given->request;
    declareScenario(command, given->scenario);
    std::string targets;
    for (const ExportTarget& target : exportTargets()) {
        targets +=
            (targets.empty() ? "" : "\n") + std::string(target.key) + ": " + std::string(target.summary);
    }
    command.add_option("--target", request.target, targets)
        ->required()
        ->transform(keyOfTarget)
        ->type_name("NAME");
    const auto folder = std::make_shared<std::string>();
    command.add_option("-o,--output", *folder, "The folder to write; it may hold an earlier export")
        ->required()
        ->check(notEmpty())
        ->type_name("DIR");
    command
        .add_option("--platform", request.platforms,
                    "Also hold binaries for windows-x64 or linux-arm64; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    command
        .add_option("--ticks", request.ticks, "Of the conformance trace, before its commands begin (1000)")
        ->transform(wholeNumber(0, mostExportTicks))
        ->type_name("N");
    declareSeed(command, given->seed);
    declareSet(command, given->assignments);
    declareJson(command, given->json);
    return [given, folder] {
        given->request.folder = *folder;
        return exportScenario(*given);
    };
}

} // namespace throng::cli
