#pragma once

#include "model/scenario.h"

#include <algorithm>
#include <span>

namespace throng {

// What densities are counted per: m³ for those who fill a volume, and m² for the rest.
inline const char* densityUnit(std::span<const Species> species) {
    const auto swimmers = std::count_if(species.begin(), species.end(),
                                        [](const Species& one) { return fillsVolume(one.behaviour.model); });
    return swimmers == 0 ? "m²" : swimmers == std::ssize(species) ? "m³" : "m²|m³";
}

} // namespace throng
