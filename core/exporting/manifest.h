#pragma once

#include "model/json_writer.h"

#include <map>
#include <string>

// The file in which an export says what it is and what it wrote.
namespace throng {

constexpr const char* manifestName = "throng-export.json";

// By path within the folder.
using Fingerprints = std::map<std::string, std::string>;

std::string manifestText(const json::Members& about, const Fingerprints& files);

// Throws InputError, with the cause alone, unless the text is just as manifestText() gave it.
Fingerprints filesInManifest(std::string_view text);

// Whether a path is relative, and cannot lead out of the folder that it starts in but by a link.
bool staysWithinFolder(std::string_view path);

} // namespace throng
