#pragma once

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

} // namespace throng::studio
