#include "geometry/import/level.h"

#include "geometry/free_area.h"
#include "geometry/import/heightmap.h"
#include "geometry/import/moving_ai.h"
#include "geometry/import/tiled_arena.h"
#include "geometry/import/wkt_arena.h"
#include "geometry/import/words.h"
#include "model/limits.h"
#include "model/validation.h"

namespace throng {
namespace {

enum class Format { Unknown, Scenario, Preset, MovingAi, Wkt, Tiled, Heightmap };

Format formatOf(std::string_view content, const std::filesystem::path& path) {
    const std::string_view text = trimmed(content);
    const std::string word =
        inLowerCase(text.substr(0, std::min<std::size_t>(text.find_first_of(" \t\r\n(="), 30)));
    const std::string extension = inLowerCase(path.extension().string());
    if (content.starts_with("\x89PNG")) {
        return Format::Heightmap;
    }
    if (text.starts_with('{')) {
        if (text.find("\"throng-scenario\"") != std::string_view::npos) {
            return Format::Scenario;
        }
        if (text.find("\"throng-preset\"") != std::string_view::npos) {
            return Format::Preset;
        }
        const bool isTiled =
            extension == ".tmj" || inLowerCase(text).find("\"tilewidth\"") != std::string::npos;
        return isTiled ? Format::Tiled : Format::Unknown;
    }
    if (text.starts_with('<')) {
        return Format::Tiled;
    }
    if (isOneOf(word, {"polygon", "multipolygon", "geometrycollection", "srid"})) {
        return Format::Wkt;
    }
    if (isOneOf(word, {"type", "height", "width"})) {
        return Format::MovingAi;
    }
    return extension == ".map"                    ? Format::MovingAi
           : extension == ".wkt"                  ? Format::Wkt
           : extension == ".png"                  ? Format::Heightmap
           : isOneOf(extension, {".tmx", ".tmj"}) ? Format::Tiled
                                                  : Format::Unknown;
}

[[noreturn]] void refuseUnknown(std::string_view content) {
    const bool isText = content.find('\0') == std::string_view::npos;
    throw InputError("it is not a Moving AI map, a WKT walkable area, a Tiled map or a PNG heightmap; " +
                     (isText ? "it starts with " + inQuotes(content.substr(0, content.find_first_of("\r\n")))
                             : "if it is a picture, save it as a PNG"));
}

void noteUnusedOptions(const Level& level, const ImportOptions& options, Warnings& notes) {
    if (!std::holds_alternative<TiledMap>(level.content) &&
        (!options.layers.empty() || !options.classes.empty() || options.lineWidth)) {
        notes.emplace_back("layers, classes and the line width do nothing here; only Tiled maps have them");
    }
    if (!std::holds_alternative<HeightImage>(level.content) && options.keepSpikes) {
        notes.emplace_back("keeping spikes does nothing here; only heightmaps have them");
    }
}

void checkLengths(const ImportOptions& options) {
    for (const auto& [name, length] :
         {std::pair{"height", options.height}, {"line width", options.lineWidth}}) {
        if (length && !(*length >= limits::shortestRun && *length <= limits::arenaSize)) {
            throw InputError(std::string("the ") + name + " must be from " + numberText(limits::shortestRun) +
                             " to " + numberText(limits::arenaSize) + " m");
        }
    }
}

} // namespace

void checkLevelSize(glm::dvec2 size, double cellSize, const std::string& cell) {
    // As floats, like the limit: 0.1 as a double is a hair less.
    if (!(std::max(size.x, size.y) <= limits::arenaSize &&
          static_cast<float>(std::min(size.x, size.y)) >= limits::smallestArena)) {
        throw InputError("at " + numberText(cellSize) + " m a " + cell + ", the map is " +
                         numberText(size.x) + " by " + numberText(size.y) + " m; each side must be from " +
                         numberText(limits::smallestArena) + " to " + numberText(limits::arenaSize) + " m");
    }
}

bool isLevel(std::string_view content, const std::filesystem::path& path) {
    const Format format = formatOf(content, path);
    return format != Format::Unknown && format != Format::Scenario && format != Format::Preset;
}

Level readLevel(std::string_view content, const std::filesystem::path& path, const ReadText& readText) {
    if (trimmed(content).empty()) {
        throw InputError("the file is empty");
    }
    Level level{.name = path.stem().string()};
    switch (formatOf(content, path)) {
    case Format::MovingAi:
        level.content = readMovingAi(content, level.notes);
        break;
    case Format::Wkt:
        level.content = readWkt(content, level.notes);
        break;
    case Format::Tiled:
        level.content = readTiledMap(content, path.parent_path(), readText, level.notes);
        break;
    case Format::Heightmap:
        level.content = readPng(content, level.notes);
        break;
    case Format::Scenario:
        throw InputError("it is a scenario already, and needs no import");
    case Format::Preset:
        throw InputError("it is a preset, which holds a behaviour and no level");
    case Format::Unknown:
        refuseUnknown(trimmed(content));
    }
    return level;
}

Import importLevel(const Level& level, const ImportOptions& options) {
    constexpr double areaEach = 2;
    checkLengths(options);
    Import result{.notes = level.notes,
                  .cellSize = options.cellSize.value_or(1),
                  .height = options.height.value_or(usualWallHeight)};
    noteUnusedOptions(level, options, result.notes);
    std::visit([&](const auto& content) { layOut(content, options, result); }, level.content);

    Scenario& scenario = result.scenario;
    scenario.name = level.name;
    scenario.arena.bounds.max.z = std::max(scenario.arena.bounds.max.z, result.height);
    scenario.species.push_back({"zombie", Behaviour(Model::Horde)});
    result.freeArea = freeAreaOf(scenario.arena);
    const double mostByDefault = scenario.arena.terrain ? 3'000 : 10'000; // terrain makes a tick dearer
    const double fitting = std::min(std::round(result.freeArea) / areaEach, mostByDefault);
    scenario.spawns.push_back({.count = options.agents.value_or(static_cast<std::size_t>(fitting))});
    if (fitting < 1) {
        result.notes.emplace_back(
            "the level has no room for agents; check its scale and what counts as a wall");
    }
    validate(scenario);
    return result;
}

Import importUnder(Scenario scenario, const Level& heightmap, const ImportOptions& options) {
    checkLengths(options);
    Import result{.scenario = std::move(scenario), .notes = heightmap.notes};
    const Arena& arena = result.scenario.arena;
    if (arena.terrain) {
        result.notes.emplace_back("the level's present terrain is replaced");
    }
    if (!arena.slopes.empty()) {
        result.notes.emplace_back("ramps and platforms keep their heights, so the terrain may bury them");
    }
    spreadOverArena(std::get<HeightImage>(heightmap.content), options, result);
    result.freeArea = freeAreaOf(arena);
    validate(result.scenario);
    return result;
}

} // namespace throng
