#pragma once

#include "geometry/import/cell_outlines.h"
#include "geometry/import/import.h"
#include "geometry/import/png_reader.h"
#include "geometry/import/tiled_map.h"
#include "geometry/import/wkt_reader.h"

#include <variant>

// Levels made with other tools. A file is read once, and can then be imported with any options.
namespace throng {

struct Level {
    std::string name;
    std::variant<CellMap, WalkableArea, TiledMap, HeightImage> content;
    Warnings notes;
};

// `content` is a PNG's bytes, or text as UTF-8. It decides the format, and the extension only where it is
// like none of them.
bool isLevel(std::string_view content, const std::filesystem::path& path);
// Throws InputError, naming the place. `readText` fetches the files that this one refers to.
Level readLevel(std::string_view content, const std::filesystem::path& path, const ReadText& readText);

// The result has one species, "zombie", and runs as it is. Throws InputError if the options do not fit.
Import importLevel(const Level& level, const ImportOptions& options);

// The scenario with a heightmap stretched over its arena, in place of any terrain that it had.
Import importUnder(Scenario scenario, const Level& heightmap, const ImportOptions& options);

} // namespace throng
