#include "exporting/export.h"

#include "capi/trace.h"
#include "exporting/exercise.h"
#include "exporting/export_folder.h"
#include "exporting/gltf.h"
#include "exporting/installation.h"
#include "exporting/layout.h"
#include "exporting/platforms.h"
#include "exporting/progress.h"
#include "exporting/schemas.h"
#include "exporting/templates.h"
#include "exporting/web_parts.h"
#include "lab/execution.h"
#include "model/scenario_json.h"
#include "model/validation.h"
#include "model/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace throng {
namespace {

constexpr ExportTarget targets[] = {
    {"json", "JSON and glTF", "The presets and the scenario, their JSON Schemas, and the level as a mesh."},
    {"c", "C and C++", "The runtime with its header, a CMake package and an example game loop.", true},
    {"csharp", "C#", "A wrapper for Godot's .NET edition, MonoGame or any other engine, with an example.",
     true},
    {"unity", "Unity", "A package with the C# wrapper and a component that draws the agents.", true},
    {"web", "Web", "The runtime as WebAssembly with TypeScript types, and a three.js page to play in."},
};

constexpr std::string_view templateEnding = ".in";
constexpr std::uint64_t ticksBetweenHashes = 20;

const ExportTarget& targetNamed(std::string_view key) {
    std::vector<std::string_view> keys;
    for (const ExportTarget& target : targets) {
        if (target.key == key) {
            return target;
        }
        keys.push_back(target.key);
    }
    throw InputError(unknownName("target", key, keys));
}

std::string textsJson(const std::vector<std::string>& texts) {
    std::vector<std::string> items(texts.size());
    std::ranges::transform(texts, items.begin(), json::text);
    return fmt::format("{}", fmt::join(items, ", "));
}

// It first lists all of the files, and finds any fault that it can, before it does the slow work.
class Exporter {
public:
    Exporter(const Scenario& scenario, const ExportRequest& request, const ExportWatcher& watcher)
        : scenario_(scenario), request_(request), watcher_(watcher), layout_(layoutOf(request.target)),
          scenarioText_(toJson(scenario)) {}

    ExportResult run() {
        addData();
        addNativeRuntime();
        addWebRuntime();
        addTemplates();
        std::vector<std::string> paths;
        for (const auto& [path, bytes] : files_) {
            paths.push_back(path);
        }
        checkFolder(request_.folder, paths);

        for (const auto& work : slowWork_) {
            work();
        }
        ExportResult result = writeFolder(request_.folder, std::move(files_), about(), watcher_);
        result.platforms = platformKeys_;
        result.hash = hash_;
        result.warnings.insert(result.warnings.begin(), warnings_.begin(), warnings_.end());
        return result;
    }

private:
    bool has(std::string_view part) const { return layout_.parts.contains(part); }

    std::string pathIn(std::string_view part, const std::filesystem::path& name) const {
        return (layout_.placeOf(part) / name).lexically_normal();
    }

    void addFolder(std::string_view part, const std::function<Files()>& make) {
        for (auto& [name, bytes] : has(part) ? make() : Files()) {
            files_[pathIn(part, name)] = std::move(bytes);
        }
    }

    void addLater(const std::string& path, const std::function<std::string()>& make) {
        if (!path.empty()) {
            slowWork_.emplace_back([make, &bytes = files_[path]] { bytes = make(); });
        }
    }

    void addLater(std::string_view part, const std::filesystem::path& folder,
                  const std::vector<std::string>& names, const std::function<Files()>& make) {
        std::map<std::string, std::string*> places;
        for (const std::string& name : names) {
            places[name] = &files_[pathIn(part, folder / name)];
        }
        slowWork_.emplace_back([make, places] {
            Files made = make();
            for (const auto& [name, bytes] : places) {
                *bytes = std::move(made.at(name));
            }
        });
    }

    void addData() {
        files_[layout_.placeOf("scenario")] = scenarioText_;
        addLater(layout_.placeOf("trace"), [this] { return traceText(); });
        addLater(layout_.placeOf("level"), [this] {
            report(watcher_, "Making the level's mesh", 0);
            return levelGlb(scenario_);
        });
        addFolder("presets", [&] {
            Files presets;
            auto species = scenario_.species.begin();
            for (const std::string& name : presetFileNames(scenario_)) {
                presets[name] = toJson(Preset{species->name, species->behaviour});
                ++species;
            }
            return presets;
        });
        addFolder("schemas", [] {
            return Files{{"preset.schema.json", presetSchema()}, {"scenario.schema.json", scenarioSchema()}};
        });
        addFolder("licences", [&] {
            Files licences = has("runtime") ? readFiles(installed("share/throng/runtime/licences")) : Files();
            licences["throng.txt"] = readBytes(installed("share/throng/LICENSE"));
            return licences;
        });
        addFolder("runtime", [] { return readFiles(installed("share/throng/runtime")); });
    }

    std::string_view librariesPart() const { return has("libraries") ? "libraries" : "shared_libraries"; }

    void addNativeRuntime() {
        addFolder("include", [] { return Files{{"throng.h", readBytes(installed("include/throng.h"))}}; });
        if (!has(librariesPart())) {
            return;
        }
        platforms_ = platformsFor(request_.platforms);
        for (const Platform* platform : platforms_) {
            platformKeys_.emplace_back(platform->key);
            std::vector<std::string> names = platform->libraries();
            names.resize(has("libraries") ? names.size() : 1);
            addLater(librariesPart(), platform->key, names,
                     [=, this] { return librariesOf(*platform, watcher_); });
        }
    }

    void addWebRuntime() {
        if (!has("webassembly")) {
            return;
        }
        platformKeys_.emplace_back("wasm");
        for (const Recipe& recipe : {webAssemblyRecipe(), typeScriptRecipe()}) {
            requireTools(recipe);
            addLater("webassembly", "", recipe.outputs, [=, this] { return outputsOf(recipe, watcher_); });
        }
        addFolder("three", threeJs);
        addFolder("licences", [&] { return webLicences(warnings_); });
    }

    void addTemplates() {
        for (const auto& [path, text] : layout_.files) {
            if (path.ends_with(templateEnding)) {
                addLater(path.substr(0, path.size() - templateEnding.size()),
                         [this, &text = text] { return filledIn(text, templateValues()); });
            } else {
                files_[path] = text;
            }
        }
    }

    // The first ticks have no commands, so that the hash after them is that of any run of the scenario.
    std::string traceText() {
        const std::uint64_t ticks = request_.ticks + exerciseTicks;
        std::uint64_t undisturbed = 0;
        const auto commandsFor = [&](const World& world) {
            report(watcher_, "Running the conformance trace", static_cast<double>(world.tick()) / ticks);
            if (world.tick() == request_.ticks) {
                undisturbed = world.hash();
            }
            return world.tick() < request_.ticks ? std::vector<Command>()
                                                 : exerciseCommands(world, world.tick() - request_.ticks);
        };
        Trace trace = recordTrace(scenarioText_, ticks, ticksBetweenHashes, commandsFor,
                                  makeExecution(request_.threads));
        hash_ = trace.hashes[request_.ticks] = undisturbed;
        return toJson(trace);
    }

    TemplateValues templateValues() const {
        const std::string name = scenario_.name.empty() ? "Untitled" : scenario_.name;
        return {{"VERSION", THRONG_VERSION},
                {"MODEL_REVISION", std::to_string(modelRevision)},
                {"TICKS", std::to_string(request_.ticks)},
                {"HASH", fmt::format("{:016x}", hash_)},
                {"NAME_MARKDOWN", asMarkdown(name)},
                {"NAME_HTML", asHtml(name)},
                {"NAME_JSON", asJsonString(name)},
                {"PRESET_FILES", textsJson(presetFileNames(scenario_))},
                {"PLATFORMS", platformsMarkdown(platforms_, layout_.placeOf(librariesPart()),
                                                layout_.placeOf("runtime"))}};
    }

    json::Members about() const {
        return {{"target", json::text(request_.target)},
                {"throng", json::text(THRONG_VERSION)},
                {"model_revision", std::to_string(modelRevision)},
                {"platforms", "[" + textsJson(platformKeys_) + "]"},
                {"ticks", std::to_string(request_.ticks)},
                {"hash", fmt::format("\"{:016x}\"", hash_)},
                {"scenario", json::text(layout_.placeOf("scenario"))},
                {"trace", json::text(layout_.placeOf("trace"))},
                {"presets", json::text(layout_.placeOf("presets"))}};
    }

    const Scenario& scenario_;
    const ExportRequest& request_;
    const ExportWatcher& watcher_;
    const Layout layout_;
    const std::string scenarioText_;

    Files files_;
    std::vector<std::function<void()>>
        slowWork_; // fills in files_, in order; templates need the trace's hash
    std::vector<const Platform*> platforms_;
    std::vector<std::string> platformKeys_;
    std::uint64_t hash_ = 0;
    Warnings warnings_;
};

} // namespace

std::span<const ExportTarget> exportTargets() {
    return targets;
}

std::optional<ExportResult> exportForGame(const Scenario& scenario, const ExportRequest& request,
                                          const ExportWatcher& watcher) {
    if (!targetNamed(request.target).native && !request.platforms.empty()) {
        throw InputError("the target " + request.target +
                         " holds no native binaries, so it takes no platform");
    }
    if (request.folder.empty()) {
        throw InputError("the export needs a folder");
    }
    if (request.ticks > mostExportTicks) {
        throw InputError("the conformance trace may run " + countText(mostExportTicks) + " ticks at most");
    }
    validate(scenario);
    try {
        return Exporter(scenario, request, watcher).run();
    } catch (const ExportCancelled&) {
        return std::nullopt;
    }
}

} // namespace throng
