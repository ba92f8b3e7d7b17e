#include "exporting/platforms.h"

#include "exporting/installation.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace throng {
namespace {

#ifdef __aarch64__
constexpr std::string_view hostKey = "linux-arm64";
#else
constexpr std::string_view hostKey = "linux-x64";
#endif

constexpr Platform platforms[] = {
    {.key = "linux-x64", .title = "Linux on x86-64", .sharedLibrary = "libthrong.so"},
    {.key = "linux-arm64",
     .title = "Linux on 64-bit Arm",
     .sharedLibrary = "libthrong.so",
     .toolchain = "toolchains/aarch64-linux.cmake",
     .compiler = {"aarch64-linux-gnu-g++", "GCC for Arm", "g++-aarch64-linux-gnu"}},
    {.key = "windows-x64",
     .title = "Windows on x86-64",
     .sharedLibrary = "throng.dll",
     .importLibrary = "libthrong.dll.a",
     .toolchain = "toolchains/windows-mingw.cmake",
     .compiler = {"x86_64-w64-mingw32-g++-posix", "MinGW-w64", "g++-mingw-w64-x86-64-posix"}},
};

bool isWithinReach(const Platform& platform) {
    return platform.isHost() || !platform.toolchain.empty();
}

// It names the tools, and needs no installed file.
Recipe outlineFor(const Platform& platform, const std::filesystem::path& runtime) {
    Recipe recipe{.key = std::string(platform.key),
                  .purpose = fmt::format("Compiling the runtime for {}", platform.title),
                  .tools = {platform.compiler},
                  .sources = {runtime}};
    addCMakeBuild(recipe, "", {"-S", runtime, "--toolchain", runtime / platform.toolchain});
    for (const std::string& library : platform.libraries()) {
        recipe.outputs.push_back("lib/" + library);
    }
    return recipe;
}

const Platform& platformNamed(std::string_view key) {
    std::vector<std::string_view> keys;
    for (const Platform& platform : platforms) {
        if (isWithinReach(platform)) {
            if (platform.key == key) {
                return platform;
            }
            keys.push_back(platform.key);
        }
    }
    throw InputError(unknownName("platform", key, keys));
}

} // namespace

bool Platform::isHost() const {
    return key == hostKey;
}

std::vector<std::string> Platform::libraries() const {
    std::vector<std::string> names{std::string(sharedLibrary), "libthrong.a"};
    if (!importLibrary.empty()) {
        names.emplace_back(importLibrary);
    }
    return names;
}

Recipe Platform::recipe() const {
    return outlineFor(*this, installed("share/throng/runtime"));
}

std::vector<ExportPlatform> exportPlatforms() {
    std::vector<ExportPlatform> all;
    for (const Platform& platform : platforms) {
        if (isWithinReach(platform)) {
            const Recipe recipe = outlineFor(platform, {});
            all.push_back({platform.key, platform.title, platform.isHost(),
                           platform.isHost() ? "" : whatIsMissing(recipe.purpose, recipe.tools)});
        }
    }
    return all;
}

std::vector<const Platform*> platformsFor(const std::vector<std::string>& keys) {
    std::vector<const Platform*> chosen{&platformNamed(hostKey)};
    for (const std::string& key : keys) {
        if (const Platform& platform = platformNamed(key); std::ranges::count(chosen, &platform) == 0) {
            requireTools(platform.recipe());
            chosen.push_back(&platform);
        }
    }
    return chosen;
}

Files librariesOf(const Platform& platform, const ExportWatcher& watcher) {
    if (!platform.isHost()) {
        return outputsOf(platform.recipe(), watcher);
    }
    Files files;
    for (const std::string& library : platform.libraries()) {
        files[library] = readBytes(installed("lib/" + library));
    }
    return files;
}

std::string platformsMarkdown(const std::vector<const Platform*>& held, std::string_view libraries,
                              std::string_view runtime) {
    std::string text = "| Platform | Binaries | To build them |\n| --- | --- | --- |\n";
    for (const Platform& platform : platforms) {
        const bool isHeld = std::ranges::count(held, &platform) > 0;
        text += fmt::format(
            "| {} | {} | {} |\n", platform.title,
            isHeld ? fmt::format("In `{}/{}/`", libraries, platform.key) : "Not included",
            platform.toolchain.empty() || platform.isHost()
                ? "As below, on such a machine"
                : fmt::format(
                      "Export with `--platform {}`, or add `--toolchain {}` below. Either needs {} (`{}`).",
                      platform.key, platform.toolchain, platform.compiler.name, platform.compiler.package));
    }
    return text +
           fmt::format(
               R"(| Any other, such as macOS | Not included | As below, on such a machine. None has been tried. |

`{}/` holds all of the runtime's source. It needs CMake and a C++20 GCC or Clang, and no library.

    cmake -S {} -B runtime-build -DCMAKE_BUILD_TYPE=Release
    cmake --build runtime-build

The libraries are then in `runtime-build/lib/`. Run the conformance check on each platform that you ship.)",
               runtime, runtime);
}

} // namespace throng
