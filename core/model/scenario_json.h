#pragma once

#include "model/input_error.h"
#include "model/parameter.h"
#include "model/scenario.h"

#include <string>
#include <string_view>

namespace throng {

// The readers take UTF-8 and throw InputError, naming the place and the cause.
Scenario scenarioFromJson(std::string_view text, Warnings& warnings);
Preset presetFromJson(std::string_view text, Warnings& warnings);

// The writers list every parameter, so that a later change of a default cannot change a saved file.
std::string toJson(const Scenario& scenario);
std::string toJson(const Preset& preset);
std::string toJson(const Parameter& parameter, double value);

// Whether the text is a preset rather than a scenario. Throws InputError if it is not JSON.
bool isPresetJson(std::string_view text);

} // namespace throng
