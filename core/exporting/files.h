#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

// Files as plain bytes. All of these throw InputError, naming the file.
namespace throng {

// By path within a folder, with "/" between the names.
using Files = std::map<std::string, std::string>;

std::string readBytes(const std::filesystem::path& path);
// All under the folder, following links.
Files readFiles(const std::filesystem::path& folder);

// It makes the folders on the way, and refuses to replace anything. An error speaks of `shownAs`.
void writeNewFile(const std::filesystem::path& path, std::string_view bytes,
                  const std::filesystem::path& shownAs);

// In hex. It tells a changed file from the original; it is no defence against a forger.
std::string fingerprintOf(std::string_view bytes);

// A hidden folder with a name of its own, which is removed with all that it holds.
class ScratchFolder {
public:
    explicit ScratchFolder(const std::filesystem::path& within);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace throng
