#pragma once

#include "exporting/export.h"

namespace throng {

struct ExportCancelled : std::exception {};

// Throws ExportCancelled if the watcher asks for that.
inline void report(const ExportWatcher& watcher, std::string_view stage, double fraction) {
    if (watcher && !watcher({stage, fraction})) {
        throw ExportCancelled();
    }
}

} // namespace throng
