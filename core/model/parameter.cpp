#include "model/parameter.h"

#include "model/letter_case.h"
#include "model/parameters/tables.h"
#include "model/wording.h"

#include <cmath>
#include <stdexcept>

namespace throng {
namespace {

template <class Owner>
double read(const Owner& owner, const Parameter& parameter) {
    return std::visit(
        [&](auto field) -> double {
            if constexpr (requires { owner.*field; }) {
                return static_cast<double>(owner.*field);
            } else {
                throw std::logic_error("the parameter belongs to another table");
            }
        },
        parameter.field);
}

template <class Owner>
void write(Owner& owner, const Parameter& parameter, double value) {
    checkValue(parameter, value);
    // Hosts differ in what they do with denormal floats, and -0 would be saved with its sign.
    const double flushed = std::abs(value) < 1e-12 ? 0 : value;
    std::visit(
        [&](auto field) {
            if constexpr (requires { owner.*field; }) {
                owner.*field = static_cast<std::remove_reference_t<decltype(owner.*field)>>(flushed);
            } else {
                throw std::logic_error("the parameter belongs to another table");
            }
        },
        parameter.field);
}

} // namespace

Settings::Settings() {
    for (const Parameter& parameter : settingParameters()) {
        setValue(*this, parameter, parameter.initial);
    }
}

Player::Player() {
    for (const Parameter& parameter : playerParameters()) {
        setValue(*this, parameter, parameter.initial);
    }
}

std::span<const Parameter> parametersOf(Model model) {
    constexpr std::array<std::span<const Parameter> (*)(), allModels.size()> tables{
        hordeParameters, leaderParameters, fishParameters, vicsekParameters, couzinParameters};
    return tables[static_cast<std::size_t>(model)]();
}

ParameterType Parameter::type() const {
    if (!choices.empty()) {
        return ParameterType::Choice;
    }
    if (std::holds_alternative<bool Behaviour::*>(field) || std::holds_alternative<bool Player::*>(field)) {
        return ParameterType::Switch;
    }
    if (std::holds_alternative<int Behaviour::*>(field) || std::holds_alternative<int Settings::*>(field)) {
        return ParameterType::Count;
    }
    return ParameterType::Number;
}

std::vector<std::string_view> keysOf(std::span<const Parameter> table) {
    std::vector<std::string_view> keys;
    for (const Parameter& parameter : table) {
        keys.push_back(parameter.key);
    }
    return keys;
}

const Parameter* findParameter(std::span<const Parameter> table, std::string_view key) {
    for (const Parameter& parameter : table) {
        if (parameter.key == key) {
            return &parameter;
        }
    }
    return nullptr;
}

const Parameter& requireParameter(std::span<const Parameter> table, std::string_view key) {
    const Parameter* parameter = findParameter(table, key);
    if (parameter == nullptr) {
        throw InputError(unknownName("parameter", key, keysOf(table)));
    }
    return *parameter;
}

double valueOf(const Behaviour& behaviour, const Parameter& parameter) {
    return read(behaviour, parameter);
}

double valueOf(const Settings& settings, const Parameter& parameter) {
    return read(settings, parameter);
}

double valueOf(const Player& player, const Parameter& parameter) {
    return read(player, parameter);
}

double choiceNamed(const Parameter& parameter, std::string_view name) {
    for (std::size_t choice = 0; choice < parameter.choices.size(); ++choice) {
        if (sameButForCase(parameter.choices[choice], name)) {
            return static_cast<double>(choice);
        }
    }
    throw InputError("must be " + choicesText(parameter) + ", not " + inQuotes(name));
}

std::string choicesText(const Parameter& parameter) {
    std::string text;
    for (const std::string_view choice : parameter.choices) {
        text += (text.empty() ? "" : " or ") + std::string(choice);
    }
    return text;
}

void checkValue(const Parameter& parameter, double value) {
    const auto refuse = [&](const std::string& expected) {
        throw InputError("must be " + expected + ", not " + numberText(value));
    };
    if (parameter.type() == ParameterType::Switch && value != 0 && value != 1) {
        refuse("true or false");
    }
    if (parameter.type() == ParameterType::Choice &&
        !(value >= 0 && value <= parameter.allowed.max && value == std::floor(value))) {
        refuse(choicesText(parameter));
    }
    // A limit such as 0.01, once stored in a float, lies just outside the range and must stay allowed.
    const auto [min, max] = parameter.allowed;
    if (!(value >= min && value <= max) && value != static_cast<float>(min) &&
        value != static_cast<float>(max)) {
        refuse("from " + numberText(min) + " to " + numberText(max));
    }
    if (parameter.type() == ParameterType::Count && value != std::floor(value)) {
        refuse("a whole number");
    }
}

void setValue(Behaviour& behaviour, const Parameter& parameter, double value) {
    write(behaviour, parameter, value);
}

void setValue(Settings& settings, const Parameter& parameter, double value) {
    write(settings, parameter, value);
}

void setValue(Player& player, const Parameter& parameter, double value) {
    write(player, parameter, value);
}

} // namespace throng
