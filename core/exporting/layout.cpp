#include "exporting/layout.h"

#include "exporting/installation.h"
#include "exporting/templates.h"
#include "model/json_reader.h"

#include <algorithm>

namespace throng {

std::string Layout::placeOf(std::string_view part) const {
    const auto found = parts.find(part);
    return found == parts.end() ? "" : found->second;
}

Layout layoutOf(std::string_view target) {
    constexpr const char* layoutName = "layout.json";
    const std::filesystem::path targets = "share/throng/targets";
    const nlohmann::json json = parseJson(readBytes(installed(targets / target / layoutName)));
    Layout layout{.parts = json.at("parts"), .files = readFiles(installed(targets / target))};
    layout.files.erase(layoutName);
    for (const auto& [from, to] : json.value("borrow", std::map<std::string, std::string>())) {
        for (auto& [path, bytes] : readFiles(installed(targets / from))) {
            layout.files[std::filesystem::path(to) / path] = std::move(bytes);
        }
    }
    return layout;
}

std::vector<std::string> presetFileNames(const Scenario& scenario) {
    std::vector<std::string> names;
    for (const Species& species : scenario.species) {
        const std::string plain = asFileName(species.name);
        const std::string stem = plain.empty() ? "species" : plain;
        std::string name = stem + ".json";
        for (int number = 2; std::ranges::count(names, name) > 0; ++number) {
            name = stem + "-" + std::to_string(number) + ".json";
        }
        names.push_back(name);
    }
    return names;
}

} // namespace throng
