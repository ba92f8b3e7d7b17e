#include "widgets/panels/control.h"

#include "model/limits.h"
#include "model/population.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/round_numbers.h"

#include <algorithm>

namespace throng::studio {
namespace {

Control describe(const Parameter& parameter) {
    return {.key = toQString(parameter.key),
            .label = toQString(parameter.label),
            .group = toQString(parameter.group),
            .unit = toQString(parameter.unit),
            .help = toQString(parameter.help),
            .type = parameter.type(),
            .allowed = parameter.allowed,
            .prominent = parameter.prominent,
            .initial = parameter.initial,
            .sliderRange = [range = parameter.slider](const Scenario&, const Scenario&) { return range; }};
}

Range budgetRange(const Scenario& scenario, const Scenario& /*baseline*/) {
    std::size_t agents = 0;
    for (const Spawn& spawn : scenario.spawns) {
        agents += spawn.count;
    }
    return {1, static_cast<double>(std::max<std::size_t>(agents, 10))};
}

Control populationControl(const std::function<std::size_t()>& selected) {
    const auto read = [selected](const Scenario& scenario) -> std::optional<double> {
        if (selected() >= scenario.species.size()) {
            return std::nullopt;
        }
        return static_cast<double>(populationOf(scenario, selected()));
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
            .write = [selected](Scenario& scenario, double count) {
                if (count < 0 || count > limits::agents) {
                    throw InputError("must be from 0 to " + countText(limits::agents) + ", not " +
                                     numberText(count));
                }
                setPopulation(scenario, selected(), static_cast<std::size_t>(count));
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

std::vector<Control> speciesControls(Model model, const std::function<std::size_t()>& selected) {
    std::vector<Control> controls{populationControl(selected)};
    for (const Parameter& parameter : parametersOf(model)) {
        Control& control = controls.emplace_back(describe(parameter));
        control.read = [&parameter, model, selected](const Scenario& scenario) -> std::optional<double> {
            if (selected() >= scenario.species.size() ||
                scenario.species[selected()].behaviour.model != model) {
                return std::nullopt;
            }
            return valueOf(scenario.species[selected()].behaviour, parameter);
        };
        control.write = [&parameter, selected](Scenario& scenario, double value) {
            setValue(scenario.species[selected()].behaviour, parameter, value);
        };
    }
    return controls;
}

} // namespace throng::studio
