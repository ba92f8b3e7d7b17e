#pragma once

#include "model/parameter.h"
#include "model/scenario.h"

#include <QString>

#include <functional>
#include <optional>
#include <vector>

namespace throng::studio {

// One value of a scenario, with all that a row needs to show and change it.
struct Control {
    QString key;
    QString label;
    QString group;
    QString unit;
    QString help;
    ParameterType type = ParameterType::Number;
    Range allowed;
    bool prominent = false;
    bool zeroMeansAll = false; // 0 then lies at the slider's upper end
    std::optional<double> initial;

    std::function<Range(const Scenario& current, const Scenario& baseline)> sliderRange;
    std::function<std::optional<double>(const Scenario&)> read; // empty where the scenario lacks the value
    std::function<void(Scenario&, double)> write;               // throws InputError ("must be from…")
};

std::vector<Control> settingControls();

// The population, and then the model's parameters. They act on whichever species `selected` gives.
std::vector<Control> speciesControls(Model model, const std::function<std::size_t()>& selected);

} // namespace throng::studio
