#pragma once

#include "model/behaviour.h"
#include "model/player.h"
#include "model/settings.h"

#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace throng {

enum class ParameterType { Number, Count, Switch, Choice };

struct Range {
    double min = 0;
    double max = 1;
};

// One row of the parameter table. Files, --set, sliders and the reference page all come from these rows.
struct Parameter {
    using Field = std::variant<float Behaviour::*, int Behaviour::*, bool Behaviour::*,
                               ScentSteering Behaviour::*, Guide Behaviour::*, float Settings::*,
                               int Settings::*, BudgetSchedule Settings::*, float Player::*, bool Player::*>;

    std::string_view key;
    std::string_view label;
    std::string_view group;
    std::string_view unit; // empty for weights and switches
    Field field;
    double initial = 0; // the default; a switch is 0 or 1, and a choice its place among `choices`
    Range allowed;
    Range slider;              // the useful part of `allowed`
    bool prominent = false;    // among the few that matter most
    bool needsRestart = false; // a running world refuses to change it
    std::string_view help;
    std::span<const std::string_view> choices; // their names in files

    ParameterType type() const;
};

std::span<const Parameter> parametersOf(Model model);
std::span<const Parameter> settingParameters();
std::span<const Parameter> playerParameters();

std::vector<std::string_view> keysOf(std::span<const Parameter> table);
// Null where the table has no such key.
const Parameter* findParameter(std::span<const Parameter> table, std::string_view key);
// Throws InputError, which suggests the nearest key, where the table has no such key.
const Parameter& requireParameter(std::span<const Parameter> table, std::string_view key);

double valueOf(const Behaviour& behaviour, const Parameter& parameter);
double valueOf(const Settings& settings, const Parameter& parameter);
double valueOf(const Player& player, const Parameter& parameter);

// The value of the choice with this name, in any letter case. Throws InputError ("must be aim or align…").
double choiceNamed(const Parameter& parameter, std::string_view name);
// "aim or align"
std::string choicesText(const Parameter& parameter);

// These throw InputError ("must be from 0 to 10, not 11") and change nothing if the value is not allowed.
void checkValue(const Parameter& parameter, double value);
void setValue(Behaviour& behaviour, const Parameter& parameter, double value);
void setValue(Settings& settings, const Parameter& parameter, double value);
void setValue(Player& player, const Parameter& parameter, double value);

} // namespace throng
