#include "lab/scenario_files.h"

#include "geometry/polygon_check.h"
#include "lab/output_file.h"
#include "lab/recording/recording.h"
#include "lab/text_file.h"
#include "model/limits.h"
#include "model/scenario_json.h"
#include "model/wording.h"

namespace throng {
namespace {

// Hands the file's text to parse(text, warnings), and names the file in all that it has to say.
template <class Parse>
auto load(const std::filesystem::path& path, Warnings& warnings, const Parse& parse) {
    const std::string prefix = path.string() + ": ";
    if (hasRecordingHeader(path)) {
        throw InputError(prefix + "this is a recording and not a scenario; try throng replay");
    }
    Warnings own;
    auto result = withErrorPrefix(prefix, [&] { return parse(readTextFile(path), own); });
    for (const std::string& warning : own) {
        warnings.push_back(prefix + warning);
    }
    return result;
}

// For a reader of our own files, which would only say that a level or a picture is not valid JSON.
void refuseForeignFile(std::string_view text) {
    if (isLevel(text, {})) {
        throw InputError("it is a level made with another tool; `throng import` makes a scenario of it");
    }
    if (text.find('\0') != std::string_view::npos) {
        throw InputError("it is not a text file; of pictures, only a PNG can be imported");
    }
}

void save(const std::filesystem::path& path, std::string_view text) {
    if (text.size() > limits::fileBytes) {
        throw InputError(path.string() + ": cannot be written: it would be larger than " +
                         countText(limits::fileBytes >> 20U) + " MB, and so could not be opened again");
    }
    OutputFile file(path);
    file.write(text);
    file.commit();
}

} // namespace

Scenario parseScenario(std::string_view text, Warnings& warnings) {
    refuseForeignFile(text);
    Scenario scenario = scenarioFromJson(text, warnings);
    checkPolygons(scenario);
    return scenario;
}

Scenario loadScenario(const std::filesystem::path& path, Warnings& warnings) {
    return load(path, warnings, parseScenario);
}

Preset loadPreset(const std::filesystem::path& path, Warnings& warnings) {
    return load(path, warnings, presetFromJson);
}

std::variant<Scenario, Preset> loadScenarioOrPreset(const std::filesystem::path& path, Warnings& warnings) {
    return load(path, warnings, [](std::string_view text, Warnings& own) -> std::variant<Scenario, Preset> {
        refuseForeignFile(text);
        if (isPresetJson(text)) {
            return presetFromJson(text, own);
        }
        return parseScenario(text, own);
    });
}

Scenario importScenario(const std::filesystem::path& path, const ImportOptions& options, Warnings& warnings) {
    return load(path, warnings, [&](std::string_view content, Warnings& own) {
        Import result = importLevel(readLevel(content, path, readTextFile), options);
        own = std::move(result.notes);
        return std::move(result.scenario);
    });
}

Level loadLevel(const std::filesystem::path& path) {
    return withErrorPrefix(path.string() + ": ",
                           [&] { return readLevel(readTextFile(path), path, readTextFile); });
}

bool holdsLevel(const std::filesystem::path& path) {
    try {
        std::error_code failed; // a pipe can be read only once
        return std::filesystem::is_regular_file(path, failed) && isLevel(readTextFile(path), path);
    } catch (const InputError&) {
        return false;
    }
}

void saveScenario(const std::filesystem::path& path, const Scenario& scenario) {
    save(path, toJson(scenario));
}

void savePreset(const std::filesystem::path& path, const Preset& preset) {
    save(path, toJson(preset));
}

} // namespace throng
