#pragma once

#include "model/input_error.h"
#include "model/scenario.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Writes a folder that a game can use as it is.
namespace throng {

struct ExportTarget {
    std::string_view key;     // "csharp", as on the command line
    std::string_view title;   // "C#"
    std::string_view summary; // one sentence on what the folder holds
    bool native = false;      // it holds libthrong for this platform, and can hold it for others
};

// json, c, csharp, unity and web.
std::span<const ExportTarget> exportTargets();

struct ExportPlatform {
    std::string_view key;   // "windows-x64"
    std::string_view title; // "Windows on x86-64"
    bool isHost = false;    // its binaries are in every native export
    std::string missing;    // empty if it can be built here, else a sentence that names what to install
};

// Those that a native target can hold binaries for. It looks for the toolchains on PATH.
std::vector<ExportPlatform> exportPlatforms();

constexpr std::uint64_t mostExportTicks = 1'000'000;

struct ExportRequest {
    std::string target;
    std::filesystem::path folder;       // made if it is absent
    std::vector<std::string> platforms; // besides the host; each is compiled once, and then kept in a cache
    std::uint64_t ticks = 1000;         // that the conformance trace runs before its commands begin
    int threads = 0;                    // for running the trace; 0 is one for each core
};

struct ExportProgress {
    std::string_view stage; // "Running the conformance trace"
    double fraction = 0;    // of this stage, from 0 to 1
};

// Called often, on the exporting thread. Returning false cancels the export.
using ExportWatcher = std::function<bool(const ExportProgress&)>;

struct ExportResult {
    std::vector<std::string> files; // all that the export holds, relative to the folder, sorted
    std::uint64_t bytes = 0;
    std::vector<std::string> platforms; // the keys of those whose binaries it holds
    std::uint64_t hash = 0;             // after the request's ticks
    Warnings warnings;
};

// Empty if it was cancelled. Throws InputError for a bad request, a missing toolchain, or a folder that
// cannot be written. Unless it returns a result, the folder is as it was.
//
// The folder may hold other files, and an earlier export, which is replaced. It refuses to replace a file
// that no export wrote, or one that has been changed since, and it follows no symbolic link within the
// folder. Any thread may call it. Compiling the runtime for a new platform takes minutes.
std::optional<ExportResult> exportForGame(const Scenario& scenario, const ExportRequest& request,
                                          const ExportWatcher& watcher = {});

struct ExportCheck {
    bool passed = false;
    std::string message; // what was checked, or what differs
};

// Runs an export's conformance trace, and compares its presets with its scenario's species. Throws InputError
// if the folder holds no export, or a file of it cannot be read.
ExportCheck checkExport(const std::filesystem::path& folder);

} // namespace throng
