#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

// Where things are on this machine.
namespace throng {

// Such as "share/throng/runtime", beside the folder of the running program. Throws InputError if it is
// absent.
std::filesystem::path installed(const std::filesystem::path& part);

// Throng's own, within the user's cache. Throws InputError if it cannot be made.
std::filesystem::path cacheFolder();

// On PATH.
std::optional<std::filesystem::path> findProgram(std::string_view name);

} // namespace throng
