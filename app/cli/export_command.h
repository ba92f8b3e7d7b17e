#pragma once

#include "exporting/export.h"

namespace throng::cli {

struct ExportArguments {
    std::string scenario;
    std::optional<std::uint64_t> seed;
    std::vector<std::string> assignments;
    ExportRequest request;
    bool json = false;
};

// Whether the argument is a folder, unless that holds no export and has a built-in scenario's name.
bool namesFolder(const std::string& argument);

// Both return the exit status, and throw InputError for bad input.
int exportScenario(const ExportArguments& arguments);
int checkExportedFolder(const std::string& folder);

} // namespace throng::cli
