#include "../export_command.h"
#include "options.h"

namespace throng::cli {

Action declareExport(CLI::App& command) {
    const auto given = std::make_shared<ExportArguments>();
    ExportRequest& request = given->request;
    command.add_option("SCENARIO", given->scenario, "A scenario file, or one that is built in")
        ->required()
        ->type_name("");
    std::string targets;
    for (const ExportTarget& target : exportTargets()) {
        targets +=
            (targets.empty() ? "" : "\n") + std::string(target.key) + ": " + std::string(target.summary);
    }
    command.add_option("--target", request.target, targets)->required()->type_name("NAME");
    const auto folder = std::make_shared<std::string>();
    command.add_option("-o,--output", *folder, "The folder to write; it may hold an earlier export")
        ->required()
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
    command.add_option("--seed", given->seed, "Replaces the scenario's seed")
        ->transform(wholeNumber(0))
        ->type_name("N");
    command.add_option("--set", given->assignments, "Such as zombie.cohesion=0.5; may be repeated")
        ->allow_extra_args(false)
        ->type_name("PATH=VALUE");
    command.add_flag("--json", given->json, "Print the result as one JSON object");
    return [given, folder] {
        given->request.folder = *folder;
        return exportScenario(*given);
    };
}

} // namespace throng::cli
