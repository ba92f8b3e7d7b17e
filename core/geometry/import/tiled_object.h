#pragma once

#include "geometry/import/tiled_sources.h"

namespace throng {

// An object with all that it inherits, from its template and then from its tile.
class ResolvedObject {
public:
    // `pattern` is its template, or null.
    ResolvedObject(const TiledNode& node, const TiledFile& map, const TiledFile* pattern);

    // "rectangle", "tile", or the tag of its shape, such as "ellipse" or "text".
    std::string shape() const;
    std::string name() const;
    std::string className() const;
    bool isVisible() const;
    Solidity solidity() const;
    bool hasOwnCollisionShapes() const;
    // Within its layer. `tileSize` is the map's, which a tile of no known size takes.
    std::vector<glm::dvec2> points(glm::dvec2 tileSize) const;

private:
    const TiledNode& giverOf(std::string_view key) const;
    std::vector<glm::dvec2> unturnedPoints(glm::dvec2 tileSize) const;
    std::vector<glm::dvec2> tileCorners(glm::dvec2 size, glm::dvec2 tileSize) const;

    const TiledNode& node_;
    const TiledNode& base_; // the template's object, or else the object again
    const TiledNode* shape_;
    std::optional<TiledFile::Tile> tile_;
};

// The pair of values under two keys, where one that is absent counts as 0.
glm::dvec2 pairOf(const TiledNode& node, std::string_view x, std::string_view y);
std::string classOf(const TiledNode& node);

} // namespace throng
