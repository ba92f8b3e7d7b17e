#pragma once

#include "geometry/import/level.h"
#include "model/input_error.h"
#include "model/scenario.h"

#include <filesystem>
#include <variant>

namespace throng {

// As loadScenario() reads a file's text: unlike scenarioFromJson(), it checks the polygons. Throws
// InputError.
Scenario parseScenario(std::string_view text, Warnings& warnings);

// All of these throw InputError. Errors and warnings start with the file's name.
Scenario loadScenario(const std::filesystem::path& path, Warnings& warnings);
Preset loadPreset(const std::filesystem::path& path, Warnings& warnings);
std::variant<Scenario, Preset> loadScenarioOrPreset(const std::filesystem::path& path, Warnings& warnings);
Scenario importScenario(const std::filesystem::path& path, const ImportOptions& options, Warnings& warnings);

// For importing a level more than once. Its notes do not start with the file's name.
Level loadLevel(const std::filesystem::path& path);
// Whether it is a file to import. False if it cannot be read.
bool holdsLevel(const std::filesystem::path& path);

// A failed save leaves an existing file as it was.
void saveScenario(const std::filesystem::path& path, const Scenario& scenario);
void savePreset(const std::filesystem::path& path, const Preset& preset);

} // namespace throng
