#include "geometry/import/tiled_map.h"

#include "geometry/import/tiled_choice.h"
#include "geometry/import/tiled_object.h"
#include "geometry/import/words.h"
#include "model/limits.h"

#include <glm/common.hpp>

namespace throng {
namespace {

// What a layer takes from the groups around it.
struct Surroundings {
    TiledLayer layer;
    glm::dvec2 offset{};
    bool hidden = false;
};

Surroundings within(Surroundings outer, const TiledNode& node) {
    outer.layer.path.push_back(node.text("name"));
    outer.offset += pairOf(node, "offsetx", "offsety");
    outer.hidden = outer.hidden || !node.flag("visible").value_or(true);
    const bool isScenery =
        node.number("parallaxx").value_or(1) != 1 || node.number("parallaxy").value_or(1) != 1;
    for (const Solidity closer :
         {solidityByName(node.text("name")), solidityByName(node.text("class")),
          isScenery ? Solidity::Passable : Solidity::Unknown, solidityByProperties(node)}) {
        outer.layer.solidity = closer == Solidity::Unknown ? outer.layer.solidity : closer;
    }
    return outer;
}

glm::dvec2 positivePair(const TiledNode& node, const char* x, const char* y) {
    for (const char* key : {x, y}) {
        if (node.wholeNumber(key).value_or(0) == 0) {
            node.refuse("the map needs a " + std::string(key) + " above 0");
        }
    }
    return pairOf(node, x, y);
}

class MapReader {
public:
    MapReader(const TiledNode& root, const std::filesystem::path& folder, const ReadText& readText,
              Warnings& notes)
        : notes_(notes), sources_(readText, notes), file_(sources_.withTilesets(root, folder)) {}

    TiledMap read() {
        const TiledNode& root = *file_.root;
        const std::string orientation = inLowerCase(trimmed(root.text("orientation")));
        if (!orientation.empty() && orientation != "orthogonal") {
            root.refuse("the map's orientation is " + inQuotes(orientation) +
                        "; only orthogonal maps can be imported");
        }
        map_.tileSize = positivePair(root, "tilewidth", "tileheight");
        readLayers(root, {});
        if (root.flag("infinite").value_or(false) && drawn_) {
            // Less a hair, so that rounding in a turned object adds no row of tiles.
            map_.box = {glm::floor(drawn_->min / map_.tileSize + 1e-9) * map_.tileSize,
                        glm::ceil(drawn_->max / map_.tileSize - 1e-9) * map_.tileSize};
        } else {
            map_.box = {{0, 0}, positivePair(root, "width", "height") * map_.tileSize};
        }
        noteWhatIsLeftOut();
        return std::move(map_);
    }

private:
    void readLayers(const TiledNode& parent, const Surroundings& around) {
        for (const TiledNode& node : parent.children) {
            if (node.tag == "group") {
                readLayers(node, within(around, node));
            } else if (node.tag == "objectgroup") {
                readObjects(node, within(around, node));
            } else if (node.tag == "layer" || node.tag == "imagelayer") {
                readPictures(node, within(around, node));
            } else if (!isOneOf(node.tag, {"tileset", "property", "editorsettings"})) {
                ++unusable_["unknown element " + inQuotes(node.tag)];
            }
        }
    }

    void readPictures(const TiledNode& layer, const Surroundings& here) {
        pictureLayers_.push_back(inQuotes(here.layer.name()));
        for (const TiledNode& chunk : layer.children) {
            if (chunk.tag == "chunk") {
                const glm::dvec2 corner = here.offset + pairOf(chunk, "x", "y") * map_.tileSize;
                cover(corner);
                cover(corner + pairOf(chunk, "width", "height") * map_.tileSize);
            }
        }
    }

    void readObjects(const TiledNode& layer, const Surroundings& here) {
        map_.layers.push_back(here.layer);
        for (const TiledNode& node : layer.children) {
            if (node.tag == "object") {
                readObject(node, here);
            } else if (node.tag != "property") {
                ++unusable_["unknown element " + inQuotes(node.tag)];
            }
        }
    }

    void readObject(const TiledNode& node, const Surroundings& here) {
        const std::string reference = node.text("template");
        const TiledFile* pattern = reference.empty() ? nullptr : sources_.templateAt(file_.folder, reference);
        if (!reference.empty() && pattern == nullptr) {
            ++unusable_["objects whose template is missing"];
            return;
        }
        const ResolvedObject object(node, file_, pattern);
        const std::string shape = object.shape();
        if (!isOneOf(shape, {"rectangle", "ellipse", "capsule", "polygon", "polyline", "tile"})) {
            ++unusable_[isOneOf(shape, {"point", "text"}) ? shape + "s" : "unknown shape " + inQuotes(shape)];
            return;
        }
        std::vector<glm::dvec2> points = object.points(map_.tileSize);
        for (glm::dvec2& point : points) {
            point += here.offset;
            cover(point);
        }
        points_ += points.size();
        if (points_ > limits::wallEdges) {
            node.refuse("the objects have more than " + countText(limits::wallEdges) +
                        " points, which is the limit");
        }
        using Form = TiledGroup::Form;
        const TiledGroup group{.layer = map_.layers.size() - 1,
                               .className = object.className(),
                               .form = shape == "tile"       ? Form::Tiles
                                       : shape == "polyline" ? Form::Lines
                                                             : Form::Shapes,
                               .marked = object.solidity(),
                               .hidden = here.hidden || !object.isVisible()};
        const auto [entry, isNew] = groupIndices_.try_emplace(group, map_.groups.size());
        if (isNew) {
            map_.groups.push_back(group);
            map_.groupSizes.push_back(0);
        }
        ++map_.groupSizes[entry->second];
        const std::string name = object.name();
        const std::optional<std::uint32_t> id = node.wholeNumber("id");
        const std::string label = node.place + ": the object" + (id ? " " + std::to_string(*id) : "") +
                                  (name.empty() ? "" : " " + inQuotes(name));
        map_.objects.push_back(
            {entry->second, name, label, std::move(points), object.hasOwnCollisionShapes()});
    }

    void cover(glm::dvec2 point) {
        drawn_ = drawn_ ? TiledMap::Box{glm::min(drawn_->min, point), glm::max(drawn_->max, point)}
                        : TiledMap::Box{point, point};
    }

    void noteWhatIsLeftOut() {
        if (!pictureLayers_.empty()) {
            notes_.push_back("left out: layers of tiles or pictures: " + listed(pictureLayers_));
        }
        std::vector<std::string> kinds;
        kinds.reserve(unusable_.size());
        for (const auto& [kind, count] : unusable_) {
            kinds.push_back(kind + " (" + countText(count) + ")");
        }
        if (!kinds.empty()) {
            notes_.push_back("left out: " + listed(kinds));
        }
    }

    Warnings& notes_;
    TiledSources sources_;
    TiledFile file_;
    TiledMap map_;
    std::optional<TiledMap::Box> drawn_;
    std::size_t points_ = 0;
    std::map<TiledGroup, std::size_t> groupIndices_;
    std::vector<std::string> pictureLayers_;
    std::map<std::string, std::size_t> unusable_; // counts by kind
};

} // namespace

std::string TiledLayer::name() const {
    std::string joined;
    for (const std::string& part : path) {
        joined += (&part == path.data() ? "" : "/") + part;
    }
    return joined;
}

TiledMap readTiledMap(std::string_view text, const std::filesystem::path& folder, const ReadText& readText,
                      Warnings& notes) {
    const TiledNode root = readTiledTree(text, "map");
    return MapReader(root, folder, readText, notes).read();
}

} // namespace throng
