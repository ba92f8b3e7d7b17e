#include "geometry/import/tiled_object.h"

#include "geometry/import/tiled_choice.h"
#include "geometry/import/words.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace throng {
namespace {

using Points = std::vector<glm::dvec2>;

const TiledNode* shapeOf(const TiledNode& object) {
    const auto found = std::find_if(object.children.begin(), object.children.end(),
                                    [](const TiledNode& child) { return child.tag != "property"; });
    return found == object.children.end() ? nullptr : &*found;
}

Points listedPoints(const TiledNode& shape) {
    const std::string text = shape.text("points");
    Points points;
    for (std::string_view rest = trimmed(text); !rest.empty();) {
        const std::size_t comma = std::min(rest.find(','), rest.size() - 1);
        const std::size_t end = rest.find_first_of(whiteSpace, rest.find_first_not_of(whiteSpace, comma + 1));
        const std::string_view pair = rest.substr(0, end);
        const std::optional<double> x = parseNumber(pair.substr(0, comma));
        const std::optional<double> y = parseNumber(pair.substr(comma + 1));
        if (!x || !y) {
            shape.refuse(R"(points must be such as "0,0 12.5,8", not )" + inQuotes(pair));
        }
        points.emplace_back(*x, *y);
        rest = trimmed(rest.substr(pair.size()));
    }
    return points;
}

Points boxCorners(glm::dvec2 corner, glm::dvec2 size) {
    return {corner, corner + glm::dvec2(0, size.y), corner + size, corner + glm::dvec2(size.x, 0)};
}

// A box with corners of these radii. The points lie a hair outside the curve, so that the area is the same.
Points roundedBox(glm::dvec2 size, glm::dvec2 radii, double tileWidth) {
    const double tilesAcross = 2 * std::max(radii.x, radii.y) / tileWidth;
    const int count = tilesAcross <= 1 ? 16 : tilesAcross <= 8 ? 32 : 64;
    const double step = 2 * std::numbers::pi / count;
    Points points;
    for (int i = 0; i < count; ++i) {
        const glm::dvec2 way(std::cos((i + 0.5) * step), -std::sin((i + 0.5) * step));
        points.push_back(size / 2.0 + glm::sign(way) * (size / 2.0 - radii) +
                         way * radii * std::sqrt(step / std::sin(step)));
    }
    return points;
}

// Where a tile object's position lies within its box, as shares of its size.
glm::dvec2 anchorOf(const TiledNode& tileset) {
    const std::vector<std::string_view> names{"topleft", "top",        "topright", "left",       "center",
                                              "right",   "bottomleft", "bottom",   "bottomright"};
    const std::string given = inLowerCase(trimmed(tileset.text("objectalignment")));
    const std::string name = given.empty() || given == "unspecified" ? "bottomleft" : given;
    const auto index = std::find(names.begin(), names.end(), name) - names.begin();
    if (index == std::ssize(names)) {
        tileset.refuse(unknownName("objectalignment", given, names));
    }
    return glm::dvec2(glm::ivec2(index % 3, index / 3)) / 2.0;
}

bool hasArea(glm::dvec2 size) {
    return size.x != 0 && size.y != 0;
}

} // namespace

glm::dvec2 pairOf(const TiledNode& node, std::string_view x, std::string_view y) {
    return {node.number(x).value_or(0), node.number(y).value_or(0)};
}

// Tiled 1.9 wrote "class" for what is "type" before and since.
std::string classOf(const TiledNode& node) {
    return node.text(node.text("class").empty() ? "type" : "class");
}

ResolvedObject::ResolvedObject(const TiledNode& node, const TiledFile& map, const TiledFile* pattern)
    : node_(node), base_(pattern != nullptr ? *pattern->root->child("object") : node),
      shape_(shapeOf(node) != nullptr ? shapeOf(node) : shapeOf(base_)) {
    if (const std::uint32_t own = node.wholeNumber("gid").value_or(0); own != 0) {
        tile_ = map.tileOf(own);
    } else if (const std::uint32_t inherited = base_.wholeNumber("gid").value_or(0);
               inherited != 0 && pattern != nullptr) {
        tile_ = pattern->tileOf(inherited);
    }
}

const TiledNode& ResolvedObject::giverOf(std::string_view key) const {
    return node_.text(key).empty() ? base_ : node_;
}

std::string ResolvedObject::shape() const {
    return tile_ ? "tile" : shape_ != nullptr ? shape_->tag : "rectangle";
}

std::string ResolvedObject::name() const {
    return giverOf("name").text("name");
}

std::string ResolvedObject::className() const {
    for (const TiledNode* node : {&node_, &base_, tile_ ? tile_->node : nullptr}) {
        if (node != nullptr && !classOf(*node).empty()) {
            return classOf(*node);
        }
    }
    return {};
}

bool ResolvedObject::isVisible() const {
    return giverOf("visible").flag("visible").value_or(true);
}

Solidity ResolvedObject::solidity() const {
    for (const TiledNode* node : {&node_, &base_, tile_ ? tile_->node : nullptr}) {
        if (const Solidity said = node != nullptr ? solidityByProperties(*node) : Solidity::Unknown;
            said != Solidity::Unknown) {
            return said;
        }
    }
    return solidityByName(name()) == Solidity::Passable ? Solidity::Passable : Solidity::Unknown;
}

bool ResolvedObject::hasOwnCollisionShapes() const {
    return tile_ && tile_->node != nullptr && tile_->node->child("objectgroup") != nullptr;
}

Points ResolvedObject::points(glm::dvec2 tileSize) const {
    // With y down, this turns clockwise.
    const double angle = glm::radians(giverOf("rotation").number("rotation").value_or(0));
    const glm::dvec2 across(std::cos(angle), std::sin(angle));
    const glm::dvec2 position = pairOf(node_, "x", "y");
    Points points = unturnedPoints(tileSize);
    for (glm::dvec2& point : points) {
        point = position + across * point.x + glm::dvec2(-across.y, across.x) * point.y;
    }
    return points;
}

Points ResolvedObject::unturnedPoints(glm::dvec2 tileSize) const {
    const auto lengthOf = [&](std::string_view key) {
        const double own = node_.number(key).value_or(0);
        return own != 0 ? own : base_.number(key).value_or(0);
    };
    const glm::dvec2 size(lengthOf("width"), lengthOf("height"));
    const std::string form = shape();
    if (form == "tile") {
        return tileCorners(size, tileSize);
    }
    if (form == "polygon" || form == "polyline") {
        return listedPoints(*shape_);
    }
    if (form == "ellipse") {
        return roundedBox(size, size / 2.0, tileSize.x);
    }
    if (form == "capsule") {
        return roundedBox(size, glm::dvec2(std::min(size.x, size.y) / 2), tileSize.x);
    }
    return boxCorners({0, 0}, size);
}

Points ResolvedObject::tileCorners(glm::dvec2 size, glm::dvec2 tileSize) const {
    const TiledNode nothing;
    const TiledFile::Tile tile = tile_.value_or(TiledFile::Tile());
    const TiledNode& tileset = tile.tileset != nullptr ? *tile.tileset : nothing;
    const TiledNode& own = tile.node != nullptr ? *tile.node : nothing;
    const TiledNode& image = own.child("image") != nullptr ? *own.child("image") : nothing;
    const TiledNode& offset = tileset.child("tileoffset") != nullptr ? *tileset.child("tileoffset") : nothing;
    glm::dvec2 natural = tileSize;
    for (const glm::dvec2 closer :
         {pairOf(tileset, "tilewidth", "tileheight"), pairOf(image, "width", "height"),
          pairOf(own, "imagewidth", "imageheight"), pairOf(own, "width", "height")}) {
        natural = hasArea(closer) ? closer : natural;
    }
    size = {size.x != 0 ? size.x : natural.x, size.y != 0 ? size.y : natural.y};
    return boxCorners(pairOf(offset, "x", "y") * size / natural - anchorOf(tileset) * size, size);
}

} // namespace throng
