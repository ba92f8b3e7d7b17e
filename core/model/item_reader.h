#pragma once

#include "model/json_reader.h"
#include "model/letter_case.h"
#include "model/parameter.h"
#include "model/scenario.h"
#include "model/wording.h"

#include <algorithm>
#include <limits>
#include <span>

// Reading the parts that scenarios and commands are made of. Each throws InputError, naming the place.
namespace throng {

// Of an item whose file gives it none.
constexpr std::uint32_t noId = std::numeric_limits<std::uint32_t>::max();

// Refuses another format, and a later version.
void checkHeader(const JsonNode& root, std::string_view expectedFormat);
// A number, a switch or the name of a choice. Its range is not checked.
double readValue(const JsonNode& node, const Parameter& parameter);

glm::vec2 readPoint2(const JsonNode& node);
// With `missingZ`, [x, y] will do.
glm::vec3 readPoint3(const JsonNode& node, std::optional<float> missingZ = std::nullopt);

// These read some keys of a larger object.
std::string readName(const JsonNode& owner);
Settings readSettings(const JsonNode& owner);
Bounds readBounds(const JsonNode& owner);
Behaviour readBehaviour(const JsonNode& owner, Warnings& warnings);

Obstacle readObstacle(const JsonNode& node, Warnings& warnings);
Slope readSlope(const JsonNode& node, Warnings& warnings);
Hill readHill(const JsonNode& node, Warnings& warnings);
Species readSpecies(const JsonNode& node, Warnings& warnings);

// What these leave out follows from the bounds.
Terrain readTerrain(const JsonNode& node, const Bounds& bounds, Warnings& warnings);
Player readPlayer(const JsonNode& node, const Bounds& bounds, Warnings& warnings);
// But for its species, which a scenario names and a command numbers.
Spawn readSpawn(const JsonNode& node, const Bounds& bounds, Warnings& warnings);

// `names` are in the order of the enumeration.
template <class Enum>
Enum readNamed(const JsonNode& node, std::string_view kind, std::span<const std::string_view> names) {
    const auto name = std::find(names.begin(), names.end(), inLowerCase(node.text()));
    if (name == names.end()) {
        throw InputError(node.place() + ": " + unknownName(kind, node.text(), {names.begin(), names.end()}));
    }
    return static_cast<Enum>(name - names.begin());
}

} // namespace throng
