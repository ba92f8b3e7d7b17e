#include "model/assignment.h"

#include "model/parameter.h"
#include "model/wording.h"

#include <algorithm>

namespace throng {
namespace {

template <class Owner>
void setFromText(Owner& owner, const Parameter& parameter, std::string_view text) {
    withErrorPrefix(std::string(parameter.key) + " ", [&] {
        if (parameter.type() == ParameterType::Choice) {
            setValue(owner, parameter, choiceNamed(parameter, text));
            return;
        }
        const bool isSwitch = parameter.type() == ParameterType::Switch;
        std::optional<double> value = parseNumber(text);
        if (isSwitch && (text == "true" || text == "on")) {
            value = 1;
        } else if (isSwitch && (text == "false" || text == "off")) {
            value = 0;
        }
        if (!value) {
            throw InputError(
                (isSwitch ? "must be true or false, not " : "must be a number such as 0.5, not ") +
                inQuotes(text));
        }
        setValue(owner, parameter, *value);
    });
}

} // namespace

std::size_t speciesNamed(const Scenario& scenario, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Species& species : scenario.species) {
        if (species.name == name) {
            return names.size();
        }
        names.emplace_back(species.name);
    }
    throw InputError(unknownName("species", name, names));
}

void assign(Scenario& scenario, std::string_view assignment) {
    // A species' name may hold "=" and ".", so both are looked for from the right.
    const std::size_t equals = assignment.rfind('=');
    if (equals == std::string_view::npos) {
        throw InputError("expected PATH=VALUE, such as zombie.cohesion=0.5");
    }
    const std::string_view path = assignment.substr(0, equals);
    const std::string_view value = assignment.substr(equals + 1);
    const std::size_t dot = path.rfind('.');
    const auto isCalledPlayer = [](const Species& species) { return species.name == "player"; };
    if (dot != std::string_view::npos && path.substr(0, dot) == "player" &&
        std::none_of(scenario.species.begin(), scenario.species.end(), isCalledPlayer)) {
        if (!scenario.player) {
            throw InputError("the scenario has no player");
        }
        setFromText(*scenario.player, requireParameter(playerParameters(), path.substr(dot + 1)), value);
        return;
    }
    if (dot != std::string_view::npos) {
        Behaviour& behaviour = scenario.species[speciesNamed(scenario, path.substr(0, dot))].behaviour;
        setFromText(behaviour, requireParameter(parametersOf(behaviour.model), path.substr(dot + 1)), value);
        return;
    }
    for (const Species& species : scenario.species) {
        if (findParameter(parametersOf(species.behaviour.model), path) != nullptr) {
            throw InputError(inQuotes(path) + " belongs to a species; did you mean " +
                             inQuotes(species.name + "." + std::string(path)) + "?");
        }
    }
    setFromText(scenario.settings, requireParameter(settingParameters(), path), value);
}

} // namespace throng
