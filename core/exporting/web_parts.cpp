#include "exporting/web_parts.h"

#include "exporting/installation.h"

#include <cstdlib>

namespace throng {
namespace {

namespace fs = std::filesystem;

fs::path threeFolder() {
    const char* chosen = std::getenv("THRONG_THREE");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/usr/share/javascript/three";
}

} // namespace

Recipe webAssemblyRecipe() {
    const fs::path runtime = installed("share/throng/runtime");
    const fs::path project = installed("share/throng/targets/web/source");
    Recipe recipe{.key = "wasm",
                  .purpose = "Compiling the runtime to WebAssembly",
                  .tools = {{"emcmake", "Emscripten", "emscripten"}},
                  .sources = {runtime, project / "CMakeLists.txt"},
                  .outputs = {"throng.wasm"}};
    addCMakeBuild(recipe, "emcmake", {"-S", project, "-DTHRONG_RUNTIME=" + runtime.string()});
    return recipe;
}

Recipe typeScriptRecipe() {
    const fs::path project = installed("share/throng/targets/web/source");
    return {.key = "typescript",
            .purpose = "Compiling the runtime's TypeScript",
            .tools = {{"tsc", "TypeScript", "node-typescript"}},
            .sources = {project / "throng.ts", project / "tsconfig.json"},
            .commands = {{"tsc", "--project", project, "--outDir", "BUILD"}},
            .outputs = {"throng.js", "throng.d.ts"}};
}

Files threeJs() {
    const fs::path folder = threeFolder();
    Files files;
    for (const char* path : {"build/three.module.js", "examples/jsm/controls/OrbitControls.js",
                             "examples/jsm/loaders/GLTFLoader.js"}) {
        if (std::error_code ignored; !fs::exists(folder / path, ignored)) {
            throw InputError(
                "The web page needs three.js, release 111, and " + (folder / path).string() +
                " is missing. On Debian or Ubuntu: sudo apt-get install libjs-three. Elsewhere, run "
                "`npm install three@0.111` and set THRONG_THREE to its folder.");
        }
        files[path] = readBytes(folder / path);
    }
    // Later releases import by bare names, which a browser cannot follow, and have dropped calls of the
    // page's.
    if (files["build/three.module.js"].find("REVISION = '111") == std::string::npos) {
        throw InputError(folder.string() +
                         ": is not release 111 of three.js, which the web page is written for. "
                         "Run `npm install three@0.111` and set THRONG_THREE to its folder.");
    }
    return files;
}

Files webLicences(Warnings& warnings) {
    std::error_code ignored;
    const fs::path emscripten = fs::canonical(findProgram("emcmake").value_or(""), ignored).parent_path();
    const std::pair<std::string, std::vector<fs::path>> places[] = {
        {"three.js", {threeFolder() / "LICENSE", "/usr/share/doc/libjs-three/copyright"}},
        {"emscripten", {emscripten / "LICENSE", "/usr/share/doc/emscripten/copyright"}}};
    Files files;
    for (const auto& [name, paths] : places) {
        for (const fs::path& path : paths) {
            if (path.has_parent_path() && fs::exists(path, ignored)) {
                files.try_emplace(name + ".txt", readBytes(path));
            }
        }
        if (!files.contains(name + ".txt")) {
            warnings.push_back("the licence of " + name +
                               " is not on this machine; add it before you publish the page");
        }
    }
    return files;
}

} // namespace throng
