#include "exporting/installation.h"

#include "model/input_error.h"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

namespace throng {
namespace {

namespace fs = std::filesystem;

std::string environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

} // namespace

fs::path installed(const fs::path& part) {
    std::error_code ignored;
    fs::path path = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / part;
    if (!fs::exists(path, ignored)) {
        throw InputError(
            path.string() +
            " is missing. Exports are made from the folders lib, include and share, which belong "
            "beside the program's folder; `./run build` makes them.");
    }
    return path;
}

fs::path cacheFolder() {
    fs::path folder = environmentValue("XDG_CACHE_HOME");
    if (!folder.is_absolute()) {
        folder = fs::path(environmentValue("HOME")) / ".cache";
    }
    if (!folder.is_absolute()) {
        throw InputError("there is no folder for the compiled runtime; set XDG_CACHE_HOME or HOME");
    }
    folder /= "throng";
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw InputError(folder.string() + ": cannot be made: " + error.message() +
                         "; set XDG_CACHE_HOME to a folder for the compiled runtime");
    }
    return folder;
}

std::optional<fs::path> findProgram(std::string_view name) {
    std::istringstream folders(environmentValue("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::error_code ignored;
        if (fs::path path = fs::path(folder) / name;
            fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return std::nullopt;
}

} // namespace throng
