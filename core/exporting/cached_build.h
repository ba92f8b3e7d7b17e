#pragma once

#include "exporting/export.h"
#include "exporting/files.h"

namespace throng {

struct Tool {
    std::string_view program; // "emcmake"
    std::string_view name;    // "Emscripten"
    std::string_view package; // Debian's
};

// Empty if all are on PATH. Else a sentence that says what `purpose` needs, and how to get it.
std::string whatIsMissing(std::string_view purpose, const std::vector<Tool>& tools);

// How to make some files from the installed sources.
struct Recipe {
    std::string key;     // for the cache's folder
    std::string purpose; // "Compiling the runtime for Windows on x86-64"
    std::vector<Tool> tools;
    std::vector<std::filesystem::path> sources;     // files and folders
    std::vector<std::vector<std::string>> commands; // in which the word BUILD stands for a new folder
    std::vector<std::string> outputs;               // within that folder
};

// Configures a CMake project with these arguments, and builds it. `wrapper` is such as "emcmake", or empty.
void addCMakeBuild(Recipe& recipe, std::string_view wrapper, const std::vector<std::string>& arguments);

// Throws InputError if the recipe has to be followed, and a tool for that is missing.
void requireTools(const Recipe& recipe);

// The outputs by their file names. They are made once for the same sources and commands, and kept in the
// user's cache. Throws InputError or ExportCancelled.
Files outputsOf(const Recipe& recipe, const ExportWatcher& watcher);

} // namespace throng
