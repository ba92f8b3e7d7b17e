#pragma once

#include "exporting/files.h"
#include "model/scenario.h"

// A target is a folder of core/bindings. Its files are copied, and those that end in ".in" are filled in on
// the way. Its layout.json says where the parts that the export makes go, and what it borrows from other
// targets:
//
//     {"parts": {"scenario": "data/scenario.json"}, "borrow": {"csharp/Throng": "Runtime/Binding"}}
namespace throng {

struct Layout {
    std::map<std::string, std::string, std::less<>> parts; // the path of each, by its name
    Files files;

    // Empty if the target lacks the part.
    std::string placeOf(std::string_view part) const;
};

// Throws InputError if the target is not installed.
Layout layoutOf(std::string_view target);

// One for each species, in their order, within the folder of presets.
std::vector<std::string> presetFileNames(const Scenario& scenario);

} // namespace throng
