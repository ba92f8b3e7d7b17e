#include "lab/scenario_files.h"

#include "geometry/polygon_check.h"
#include "lab/output_file.h"
#include "lab/text_file.h"
#include "model/scenario_json.h"
#include "model/wording.h"

namespace throng {
namespace {

// Hands the file's text to parse(text, warnings), and names the file in all that it has to say.
template <class Parse>
auto load(const std::filesystem::path& path, Warnings& warnings, const Parse& parse) {
    const std::string prefix = path.string() + ": ";
    Warnings own;
    auto result = withErrorPrefix(prefix, [&] { return parse(readTextFile(path), own); });
    for (const std::string& warning : own) {
        warnings.push_back(prefix + warning);
    }
    return result;
}

Scenario parseScenario(std::string_view text, Warnings& warnings) {
    Scenario scenario = scenarioFromJson(text, warnings);
    checkPolygons(scenario);
    return scenario;
}

void save(const std::filesystem::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

} // namespace

Scenario loadScenario(const std::filesystem::path& path, Warnings& warnings) {
    return load(path, warnings, parseScenario);
}

Preset loadPreset(const std::filesystem::path& path, Warnings& warnings) {
    return load(path, warnings, presetFromJson);
}

std::variant<Scenario, Preset> loadScenarioOrPreset(const std::filesystem::path& path, Warnings& warnings) {
    return load(path, warnings, [](std::string_view text, Warnings& own) -> std::variant<Scenario, Preset> {
        if (isPresetJson(text)) {
            return presetFromJson(text, own);
        }
        return parseScenario(text, own);
    });
}

Scenario importScenario(const std::filesystem::path& path, const ImportOptions& options, Warnings& warnings) {
    Scenario scenario = load(path, warnings, [&](std::string_view text, Warnings& own) {
        return importMovingAi(text, options, own);
    });
    scenario.name = path.stem().string();
    return scenario;
}

void saveScenario(const std::filesystem::path& path, const Scenario& scenario) {
    save(path, toJson(scenario));
}

void savePreset(const std::filesystem::path& path, const Preset& preset) {
    save(path, toJson(preset));
}

} // namespace throng
