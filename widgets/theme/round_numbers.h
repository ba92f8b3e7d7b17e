#pragma once

#include <QString>

#include <cmath>

namespace throng::studio {

// The least of …0.5, 1, 2, 5, 10… that is not below `value`, which must be above 0.
inline double roundNumberAbove(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5}) {
        if (value <= factor * decade * (1 + 1e-9)) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

// "12,345"
inline QString groupedDigits(unsigned long long count) {
    QString digits = QString::number(count);
    for (qsizetype place = digits.size() - 3; place > 0; place -= 3) {
        digits.insert(place, ',');
    }
    return digits;
}

} // namespace throng::studio
