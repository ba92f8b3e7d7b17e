#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

// A part of one of Tiled's files, in the terms of its XML whether it came from XML or from JSON. Tags and
// keys are in lower case. Reading a value of the wrong kind throws InputError, naming the place.
struct TiledNode {
    std::string tag;
    std::string place;
    std::map<std::string, std::string, std::less<>> values;
    std::vector<TiledNode> children; // the items of <properties> and the chunks of <data> are among them

    const TiledNode* child(std::string_view childTag) const;
    std::string text(std::string_view key) const; // empty if it is absent
    std::optional<double> number(std::string_view key) const;
    std::optional<std::uint32_t> wholeNumber(std::string_view key) const; // 100.0 counts as 100
    std::optional<bool> flag(std::string_view key) const;
    [[noreturn]] void refuse(const std::string& cause) const;
};

// Reads a map, a tileset or a template, as `tag` says. Throws InputError if it is something else.
TiledNode readTiledTree(std::string_view text, const std::string& tag);

// For readTiledTree.
TiledNode treeOfXml(std::string_view text);
TiledNode treeOfJson(std::string_view text);

} // namespace throng
