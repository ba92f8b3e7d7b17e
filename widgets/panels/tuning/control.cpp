#include "widgets/panels/tuning/control.h"

#include "model/limits.h"
#include "model/population.h"
#include "widgets/document/rewind_limits.h"
#include "widgets/document/species_edits.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/round_numbers.h"

#include <algorithm>

namespace throng::studio {
namespace {

Control describe(const Parameter& parameter) {
    QStringList choices;
    for (const std::string_view choice : parameter.choices) {
        choices << toQString(choice);
    }
    return {.key = toQString(parameter.key),
            .label = toQString(parameter.label),
            .group = toQString(parameter.group),
            .unit = toQString(parameter.unit),
            .help = toQString(parameter.help),
            .type = parameter.type(),
            .allowed = parameter.allowed,
            .prominent = parameter.prominent,
            .initial = parameter.initial,
            .choices = choices,
            .sliderRange = [range = parameter.slider](const Scenario&, const Scenario&) { return range; }};
}

Range budgetRange(const Scenario& scenario, const Scenario& /*baseline*/) {
    return {1, static_cast<double>(std::max<std::size_t>(crowdOf(scenario), 10))};
}

Control populationControl(std::size_t species) {
    const auto read = [species](const Scenario& scenario) -> std::optional<double> {
        if (species >= scenario.species.size()) {
            return std::nullopt;
        }
        return static_cast<double>(populationOf(scenario, species));
    };
    // The room to grow comes from the baseline, so that the scale stays put from one drag to the next.
    const auto range = [read](const Scenario& current, const Scenario& baseline) {
        const double most = std::max({2'000.0, 2 * read(baseline).value_or(0), read(current).value_or(0)});
        return Range{0, std::min<double>(roundNumberAbove(most), limits::agents)};
    };
    return {.key = "population",
            .label = QObject::tr("Population"),
            .unit = QObject::tr("agents"),
            .help = QObject::tr("How many of this species there are, waves aside. Newcomers appear in its "
                                "zones, and the newest leave first."),
            .type = ParameterType::Count,
            .allowed = {0, limits::agents},
            .prominent = true,
            .sliderRange = range,
            .read = read,
            .write = [species](Scenario& scenario, double count) {
                if (count < 0 || count > limits::agents) {
                    throw InputError("must be from 0 to " + countText(limits::agents) + ", not " +
                                     numberText(count));
                }
                setPopulation(scenario, species, static_cast<std::size_t>(count));
            }};
}

Control relationControl(const Scenario& scenario, std::size_t species, std::size_t other,
                        const QString& group) {
    static constexpr std::array<std::optional<Attitude>, 3> attitudes{std::nullopt, Attitude::Flees,
                                                                      Attitude::Hunts};
    const QString name = toQString(scenario.species[other].name).simplified();
    return {.key = QString("relation.%1").arg(other),
            .label = QObject::tr("Towards %1").arg(name),
            .group = group,
            .help = QObject::tr("Whether this species flees or hunts %1.").arg(name),
            .type = ParameterType::Choice,
            .prominent = true,
            .choices = {QObject::tr("neither"), QObject::tr("flees"), QObject::tr("hunts")},
            .read = [=](const Scenario& any) -> std::optional<double> {
                if (std::max(species, other) >= any.species.size()) {
                    return std::nullopt;
                }
                return std::ranges::find(attitudes, attitudeOf(any, species, other)) - attitudes.begin();
            },
            .write =
                [=](Scenario& edited, double choice) {
                    setAttitude(edited, species, other, attitudes.at(static_cast<std::size_t>(choice)));
                }};
}

} // namespace

std::vector<Control> settingControls() {
    std::vector<Control> controls;
    for (const Parameter& parameter : settingParameters()) {
        Control& control = controls.emplace_back(describe(parameter));
        control.read = [&parameter](const Scenario& scenario) {
            return valueOf(scenario.settings, parameter);
        };
        control.write = [&parameter](Scenario& scenario, double value) {
            setValue(scenario.settings, parameter, value);
        };
        if (parameter.field == Parameter::Field(&Settings::updateBudget)) {
            control.zeroMeansAll = true;
            control.sliderRange = budgetRange;
        }
    }
    return controls;
}

std::vector<Control> playerControls() {
    std::vector<Control> controls;
    for (const Parameter& parameter : playerParameters()) {
        Control& control = controls.emplace_back(describe(parameter));
        control.key.prepend("player.");
        control.read = [&parameter](const Scenario& scenario) {
            return scenario.player ? std::optional(valueOf(*scenario.player, parameter)) : std::nullopt;
        };
        control.write = [&parameter](Scenario& scenario, double value) {
            setValue(scenario.player.value(), parameter, value);
        };
    }
    return controls;
}

std::vector<Control> speciesControls(const Scenario& scenario, std::size_t species) {
    const Model model = scenario.species[species].behaviour.model;
    std::vector<Control> controls{populationControl(species)};
    for (const Parameter& parameter : parametersOf(model)) {
        Control& control = controls.emplace_back(describe(parameter));
        control.read = [&parameter, model, species](const Scenario& any) -> std::optional<double> {
            if (species >= any.species.size() || any.species[species].behaviour.model != model) {
                return std::nullopt;
            }
            return valueOf(any.species[species].behaviour, parameter);
        };
        control.write = [&parameter, species](Scenario& edited, double value) {
            setValue(edited.species[species].behaviour, parameter, value);
        };
    }
    // The relations come first in the group of the rules that they switch on. A leader has none.
    const auto fleeing = std::ranges::find(controls, QString("flee_radius"), &Control::key);
    if (fleeing != controls.end()) {
        const QString group = fleeing->group;
        auto place = std::ranges::find(controls, group, &Control::group);
        for (std::size_t other = 0; other < scenario.species.size(); ++other) {
            if (other != species) {
                place = controls.insert(place, relationControl(scenario, species, other, group)) + 1;
            }
        }
    }
    return controls;
}

} // namespace throng::studio
