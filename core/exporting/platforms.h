#pragma once

#include "exporting/cached_build.h"

// The systems for which an export can hold libthrong.
namespace throng {

struct Platform {
    std::string_view key;
    std::string_view title;
    std::string_view sharedLibrary;
    std::string_view importLibrary; // or none
    std::string_view toolchain;     // a file of the runtime's sources; none where there is no cross-build
    Tool compiler;

    bool isHost() const;
    std::vector<std::string> libraries() const; // the shared one first
    Recipe recipe() const;                      // for a cross-build
};

// The host, and then those with these keys, each once. Throws InputError for any other key, or a missing
// tool.
std::vector<const Platform*> platformsFor(const std::vector<std::string>& keys);

// By their file names. Throws InputError or ExportCancelled.
Files librariesOf(const Platform& platform, const ExportWatcher& watcher);

// For a README: which binaries the export holds in `libraries`, and how to build the others from `runtime`.
std::string platformsMarkdown(const std::vector<const Platform*>& held, std::string_view libraries,
                              std::string_view runtime);

} // namespace throng
