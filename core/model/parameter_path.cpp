#include "model/parameter_path.h"

#include "model/assignment.h"
#include "model/wording.h"

#include <algorithm>

namespace throng {
namespace {

using Owner = ParameterPath::Owner;

template <class AnyScenario, class Use>
auto withOwner(AnyScenario& scenario, const ParameterPath& path, const Use& use) {
    if (path.owner == Owner::Species) {
        return use(scenario.species.at(path.species).behaviour);
    }
    return path.owner == Owner::Player ? use(scenario.player.value()) : use(scenario.settings);
}

} // namespace

ParameterPath findPath(const Scenario& scenario, std::string_view path) {
    // A species' name may hold ".", so that is looked for from the right.
    const std::size_t dot = path.rfind('.');
    if (dot == std::string_view::npos) {
        for (const Species& species : scenario.species) {
            if (findParameter(parametersOf(species.behaviour.model), path) != nullptr) {
                throw InputError(inQuotes(path) + " belongs to a species; did you mean " +
                                 inQuotes(species.name + "." + std::string(path)) + "?");
            }
        }
        return {Owner::Settings, 0, &requireParameter(settingParameters(), path)};
    }
    const std::string_view owner = path.substr(0, dot);
    const std::string_view key = path.substr(dot + 1);
    const auto isCalledPlayer = [](const Species& species) { return species.name == "player"; };
    if (owner == "player" && std::none_of(scenario.species.begin(), scenario.species.end(), isCalledPlayer)) {
        if (!scenario.player) {
            throw InputError("the scenario has no player");
        }
        return {Owner::Player, 0, &requireParameter(playerParameters(), key)};
    }
    const std::size_t species = speciesNamed(scenario, owner);
    return {Owner::Species, species,
            &requireParameter(parametersOf(scenario.species[species].behaviour.model), key)};
}

double valueAt(const Scenario& scenario, const ParameterPath& path) {
    return withOwner(scenario, path, [&](const auto& owner) { return valueOf(owner, *path.parameter); });
}

void setValueAt(Scenario& scenario, const ParameterPath& path, double value) {
    withErrorPrefix(std::string(path.parameter->key) + " ", [&] {
        withOwner(scenario, path, [&](auto& owner) { setValue(owner, *path.parameter, value); });
    });
}

double valueNamed(const Parameter& parameter, std::string_view text) {
    return withErrorPrefix(std::string(parameter.key) + " ", [&]() -> double {
        if (parameter.type() == ParameterType::Choice) {
            return choiceNamed(parameter, text);
        }
        const bool isSwitch = parameter.type() == ParameterType::Switch;
        if (isSwitch && (text == "true" || text == "on")) {
            return 1;
        }
        if (isSwitch && (text == "false" || text == "off")) {
            return 0;
        }
        if (const std::optional<double> value = parseNumber(text)) {
            return *value;
        }
        throw InputError((isSwitch ? "must be true or false, not " : "must be a number such as 0.5, not ") +
                         inQuotes(text));
    });
}

} // namespace throng
