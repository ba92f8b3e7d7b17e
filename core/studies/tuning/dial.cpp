#include "studies/tuning/dial.h"

#include "studies/plan.h"

#include <algorithm>
#include <cmath>

namespace throng {

Dial::Dial(Factor factor, const Scenario& scenario)
    : factor_(std::move(factor)), variable_(variableAt(scenario, factor_.path)) {
    const ParameterType type = variable_.parameter->type();
    if (!factor_.interval && (type == ParameterType::Number || type == ParameterType::Count)) {
        const auto [least, most] = std::minmax_element(factor_.values.begin(), factor_.values.end());
        factor_.interval = Interval{*least, *most};
    }
}

double Dial::valueAt(double share) const {
    const double value = valueAtShare(factor_, *variable_.parameter, share);
    const auto& range = factor_.interval;
    if (!isRange()) {
        return value;
    }
    // Digits beyond a thousandth of the range would only clutter the winner.
    const double width = range->to - range->from;
    const double scale = range->logarithmic && value > 0 ? std::min(width, value) : width;
    const double grain = std::min(std::pow(10.0, std::floor(std::log10(scale)) - 3), 1.0);
    return withinRange(std::round(value / grain) * grain);
}

double Dial::firstValue() const {
    const bool isListed = std::count(factor_.values.begin(), factor_.values.end(), variable_.value) > 0;
    return factor_.interval ? withinRange(variable_.value) : isListed ? variable_.value : factor_.values[0];
}

double Dial::shareOf(double value) const {
    if (const auto& range = factor_.interval) {
        if (range->from == range->to) {
            return 0.5;
        }
        return std::clamp(range->logarithmic
                              ? std::log(value / range->from) / std::log(range->to / range->from)
                              : (value - range->from) / (range->to - range->from),
                          0.0, 1.0);
    }
    const auto& values = factor_.values;
    return (std::find(values.begin(), values.end(), value) - values.begin() + 0.5) / values.size();
}

bool Dial::isRange() const {
    return factor_.interval && factor_.interval->from < factor_.interval->to;
}

bool Dial::isHeldBack(double value) const {
    const auto& range = factor_.interval;
    const Range allowed = variable_.parameter->allowed;
    return isRange() && ((value <= valueAt(0.02) && range->from > allowed.min) ||
                         (value >= valueAt(0.98) && range->to < allowed.max));
}

double Dial::withinRange(double value) const {
    return storedValue(*variable_.parameter, std::clamp(value, factor_.interval->from, factor_.interval->to));
}

} // namespace throng
