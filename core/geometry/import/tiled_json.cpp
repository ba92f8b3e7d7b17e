#include "geometry/import/tiled_tree.h"

#include "geometry/import/words.h"
#include "model/json_reader.h"

namespace throng {
namespace {

using Json = nlohmann::json;

std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

TiledNode nodeOf(const Json& value, const std::string& tag, const std::string& place);

TiledNode pointsOf(const Json& list, const std::string& tag, const std::string& place) {
    std::string points;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const TiledNode point = nodeOf(list[i], "point", place + "[" + std::to_string(i) + "]");
        if (!point.number("x") || !point.number("y")) {
            point.refuse(R"(a point needs "x" and "y")");
        }
        points += std::string(trimmed(point.text("x"))) + "," + std::string(trimmed(point.text("y"))) + " ";
    }
    return {tag, place, {{"points", points}}};
}

// Before Tiled 1.2, properties and tiles were objects keyed by name and id.
void addItems(const Json& items, const std::string& key, const std::string& place, TiledNode& parent) {
    const std::string tag = key == "properties" ? "property" : key.substr(0, key.size() - 1);
    for (const auto& item : items.items()) {
        const std::string itemPlace = place + "[" + item.key() + "]";
        if (items.is_object() && tag == "property") {
            parent.children.push_back(
                {tag, itemPlace, {{"name", item.key()}, {"value", textOf(item.value())}}});
            continue;
        }
        TiledNode& child = parent.children.emplace_back(nodeOf(item.value(), tag, itemPlace));
        if (items.is_object()) {
            child.values.emplace("id", item.key());
        }
        if (const std::string type = inLowerCase(child.text("type")); tag == "layer" && type != "tilelayer") {
            child.tag = type;
            child.values.erase("type");
            if (!isOneOf(type, {"objectgroup", "group", "imagelayer"})) {
                child.refuse(
                    unknownName("type of layer", type, {"objectgroup", "group", "tilelayer", "imagelayer"}));
            }
        }
    }
}

void addMember(const std::string& key, const Json& value, const std::string& place, TiledNode& node) {
    const bool isItems = isOneOf(key, {"layers", "objects", "tilesets", "tiles", "chunks", "properties"});
    const bool isPoints = key == "polygon" || key == "polyline";
    if ((isItems && !value.is_structured()) || (isPoints && !value.is_array())) {
        node.refuse(key + " must be a list");
    }
    if (isItems) {
        addItems(value, key, place, node);
    } else if (isPoints) {
        node.children.push_back(pointsOf(value, key, place));
    } else if (value.is_object() &&
               isOneOf(key, {"object", "objectgroup", "tileset", "tileoffset", "text"})) {
        node.children.push_back(nodeOf(value, key, place));
    } else if (!node.values.emplace(key, value.is_structured() ? "[…]" : textOf(value)).second) {
        node.refuse("the key " + inQuotes(key) + " is there twice; keep one");
    }
}

TiledNode nodeOf(const Json& value, const std::string& tag, const std::string& place) {
    TiledNode node{tag, place.empty() ? "the top level" : place};
    if (!value.is_object()) {
        node.refuse("it must be an object");
    }
    const std::string prefix = place.empty() ? "" : place + ".";
    for (const auto& member : value.items()) {
        const std::string key = inLowerCase(member.key());
        // Null stands for an absent key, but where a measure belongs it is also how JavaScript writes NaN.
        if (!member.value().is_null() ||
            isOneOf(key, {"x", "y", "width", "height", "rotation", "offsetx", "offsety"})) {
            addMember(key, member.value(), prefix + key, node);
        }
    }
    for (const char* shape : {"ellipse", "capsule", "point"}) {
        if (tag == "object" && node.flag(shape).value_or(false)) {
            node.children.push_back({shape, node.place});
        }
    }
    return node;
}

} // namespace

TiledNode treeOfJson(std::string_view text) {
    TiledNode root = nodeOf(parseJson(text), "", "");
    root.tag = inLowerCase(root.text("type"));
    return root;
}

} // namespace throng
