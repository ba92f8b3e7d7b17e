#pragma once

#include "model/parameter.h"
#include "model/scenario.h"

#include <QStringList>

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
    QStringList choices; // the value is a place among them

    std::function<Range(const Scenario& current, const Scenario& baseline)> sliderRange;
    std::function<std::optional<double>(const Scenario&)> read; // empty where the scenario lacks the value
    std::function<void(Scenario&, double)> write;               // throws InputError ("must be from…")
};

std::vector<Control> settingControls();
std::vector<Control> playerControls();

// The population, the model's parameters, and how the species stands to each of the others. They hold while
// the scenario's species keep their names and models.
std::vector<Control> speciesControls(const Scenario& scenario, std::size_t species);

} // namespace throng::studio
