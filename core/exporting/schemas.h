#pragma once

#include <string>

// JSON Schemas (draft 7) of the files, with the parameters taken from their table. They are stricter than
// the readers, which only warn of an unknown key and take any letter case.
namespace throng {

std::string presetSchema();
std::string scenarioSchema();

} // namespace throng
