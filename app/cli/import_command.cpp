#include "commands.h"
#include "console.h"

#include "lab/scenario_files.h"

#include <fmt/core.h>

namespace throng::cli {

void importLevel(const std::string& path, const std::string& output, const ImportOptions& options) {
    refuseToOverwrite(output, path, "the map being imported");
    Warnings warnings;
    const Scenario scenario = importScenario(path, options, warnings);
    printWarnings(warnings);
    saveScenario(output, scenario);
    World world(scenario);
    printNotices(world, output);
    fmt::print("{}: {}\n", output, summaryOf(world));
}

} // namespace throng::cli
