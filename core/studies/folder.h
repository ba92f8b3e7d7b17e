#pragma once

#include "lab/descriptor.h"

#include <filesystem>
#include <string_view>

namespace throng {

// Makes the folder if need be, and keeps other sweeps and tunings out of it for as long as the result lives.
// The system lets go however the process ends. Throws InputError if it cannot be written or is in use.
Descriptor lockFolder(const std::filesystem::path& folder);

// The file appears whole or not at all. Throws InputError.
void writeWholeFile(const std::filesystem::path& path, std::string_view text);
// It need not exist. Throws InputError.
void removeFile(const std::filesystem::path& path);

} // namespace throng
