#pragma once

#include "sim/walls/wall.h"

#include <bitset>
#include <cstdint>
#include <optional>

namespace throng {

enum class OverlayKind { Senses, Scent, Closest, Grid, ScentArrows, Paths, Trails };
constexpr std::size_t overlayKinds = 7;

constexpr std::size_t indexOf(OverlayKind kind) {
    return static_cast<std::size_t>(kind);
}

// Means over the whole run: agents per m², and agents that pass in a second through a metre of width.
enum class RunHeat { Density, Traffic };

// What a viewer wants to be shown of a run. None of it reaches the world.
struct Watch {
    static constexpr Box everywhere{{-1e9, -1e9}, {1e9, 1e9}};

    std::bitset<overlayKinds> overlays;
    std::optional<std::uint32_t> inspected; // an agent's id
    std::optional<RunHeat> heat;
    Box inView = everywhere; // the overlays spend their lines on what lies within it

    bool shows(OverlayKind kind) const { return overlays[indexOf(kind)]; }
};

} // namespace throng
