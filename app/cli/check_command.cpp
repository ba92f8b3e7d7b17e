#include "commands.h"
#include "console.h"
#include "study_commands.h"

#include "geometry/import/words.h"
#include "lab/built_in.h"
#include "lab/recording/recording.h"
#include "lab/scenario_files.h"

#include <fmt/core.h>

namespace throng::cli {

void checkFile(const std::string& path) {
    if (looksLikeRecording(path)) {
        checkRecording(path);
        return;
    }
    if (namesStudy(path)) {
        checkStudy(path);
        return;
    }
    Warnings warnings;
    auto content = namesBuiltInScenario(path) ? builtInScenario(path) : loadScenarioOrPreset(path, warnings);
    printWarnings(warnings);
    if (const auto* preset = std::get_if<Preset>(&content)) {
        fmt::print("{}: a valid preset for the model {}\n", path, nameOf(preset->behaviour.model));
        return;
    }
    World world(std::get<Scenario>(std::move(content)));
    printNotices(world, path);
    fmt::print("{}: a valid scenario: {}\n", path, summaryOf(world));
    std::vector<std::string> species;
    for (const Species& one : world.scenario().species) {
        species.push_back(fmt::format("{} ({})", inQuotes(one.name), nameOf(one.behaviour.model)));
    }
    if (!species.empty()) {
        fmt::print("Its species: {}\n", listed(species));
    }
}

} // namespace throng::cli
