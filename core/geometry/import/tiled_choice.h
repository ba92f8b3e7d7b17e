#pragma once

#include "geometry/import/import.h"
#include "geometry/import/tiled_map.h"

// Tiled has no notion of a wall. These decide which of a map's objects are.
namespace throng {

struct TiledNode;

Solidity solidityByName(std::string_view name);
Solidity solidityByProperties(const TiledNode& node);

// For each of the map's groups, whether it is walls. Throws InputError for an unknown layer or class.
std::vector<bool> chooseWalls(const TiledMap& map, const ImportOptions& options);

// `2 shapes of class "Trigger"`
std::string descriptionOf(const TiledMap& map, std::size_t group);

// For each layer that has any, the groups that are walls, or those that are not: `2 shapes in the layer "A"`
std::vector<std::string> describeChoice(const TiledMap& map, const std::vector<bool>& walls, bool chosen);

} // namespace throng
