#include "exporting/cached_build.h"

#include "exporting/installation.h"
#include "exporting/progress.h"
#include "exporting/tool_run.h"
#include "model/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr const char* sealName = "fingerprint";

std::string fingerprintOfAll(const Files& files) {
    std::string list;
    for (const auto& [path, bytes] : files) {
        list += path + '\0' + fingerprintOf(bytes);
    }
    return fingerprintOf(list);
}

// It does not depend on where Throng is installed.
fs::path entryFor(const Recipe& recipe) {
    std::string inputs;
    for (const fs::path& source : recipe.sources) {
        inputs +=
            fs::is_directory(source) ? fingerprintOfAll(readFiles(source)) : fingerprintOf(readBytes(source));
    }
    const std::string home = installed("share").string();
    for (const std::vector<std::string>& command : recipe.commands) {
        for (std::string word : command) {
            if (const std::size_t at = word.find(home); at != std::string::npos) {
                word.erase(at, home.size());
            }
            inputs += word + '\0';
        }
    }
    return cacheFolder() / (recipe.key + "-" + fingerprintOf(inputs));
}

// Empty if it is absent or damaged.
std::optional<Files> keptIn(const fs::path& entry) {
    try {
        Files files = readFiles(entry);
        const auto seal = files.extract(sealName);
        return seal && seal.mapped() == fingerprintOfAll(files) ? std::optional(files) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

// Make's lines start with "[ 45%]", and Ninja's are told to.
double shareDone(const std::string& output) {
    const std::size_t end = output.rfind("%] ");
    return end == std::string::npos || end < 3
               ? 0
               : std::strtod(output.substr(end - 3, 3).c_str(), nullptr) / 100;
}

void requireOnPath(const Recipe& recipe) {
    if (const std::string missing = whatIsMissing(recipe.purpose, recipe.tools); !missing.empty()) {
        throw InputError(missing);
    }
}

} // namespace

std::string whatIsMissing(std::string_view purpose, const std::vector<Tool>& tools) {
    std::vector<std::string> names;
    std::vector<std::string_view> packages;
    for (const Tool& tool : tools) {
        if (!findProgram(tool.program)) {
            names.push_back(fmt::format("{} ({} is not on PATH)", tool.name, tool.program));
            packages.push_back(tool.package);
        }
    }
    return names.empty() ? ""
                         : fmt::format("{} needs {}. On Debian or Ubuntu: sudo apt-get install {}", purpose,
                                       fmt::join(names, " and "), fmt::join(packages, " "));
}

void addCMakeBuild(Recipe& recipe, std::string_view wrapper, const std::vector<std::string>& arguments) {
    recipe.tools.insert(recipe.tools.end(), {{"cmake", "CMake", "cmake"}, {"ninja", "Ninja", "ninja-build"}});
    // The user's flags are meant for another compiler, and would not show in the cache's key.
    std::vector<std::string> configure{"cmake",          "-E", "env", "--unset=CFLAGS", "--unset=CXXFLAGS",
                                       "--unset=LDFLAGS"};
    if (!wrapper.empty()) {
        configure.emplace_back(wrapper);
    }
    configure.insert(configure.end(), {"cmake", "-G", "Ninja", "-B", "BUILD", "-DCMAKE_BUILD_TYPE=Release"});
    configure.insert(configure.end(), arguments.begin(), arguments.end());
    recipe.commands.push_back(std::move(configure));
    recipe.commands.push_back({"cmake", "-E", "env", "NINJA_STATUS=[%p] ", "cmake", "--build", "BUILD"});
}

void requireTools(const Recipe& recipe) {
    if (!keptIn(entryFor(recipe))) {
        requireOnPath(recipe);
    }
}

Files outputsOf(const Recipe& recipe, const ExportWatcher& watcher) {
    const fs::path entry = entryFor(recipe);
    if (std::optional<Files> kept = keptIn(entry)) {
        return std::move(*kept);
    }
    requireOnPath(recipe);
    const ScratchFolder scratch(entry.parent_path());
    const fs::path build = scratch.path() / "build";
    for (std::vector<std::string> command : recipe.commands) {
        std::ranges::replace(command, std::string("BUILD"), build.string());
        withErrorPrefix(recipe.purpose + ": ", [&] {
            runTool(command, scratch.path() / "log",
                    [&](const std::string& output) { report(watcher, recipe.purpose, shareDone(output)); });
        });
    }

    Files files;
    const fs::path fresh = scratch.path() / "entry";
    for (const fs::path output : recipe.outputs) {
        writeNewFile(fresh / output.filename(), files[output.filename()] = readBytes(build / output), entry);
    }
    writeNewFile(fresh / sealName, fingerprintOfAll(files), entry);
    std::error_code ignored; // another export may have got there first, with the same files
    fs::remove_all(entry, ignored);
    fs::rename(fresh, entry, ignored);
    return files;
}

} // namespace throng
