#pragma once

#include "lab/insight/insight.h"

#include <QRgb>

#include <array>

// How the overlays and the inspector's marks look, in the view and in its key alike.
namespace throng::studio {

struct LineLook {
    QRgb colour = 0; // with its opacity
    float width = 1; // pixels
    bool dashed = false;
    bool throughWalls = false;
};

constexpr LineLook lookOf(Ink ink) {
    switch (ink) {
    case Ink::Sensed:
        return {0x78ffffff, 1};
    case Ink::ScentInSight:
        return {0xff50e868, 1.2F};
    case Ink::ScentHidden:
        return {0xffff4d4d, 1.2F, true, true};
    case Ink::Closest:
        return {0xff4090ff, 1.3F};
    case Ink::ScentArrow:
        return {0xffffe066, 2};
    case Ink::Path:
        return {0xffff8ce0, 2.4F, false, true};
    case Ink::Trail:
        return {0xffc8d4ff, 2};
    case Ink::FieldOfView:
        return {0xe0ffffff, 1.5F, false, true};
    case Ink::BlindSide:
        return {0x50ffffff, 1, false, true};
    case Ink::Neighbour:
        return {0xb0ffffff, 1, true, true};
    }
    return {};
}

constexpr QRgb occupiedCellColour = 0xff2a9447; // filled
constexpr QRgb emptyCellColour = 0xffc83c3c;    // outlined

// By a rule's place among those of its model.
constexpr QRgb ruleColour(std::size_t index) {
    constexpr std::array<QRgb, 10> colours{0xff56b4ff, 0xffffa826, 0xffff6ec7, 0xffc9d1dc, 0xffa98bff,
                                           0xffff5252, 0xfff5ea5a, 0xff3fe0e0, 0xff8be04a, 0xffc98f63};
    return colours[index % colours.size()];
}

} // namespace throng::studio
