#pragma once

#include "model/scenario.h"

#include <string>
#include <string_view>
#include <vector>

// The files under presets/, compiled into the programs.
namespace throng {

constexpr std::string_view openingScenario = "night-of-waves";

struct BuiltInScenario {
    std::string key; // its file's name, less ".json"
    Scenario scenario;
};

std::vector<std::string_view> builtInScenarioKeys();
std::vector<BuiltInScenario> builtInScenarios();
std::vector<Preset> builtInBehaviours();

// Whether a program's argument stands for a built-in scenario. A file of that name comes first.
bool isBuiltInName(const std::string& argument);

// Throws InputError if there is none with that key.
Scenario builtInScenario(std::string_view key);

} // namespace throng
