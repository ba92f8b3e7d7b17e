#pragma once

#include <string_view>
#include <vector>

namespace throng {

// presets/FOLDER/KEY.json
struct EmbeddedFile {
    std::string_view folder;
    std::string_view key;
    std::string_view text;
};

// In the order of their paths. The build generates the definition.
std::vector<EmbeddedFile> embeddedFiles();

} // namespace throng
