#pragma once

#include <filesystem>
#include <string>

namespace throng {

// The file's text as UTF-8 with no byte-order mark, from UTF-8 or UTF-16. A PNG comes as it is.
// Throws InputError with the cause alone; the caller names the file.
std::string readTextFile(const std::filesystem::path& path);

} // namespace throng
