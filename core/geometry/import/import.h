#pragma once

#include "model/input_error.h"
#include "model/scenario.h"

#include <optional>

namespace throng {

// What is left unset gets a default that suits the file.
struct ImportOptions {
    std::optional<double> cellSize;    // metres for each cell, tile, pixel or unit of WKT
    std::optional<float> height;       // of the walls, or from the terrain's lowest point to its highest
    std::optional<std::size_t> agents; // by default, one for each 2 m² of free ground, up to a cap

    // Which objects of a Tiled map are walls: those in any of the layers and of any of the classes, where an
    // empty list allows all. With both empty, names and properties decide.
    std::vector<std::string> layers;
    std::vector<std::string> classes;
    std::optional<std::vector<bool>> walls; // for each of TiledMap::groups; it overrides both lists
    std::optional<float> lineWidth;         // of walls that are drawn as lines

    bool keepSpikes = false; // of a heightmap
};

constexpr float usualWallHeight = 3;
constexpr float usualLineWidth = 0.2F;

struct Import {
    Scenario scenario;
    Warnings notes;      // all that was left out or altered
    double freeArea = 0; // m², seen from above
    // Of a Tiled map's objects that are no walls, for a preview. A shape's ends where it starts.
    std::vector<std::vector<glm::vec2>> outlinesLeftOut;

    // The options as they were applied.
    double cellSize = 1;
    float height = usualWallHeight;
    std::vector<bool> walls;
};

// Throws InputError if a level of that size, in metres, cannot be an arena. `cell` is such as "tile".
void checkLevelSize(glm::dvec2 size, double cellSize, const std::string& cell);

} // namespace throng
