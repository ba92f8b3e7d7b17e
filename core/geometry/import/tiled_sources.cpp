#include "geometry/import/tiled_sources.h"

#include "geometry/import/words.h"
#include "model/limits.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

// A map made on Windows may have backslashes, and another letter case than its files.
fs::path resolved(const fs::path& folder, std::string reference) {
    std::replace(reference.begin(), reference.end(), '\\', '/');
    std::error_code failed;
    fs::path path = folder.empty() ? "." : folder;
    for (const fs::path& part : fs::path(reference)) {
        std::vector<fs::path> alike;
        if (!fs::exists(path / part, failed)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(path, failed)) {
                if (inLowerCase(entry.path().filename().string()) == inLowerCase(part.string())) {
                    alike.push_back(entry.path());
                }
            }
        }
        path = alike.size() == 1 ? alike.front() : path / part;
    }
    return path.lexically_normal();
}

// Places in another file than the map start with its name.
void namePlaces(TiledNode& node, const std::string& prefix) {
    node.place.insert(0, prefix);
    for (TiledNode& child : node.children) {
        namePlaces(child, prefix);
    }
}

} // namespace

TiledFile::Tile TiledFile::tileOf(std::uint32_t gid) const {
    constexpr std::uint32_t withoutFlips = 0x0FFF'FFFF;
    gid &= withoutFlips;
    const auto after = tilesets.upper_bound(gid);
    if (after == tilesets.begin()) {
        return {};
    }
    const auto& [first, tileset] = *std::prev(after);
    const auto tile = tileset->tiles.find(gid - first);
    return {tileset->node, tile == tileset->tiles.end() ? nullptr : tile->second};
}

TiledFile TiledSources::withTilesets(const TiledNode& root, const fs::path& folder) {
    TiledFile file{&root, folder};
    for (const TiledNode& child : root.children) {
        if (child.tag != "tileset") {
            continue;
        }
        const std::string source = child.text("source");
        const TiledNode* node = source.empty() ? &child : treeAt(resolved(folder, source), source, "tileset");
        const auto [tileset, isNew] = tilesets_.try_emplace(node, TiledFile::Tileset{node});
        if (isNew && node != nullptr) {
            for (const TiledNode& tile : node->children) {
                if (tile.tag == "tile") {
                    tileset->second.tiles[tile.wholeNumber("id").value_or(0)] = &tile;
                }
            }
        }
        file.tilesets[child.wholeNumber("firstgid").value_or(1)] = &tileset->second;
    }
    return file;
}

const TiledFile* TiledSources::templateAt(const fs::path& folder, const std::string& reference) {
    const fs::path path = resolved(folder, reference);
    const TiledNode* root = treeAt(path, reference, "template");
    if (root == nullptr) {
        return nullptr;
    }
    if (root->child("object") == nullptr) {
        root->refuse("the template holds no object");
    }
    if (!templates_.contains(root)) {
        templates_[root] = withTilesets(*root, path.parent_path());
    }
    return &templates_[root];
}

const TiledNode* TiledSources::treeAt(const fs::path& path, const std::string& reference,
                                      const std::string& tag) {
    const auto [entry, isNew] = trees_.try_emplace({path, tag});
    std::optional<TiledNode>& tree = entry->second;
    const std::string name = "the " + tag + " " + inQuotes(reference);
    std::error_code failed;
    if (isNew && !fs::is_regular_file(path, failed)) {
        notes_.push_back(
            name + " is missing, so " +
            (tag == "template"
                 ? "the objects made from it are left out"
                 : "its tile objects get no class from it, and stand on their bottom left corner"));
    } else if (isNew) {
        tree = withErrorPrefix(name + ": ", [&] {
            const std::string text = readText_(path);
            bytesRead_ += text.size();
            if (bytesRead_ > limits::fileBytes) {
                throw InputError("the map's files are larger than " + countText(limits::fileBytes >> 20U) +
                                 " MB together, which is the limit");
            }
            return readTiledTree(text, tag);
        });
        namePlaces(*tree, name + ": ");
    }
    return tree ? &*tree : nullptr;
}

} // namespace throng
