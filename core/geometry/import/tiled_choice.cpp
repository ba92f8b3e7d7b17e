#include "geometry/import/tiled_choice.h"

#include "geometry/import/tiled_tree.h"
#include "geometry/import/words.h"

#include <array>

namespace throng {
namespace {

using Form = TiledGroup::Form;

// "SpawnPoints_2" gives "spawn" and "point".
std::vector<std::string> wordsOf(std::string_view name) {
    const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::vector<std::string> words(1);
    char before = ' ';
    for (const char letter : name) {
        const bool isCapital = letter >= 'A' && letter <= 'Z';
        if (!isSmall(letter) && (!isCapital || isSmall(before))) {
            words.emplace_back();
        }
        if (isCapital || isSmall(letter)) {
            words.back() += lowerCase(letter);
        }
        before = letter;
    }
    for (std::string& word : words) {
        if (word.ends_with('s')) {
            word.pop_back();
        }
    }
    return words;
}

bool meansSolid(const std::string& word) {
    return word.starts_with("colli") ||
           isOneOf(word,
                   {"wall", "solid", "obstacle", "block", "blocker", "blocking", "blocked", "barrier",
                    "fixture", "bound", "boundary", "boundarie", "building", "impassable", "unwalkable"});
}

bool meansPassable(const std::string& word) {
    return word.starts_with("deco") || word.starts_with("spawn") ||
           isOneOf(word, {"trigger", "sensor",     "event",  "location", "zone",    "region",     "route",
                          "path",    "waypoint",   "start",  "exit",     "goal",    "checkpoint", "warp",
                          "portal",  "teleport",   "door",   "player",   "hero",    "npc",        "enemy",
                          "enemie",  "item",       "pickup", "coin",     "light",   "shadow",     "shading",
                          "sound",   "background", "floor",  "walkable", "passable"});
}

bool sameName(std::string_view a, std::string_view b) {
    return sameButForCase(trimmed(a), trimmed(b));
}

// A layer answers to its own name, to that of any group around it, and to the start of its path.
bool answersTo(const TiledLayer& layer, const std::string& name) {
    return (inLowerCase(layer.name()) + "/").starts_with(inLowerCase(name) + "/") ||
           std::any_of(layer.path.begin(), layer.path.end(),
                       [&](const std::string& part) { return sameName(part, name); });
}

void checkNames(const TiledMap& map, const ImportOptions& options) {
    std::vector<std::string_view> layers;
    layers.reserve(map.layers.size());
    for (const TiledLayer& layer : map.layers) {
        layers.push_back(layer.path.back());
    }
    for (const std::string& name : options.layers) {
        if (std::none_of(map.layers.begin(), map.layers.end(),
                         [&](const auto& layer) { return answersTo(layer, name); })) {
            throw InputError(unknownName("object layer", name, layers));
        }
    }
    std::vector<std::string_view> classes;
    classes.reserve(map.groups.size());
    for (const TiledGroup& group : map.groups) {
        classes.push_back(group.className);
    }
    std::sort(classes.begin(), classes.end());
    classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
    for (const std::string& name : options.classes) {
        if (std::none_of(classes.begin(), classes.end(), [&](auto known) { return sameName(known, name); })) {
            throw InputError(unknownName("class", name, classes));
        }
    }
}

// The object's own word counts most, then its class's, then its layer's.
Solidity solidityOf(const TiledMap& map, const TiledGroup& group) {
    for (const Solidity said : {group.marked, solidityByName(group.className)}) {
        if (said != Solidity::Unknown) {
            return said;
        }
    }
    return map.layers[group.layer].solidity;
}

template <class Test>
std::vector<bool> groupsWhere(const TiledMap& map, const Test& test) {
    std::vector<bool> chosen;
    chosen.reserve(map.groups.size());
    for (const TiledGroup& group : map.groups) {
        chosen.push_back(test(group));
    }
    return chosen;
}

std::vector<bool> namedWalls(const TiledMap& map, const ImportOptions& options) {
    checkNames(map, options);
    const auto allows = [](const std::vector<std::string>& names, const auto& matches) {
        return names.empty() || std::any_of(names.begin(), names.end(), matches);
    };
    return groupsWhere(map, [&](const TiledGroup& group) {
        // Most lines are routes.
        return (group.form != Form::Lines || options.lineWidth ||
                solidityOf(map, group) == Solidity::Solid) &&
               allows(options.layers,
                      [&](const auto& name) { return answersTo(map.layers[group.layer], name); }) &&
               allows(options.classes, [&](const auto& name) { return sameName(group.className, name); });
    });
}

std::vector<bool> likelyWalls(const TiledMap& map, const ImportOptions& options) {
    const auto isSolid = [&](const TiledGroup& group) { return solidityOf(map, group) == Solidity::Solid; };
    const auto isInSolidLayer = [&](const TiledGroup& group) {
        return map.layers[group.layer].solidity == Solidity::Solid;
    };
    const auto isOpen = [&](const TiledGroup& group) {
        return solidityOf(map, group) == Solidity::Unknown && !group.hidden;
    };
    const auto isShape = [&](const TiledGroup& group) {
        return isOpen(group) &&
               (group.form == Form::Shapes || (group.form == Form::Lines && options.lineWidth));
    };
    const auto any = [&](const auto& test) {
        return std::any_of(map.groups.begin(), map.groups.end(), test);
    };
    if (any(isInSolidLayer)) {
        return groupsWhere(map, isSolid);
    }
    if (any(isSolid)) {
        return groupsWhere(map, [&](const auto& group) {
            return isSolid(group) || (isShape(group) && group.className.empty());
        });
    }
    if (any(isShape)) {
        return groupsWhere(map, isShape);
    }
    return groupsWhere(map,
                       [&](const TiledGroup& group) { return isOpen(group) && group.form == Form::Tiles; });
}

} // namespace

Solidity solidityByName(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    if (std::find(words.begin(), words.end(), "camera") != words.end()) { // its bounds stop nobody else
        return Solidity::Passable;
    }
    // In "floor collision" and "wall decoration", the last word that says anything is the thing itself.
    const auto last = std::find_if(words.rbegin(), words.rend(),
                                   [](const auto& word) { return meansSolid(word) || meansPassable(word); });
    if (last == words.rend()) {
        return Solidity::Unknown;
    }
    const bool denied = std::any_of(last, words.rend(), [](const auto& word) {
        return isOneOf(word, {"no", "non", "not"});
    });
    return meansSolid(*last) != denied ? Solidity::Solid : Solidity::Passable;
}

Solidity solidityByProperties(const TiledNode& node) {
    Solidity said = Solidity::Unknown;
    for (const TiledNode& property : node.children) {
        if (property.tag != "property") {
            continue;
        }
        const std::string name = inLowerCase(trimmed(property.text("name")));
        const std::string value = inLowerCase(trimmed(property.text("value")));
        const bool yes = value == "true" || parseNumber(value) == 1;
        const bool no = value == "false" || parseNumber(value) == 0;
        const bool blocks =
            isOneOf(name, {"solid", "wall", "collides", "collision", "collidable", "blocked", "blocking"});
        const bool lets = isOneOf(name, {"sensor", "issensor", "trigger", "passable", "walkable"});
        if ((blocks && no) || (lets && yes)) {
            return Solidity::Passable;
        }
        if (((blocks || name == "static") && yes) || (name == "bodytype" && value == "static")) {
            said = Solidity::Solid;
        }
    }
    return said;
}

std::vector<bool> chooseWalls(const TiledMap& map, const ImportOptions& options) {
    if (options.walls) {
        std::vector<bool> walls = *options.walls;
        walls.resize(map.groups.size());
        return walls;
    }
    return options.layers.empty() && options.classes.empty() ? likelyWalls(map, options)
                                                             : namedWalls(map, options);
}

std::string descriptionOf(const TiledMap& map, std::size_t group) {
    constexpr std::array<const char*, 3> forms{"shape", "tile object", "line"};
    constexpr std::array<const char*, 3> marks{"", "solid ", "passable "};
    const TiledGroup& alike = map.groups[group];
    return counted(map.groupSizes[group], std::string(alike.hidden ? "hidden " : "") +
                                              marks[static_cast<std::size_t>(alike.marked)] +
                                              forms[static_cast<std::size_t>(alike.form)]) +
           (alike.className.empty() ? "" : " of class " + inQuotes(alike.className));
}

std::vector<std::string> describeChoice(const TiledMap& map, const std::vector<bool>& walls, bool chosen) {
    std::map<std::size_t, std::vector<std::string>> byLayer;
    for (std::size_t group = 0; group < map.groups.size(); ++group) {
        if (walls[group] == chosen) {
            byLayer[map.groups[group].layer].push_back(descriptionOf(map, group));
        }
    }
    std::vector<std::string> lines;
    lines.reserve(byLayer.size());
    for (const auto& [layer, groups] : byLayer) {
        lines.push_back(listed(groups, 12) + " in the layer " + inQuotes(map.layers[layer].name()));
    }
    return lines;
}

} // namespace throng
