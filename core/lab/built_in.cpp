#include "lab/built_in.h"

#include "lab/embedded_files.h"
#include "model/scenario_json.h"
#include "model/wording.h"

#include <algorithm>
#include <filesystem>

namespace throng {

std::vector<std::string_view> builtInScenarioKeys() {
    std::vector<std::string_view> keys;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.folder == "scenarios") {
            keys.push_back(file.key);
        }
    }
    return keys;
}

bool isBuiltInName(const std::string& argument) {
    const std::vector<std::string_view> keys = builtInScenarioKeys();
    std::error_code ignored;
    return std::find(keys.begin(), keys.end(), argument) != keys.end() &&
           !std::filesystem::is_regular_file(argument, ignored);
}

std::vector<BuiltInScenario> builtInScenarios() {
    std::vector<BuiltInScenario> scenarios;
    for (const std::string_view key : builtInScenarioKeys()) {
        scenarios.push_back({std::string(key), builtInScenario(key)});
    }
    return scenarios;
}

std::vector<Preset> builtInBehaviours() {
    std::vector<Preset> presets;
    Warnings none;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.folder == "behaviours") {
            presets.push_back(presetFromJson(file.text, none));
        }
    }
    return presets;
}

Scenario builtInScenario(std::string_view key) {
    Warnings none;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.folder == "scenarios" && file.key == key) {
            return scenarioFromJson(file.text, none);
        }
    }
    throw InputError(unknownName("built-in scenario", key, builtInScenarioKeys()));
}

} // namespace throng
