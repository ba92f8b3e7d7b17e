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

// After Okabe and Ito's hues, but light enough for the dark ground. The suite colour_blindness keeps the
// colours of each palette apart.
constexpr std::array<QRgb, 7> categories{0xff5ce5b6, 0xfffeab2f, 0xff6fb3e8, 0xfff8e751,
                                         0xffc6809f, 0xfff2702e, 0xffe4fdff};
constexpr std::array<QRgb, 2> curves{accent, categories[5]}; // of one chart over time

// Both ramps rise steadily in lightness, so they read without hue. Agents take the light one, and the heat
// map beneath them the dark one.
constexpr std::array<QRgb, 5> agentRamp{0xff7090f5, 0xff4bb6e3, 0xff4dd6b4, 0xffa5e36a, 0xfffff25e};
constexpr std::array<QRgb, 5> heatRamp{ground, 0xff382a66, 0xff6f2a78, 0xffae355f, 0xffe2583a};
// It rises too, and its darkest stands out from a cell that has no result yet.
constexpr std::array<QRgb, 5> sweepRamp{0xff45307f, 0xff33689b, 0xff24a08e, 0xff7ad159, 0xfffbe843};
// Round the compass from north. Opposite headings differ in lightness too.
constexpr std::array<QRgb, 7> headingRamp{0xfffff25e, 0xffff992e, 0xffef609e, 0xff8f86fa,
                                          0xff49b7e5, 0xff5fe3b4, 0xfffff25e};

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
