#include "capi/trace.h"
#include "exporting/export.h"
#include "exporting/layout.h"
#include "exporting/manifest.h"
#include "lab/execution.h"
#include "lab/scenario_files.h"
#include "lab/text_file.h"
#include "model/json_reader.h"
#include "model/scenario_json.h"
#include "model/wording.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

template <class Read>
auto readAs(const fs::path& path, const Read& read) {
    return withErrorPrefix(path.string() + ": ", [&] { return read(readTextFile(path)); });
}

struct Places {
    std::string scenario;
    std::string trace;
    std::string presets;
};

Places placesIn(const std::string& manifest) {
    const nlohmann::json json = parseJson(manifest);
    const JsonNode root(json);
    const auto place = [&](std::string_view key) {
        const JsonNode node = root.at(key);
        if (!node.text().empty() && !staysWithinFolder(node.text())) {
            node.refuse("must be a path within the folder");
        }
        return node.text();
    };
    return {place("scenario"), place("trace"), place("presets")};
}

} // namespace

ExportCheck checkExport(const fs::path& folder) {
    if (std::error_code ignored; !fs::exists(folder / manifestName, ignored)) {
        throw InputError(folder.string() + ": is a folder, and holds no export: it has no " + manifestName);
    }
    const Places places = readAs(folder / manifestName, placesIn);
    const Trace trace = readAs(folder / places.trace, traceFromJson);
    const Execution execution = makeExecution();
    Warnings ignored; // an unknown key is a change, which fails the trace
    Scenario scenario;
    const Conformance conformance = readAs(folder / places.scenario, [&](const std::string& text) {
        scenario = scenarioFromJson(text, ignored);
        return checkTrace(text, trace, execution);
    });
    if (conformance.conforms && !places.presets.empty()) {
        auto species = scenario.species.begin();
        for (const std::string& name : presetFileNames(scenario)) {
            if (loadPreset(folder / places.presets / name, ignored).behaviour != species->behaviour) {
                return {false, places.presets + "/" + name + " differs from the scenario's species " +
                                   inQuotes(species->name)};
            }
            ++species;
        }
    }
    return {conformance.conforms, conformance.message};
}

} // namespace throng
