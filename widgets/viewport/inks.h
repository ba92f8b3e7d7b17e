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
        return {0xff5add55, 1.2F};
    case Ink::ScentHidden:
        return {0xffff4d4d, 1.2F, true, true};
    case Ink::Closest:
        return {0xff408bff, 1.3F};
    case Ink::ScentArrow:
        return {0xfffaf489, 2};
    case Ink::Path:
        return {0xfff688d0, 2.4F, false, true};
    case Ink::Trail:
        return {0xffc2d7ff, 2};
    case Ink::FieldOfView:
        return {0xe0ffffff, 1.5F, false, true};
    case Ink::BlindSide:
        return {0x50ffffff, 1, false, true};
    case Ink::Neighbour:
        return {0xb0ffffff, 1, true, true};
    }
    return {};
}

constexpr QRgb occupiedCellColour = 0xff3fb863; // filled
constexpr QRgb emptyCellColour = 0xffc83c3c;    // outlined

// By a rule's place among those of its model.
constexpr QRgb ruleColour(std::size_t index) {
    constexpr std::array<QRgb, 10> colours{0xff68b2f8, 0xffffaa00, 0xfffa6ac4, 0xffbac5c6, 0xff9c7dff,
                                           0xffff4719, 0xfff7eb52, 0xff4cf6fe, 0xff70e183, 0xffc39177};
    return colours[index % colours.size()];
}

} // namespace throng::studio
