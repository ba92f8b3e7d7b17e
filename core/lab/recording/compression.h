#pragma once

#include <span>
#include <string>
#include <string_view>

namespace throng {

// One zstd frame with its size and a checksum. Each part gets its own code tables.
std::string compress(std::span<const std::string_view> parts);
std::string compress(std::string_view bytes);

// Throws InputError, which says that `what` is damaged. It never sets aside far more memory than it is given.
std::string decompress(std::string_view packed, const std::string& what);

} // namespace throng
