#pragma once

#include "model/behaviour.h"
#include "model/settings.h"

#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace throng {

enum class ParameterType { Number, Count, Switch };

struct Range {
    double min = 0;
    double max = 1;
};

// One row of the parameter table. Files, --set, sliders and the reference page all come from these rows.
struct Parameter {
    using Field = std::variant<float Behaviour::*, int Behaviour::*, bool Behaviour::*, float Settings::*,
                               int Settings::*>;

    std::string_view key;
    std::string_view label;
    std::string_view group;
    std::string_view unit; // empty for weights and switches
    Field field;
    double initial = 0; // the default; a switch is 0 or 1
    Range allowed;
    Range slider;              // the useful part of `allowed`
    bool prominent = false;    // among the few that matter most
    bool needsRestart = false; // a running world refuses to change it
    std::string_view help;

    ParameterType type() const;
};

std::span<const Parameter> parametersOf(Model model);
std::span<const Parameter> settingParameters();

std::vector<std::string_view> keysOf(std::span<const Parameter> table);
// Null where the table has no such key.
const Parameter* findParameter(std::span<const Parameter> table, std::string_view key);
// Throws InputError, which suggests the nearest key, where the table has no such key.
const Parameter& requireParameter(std::span<const Parameter> table, std::string_view key);

double valueOf(const Behaviour& behaviour, const Parameter& parameter);
double valueOf(const Settings& settings, const Parameter& parameter);

// These throw InputError ("must be from 0 to 10, not 11") and change nothing if the value is not allowed.
void checkValue(const Parameter& parameter, double value);
void setValue(Behaviour& behaviour, const Parameter& parameter, double value);
void setValue(Settings& settings, const Parameter& parameter, double value);

} // namespace throng
