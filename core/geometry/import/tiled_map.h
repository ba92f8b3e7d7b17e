#pragma once

#include "model/input_error.h"

#include <glm/vec2.hpp>

#include <compare>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

// What a Tiled map holds that could be walls. Lengths are in pixels, and y points down.
namespace throng {

// A file's text as UTF-8. It throws InputError with the cause alone.
using ReadText = std::function<std::string(const std::filesystem::path&)>;

// What names and properties say of whether something blocks the way.
enum class Solidity { Unknown, Solid, Passable };

struct TiledLayer {
    std::vector<std::string> path; // the names of the groups around it, then its own
    Solidity solidity = Solidity::Unknown;

    std::string name() const; // "Castle/Walls"
};

// Objects of one layer that are alike, and so become walls together or not at all.
struct TiledGroup {
    enum class Form { Shapes, Tiles, Lines };

    std::size_t layer = 0;
    std::string className;
    Form form = Form::Shapes;
    Solidity marked = Solidity::Unknown; // by the objects' own names and properties
    bool hidden = false;

    auto operator<=>(const TiledGroup&) const = default;
};

struct TiledObject {
    std::size_t group = 0;
    std::string name;
    std::string label;              // for messages: `line 31, object 5 "guard"`
    std::vector<glm::dvec2> points; // on the map, with offsets and rotation applied
    bool hasOwnCollisionShapes = false;
};

struct TiledMap {
    struct Box {
        glm::dvec2 min;
        glm::dvec2 max;
    };

    glm::dvec2 tileSize{};
    Box box{}; // of an infinite map, the whole tiles around all that is drawn
    std::vector<TiledLayer> layers;
    std::vector<TiledGroup> groups; // layer by layer
    std::vector<std::size_t> groupSizes;
    std::vector<TiledObject> objects;
};

// Reads XML or JSON, with the templates and tilesets that it names, but no picture. Throws InputError.
TiledMap readTiledMap(std::string_view text, const std::filesystem::path& folder, const ReadText& readText,
                      Warnings& notes);

} // namespace throng
