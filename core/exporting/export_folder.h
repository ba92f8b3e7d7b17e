#pragma once

#include "exporting/export.h"
#include "exporting/files.h"
#include "model/json_writer.h"

// Puts an export's files into a folder that may hold the user's own.
namespace throng {

// Throws InputError unless each of these paths is free, or holds a file just as an earlier export wrote it.
void checkFolder(const std::filesystem::path& folder, const std::vector<std::string>& paths);

// Writes the files and their manifest, all or none, and removes what an earlier export wrote and this one
// lacks. `about` goes into the manifest. Gives the result's files, bytes and warnings.
ExportResult writeFolder(const std::filesystem::path& folder, Files files, const json::Members& about,
                         const ExportWatcher& watcher);

} // namespace throng
