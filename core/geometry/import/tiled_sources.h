#pragma once

#include "geometry/import/tiled_map.h"
#include "geometry/import/tiled_tree.h"

namespace throng {

// A map or a template, with the tilesets that its objects' numbers refer to.
struct TiledFile {
    struct Tileset {
        const TiledNode* node = nullptr; // null if its file is missing
        std::map<std::uint32_t, const TiledNode*> tiles;
    };

    struct Tile {
        const TiledNode* tileset = nullptr;
        const TiledNode* node = nullptr; // null if the tileset says nothing of this one
    };

    Tile tileOf(std::uint32_t gid) const;

    const TiledNode* root = nullptr;
    std::filesystem::path folder;
    std::map<std::uint32_t, const Tileset*> tilesets; // by their first number
};

// Fetches the files that a map refers to, each once, and notes those that are missing.
class TiledSources {
public:
    TiledSources(ReadText readText, Warnings& notes) : readText_(std::move(readText)), notes_(notes) {}

    TiledFile withTilesets(const TiledNode& root, const std::filesystem::path& folder);
    // Null if it is missing.
    const TiledFile* templateAt(const std::filesystem::path& folder, const std::string& reference);

private:
    const TiledNode* treeAt(const std::filesystem::path& path, const std::string& reference,
                            const std::string& tag);

    ReadText readText_;
    Warnings& notes_;
    std::size_t bytesRead_ = 0;
    std::map<std::pair<std::filesystem::path, std::string>, std::optional<TiledNode>> trees_; // by tag too
    std::map<const TiledNode*, TiledFile::Tileset> tilesets_;
    std::map<const TiledNode*, TiledFile> templates_;
};

} // namespace throng
