#include "model/parameter.h"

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
                return owner.*field;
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

ParameterType Parameter::type() const {
    if (std::holds_alternative<bool Behaviour::*>(field)) {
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

void checkValue(const Parameter& parameter, double value) {
    const auto refuse = [&](const std::string& expected) {
        throw InputError("must be " + expected + ", not " + numberText(value));
    };
    if (parameter.type() == ParameterType::Switch && value != 0 && value != 1) {
        refuse("true or false");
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

} // namespace throng
