#include "studies/variables.h"

#include "model/parameter_path.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace throng {
namespace {

template <class Owner>
void addVariables(std::vector<Variable>& variables, const std::string& name, const Owner& owner,
                  std::span<const Parameter> table) {
    for (const Parameter& parameter : table) {
        variables.push_back({(name.empty() ? "" : name + ".") + std::string(parameter.key), name, &parameter,
                             storedValue(parameter, valueOf(owner, parameter))});
    }
}

} // namespace

std::vector<Variable> variablesOf(const Scenario& scenario) {
    std::vector<Variable> variables;
    bool playerIsShadowed = false;
    for (const Species& species : scenario.species) {
        addVariables(variables, species.name, species.behaviour, parametersOf(species.behaviour.model));
        playerIsShadowed = playerIsShadowed || species.name == "player";
    }
    if (scenario.player && !playerIsShadowed) {
        addVariables(variables, "player", *scenario.player, playerParameters());
    }
    addVariables(variables, "", scenario.settings, settingParameters());
    return variables;
}

Variable variableAt(const Scenario& scenario, std::string_view path) {
    const ParameterPath found = findPath(scenario, path);
    const std::size_t dot = path.rfind('.');
    return {std::string(path), std::string(path.substr(0, dot == std::string_view::npos ? 0 : dot)),
            found.parameter, storedValue(*found.parameter, valueAt(scenario, found))};
}

void setVariable(Scenario& scenario, std::string_view path, double value) {
    setValueAt(scenario, findPath(scenario, path), value);
}

double storedValue(const Parameter& parameter, double value) {
    if (parameter.type() != ParameterType::Number) {
        return std::round(value);
    }
    const std::string digits = valueText(parameter, value);
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

std::string valueText(const Parameter& parameter, double value) {
    if (parameter.type() == ParameterType::Choice) {
        return std::string(parameter.choices[static_cast<std::size_t>(value)]);
    }
    if (parameter.type() == ParameterType::Switch) {
        return value != 0 ? "true" : "false";
    }
    if (parameter.type() == ParameterType::Count) {
        return std::to_string(std::llround(value));
    }
    return std::abs(value) < 1e-12 ? "0"
                                   : fmt::format("{}", static_cast<float>(value)); // as setValue() flushes
}

} // namespace throng
