#pragma once

#include <cstddef>

namespace throng::studio {

enum class ToolKind {
    Select,
    Box,
    Pillar,
    Wall,
    Polygon,
    Doorway,
    Ramp,
    Platform,
    Hill,
    Spawn,
    Player,
    Route,
    Target
};

// Lengths are in metres.
struct ToolOptions {
    bool snap = true;
    double gridStep = 1;
    double angleStep = 15; // degrees

    double height = 3; // of obstacles
    double thickness = 0.5;
    double rampWidth = 4;
    double rise = 2; // of ramps and platforms
    double hillHeight = 2;
    double doorwayWidth = 2;
    std::size_t species = 0;
    double count = 100;
};

} // namespace throng::studio
