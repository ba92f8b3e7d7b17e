#pragma once

#include <QColor>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace throng::studio::colours {

constexpr QRgb canvas = 0xff101318; // behind the arena, and in fields
constexpr QRgb panel = 0xff1a1e25;
constexpr QRgb raised = 0xff262c36;
constexpr QRgb line = 0xff343c49;
constexpr QRgb text = 0xffdfe4ec;
constexpr QRgb mutedText = 0xff98a2b3;
constexpr QRgb disabledText = 0xff5b6472;
constexpr QRgb accent = 0xff5cb3f0;
constexpr QRgb attention = 0xfff0b44c; // changed values and warnings

constexpr QRgb ground = 0xff1f252f;
constexpr QRgb building = 0xff566176;
constexpr QRgb highGround = 0xff2a3434; // added to the ground as it rises
constexpr QRgb tooSteep = 0xffc8503c;

// Okabe and Ito's hues for colour-blind readers, lightened to stand out from the ground.
constexpr std::array<QRgb, 7> categories{0xff5fe3b4, 0xffffa826, 0xff6cc1f5, 0xfff5ea5a,
                                         0xffeb94c4, 0xfff2702e, 0xfff2f2f2};

// Both ramps rise steadily in lightness, so they read without hue. Agents take the light one, and the heat
// map beneath them the dark one.
constexpr std::array<QRgb, 5> agentRamp{0xff7090f5, 0xff4bb6e3, 0xff4dd6b4, 0xffa5e36a, 0xfffff25e};
constexpr std::array<QRgb, 5> heatRamp{ground, 0xff382a66, 0xff6f2a78, 0xffae355f, 0xffe2583a};

constexpr QRgb ofSpecies(std::size_t index) {
    return categories[index % categories.size()];
}

// `share` runs from 0 to 1, and is clamped.
inline QRgb along(std::span<const QRgb> ramp, float share) {
    const float place = std::clamp(share, 0.0F, 1.0F) * static_cast<float>(ramp.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const auto blend = [&](int (*channel)(QRgb)) {
        const int from = channel(ramp[stop]);
        return from + static_cast<int>((channel(ramp[stop + 1]) - from) * (place - static_cast<float>(stop)));
    };
    return qRgb(blend(qRed), blend(qGreen), blend(qBlue));
}

} // namespace throng::studio::colours

namespace throng::studio {

inline QColor faded(QRgb colour, int alpha) {
    return {qRed(colour), qGreen(colour), qBlue(colour), alpha};
}

} // namespace throng::studio
