#include "support/checks.h"
#include "support/suite.h"

#include "widgets/theme/colours.h"
#include "widgets/viewport/inks.h"
#include "widgets/viewport/overlay.h"

#include <glm/mat3x3.hpp>

#include <vector>

namespace throng::studio::test {

class ColourBlindnessTest : public QObject {
    Q_OBJECT

    // Each is written row by row, and so multiplies from the right. After normal sight come protanopia,
    // deuteranopia and tritanopia, by Machado, Oliveira and Fernandes (2009), on linear RGB.
    static std::vector<glm::dmat3> sights() {
        return {
            glm::dmat3(1),
            {0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998},
            {0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881},
            {1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900}};
    }

    // In Ottosson's Oklab, with black and white 100 apart. Its x is the lightness.
    static glm::dvec3 seen(QRgb colour, const glm::dmat3& sight) {
        const auto linear = [](int channel) {
            const double value = channel / 255.0;
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        const glm::dvec3 light(linear(qRed(colour)), linear(qGreen(colour)), linear(qBlue(colour)));
        const glm::dvec3 cones = glm::clamp(light * sight, 0.0, 1.0) *
                                 glm::dmat3(0.41222147, 0.53633254, 0.05144599, 0.21190350, 0.68069955,
                                            0.10739696, 0.08830246, 0.28171884, 0.62997870);
        return 100.0 * glm::dvec3(std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z)) *
               glm::dmat3(0.21045426, 0.79361779, -0.00407205, 1.97799850, -2.42859221, 0.45059371,
                          0.02590404, 0.78277177, -0.80867577);
    }

    static double leastDifference(const std::vector<QRgb>& palette) {
        double least = 100;
        for (const glm::dmat3& sight : sights()) {
            for (std::size_t one = 0; one < palette.size(); ++one) {
                for (std::size_t other = 0; other < one; ++other) {
                    least = std::min(least,
                                     glm::distance(seen(palette[one], sight), seen(palette[other], sight)));
                }
            }
        }
        return least;
    }

private slots:
    void theMeasureFailsRedBesideGreenAndPassesOkabeAndIto() {
        THRONG_VERIFY_NEAR(leastDifference({0x000000, 0xffffff}), 100, 0.01);
        THRONG_VERIFY_BELOW(leastDifference({0x2a9447, 0xc83c3c}), 3);
        THRONG_VERIFY_NEAR(
            leastDifference({0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7}), 7.6,
            0.1);
    }

    void coloursThatAreShownTogetherStayApart() {
        using namespace colours;
        std::vector<QRgb> species(categories.begin(), categories.end());
        std::vector<QRgb> rules;
        rules.reserve(10);
        for (std::size_t index = 0; index < 10; ++index) {
            rules.push_back(ruleColour(index));
        }
        std::vector<QRgb> overlays{ground};
        for (const Ink ink :
             {Ink::ScentInSight, Ink::ScentHidden, Ink::Closest, Ink::ScentArrow, Ink::Path, Ink::Trail}) {
            overlays.push_back(lookOf(ink).colour);
        }
        species.insert(species.end(), {ground, building});
        const std::tuple<const char*, std::vector<QRgb>, double> palettes[] = {
            {"species", species, 10},
            {"overlays", overlays, 10},
            {"cells", {occupiedCellColour, emptyCellColour, ground}, 10},
            {"curves", {curves[0], curves[1], canvas}, 10},
            {"editor", {accent, attention, Overlay::warningColour, ground}, 10},
            {"rules", rules, 8}};
        for (const auto& [name, palette, least] : palettes) {
            qInfo("%s: %.1f", name, leastDifference(palette));
            QVERIFY2(leastDifference(palette) >= least, name);
        }
    }

    void scalesGrowLighterAtEveryStop() {
        for (const auto& ramp : {colours::agentRamp, colours::heatRamp, colours::sweepRamp}) {
            for (const glm::dmat3& sight : sights()) {
                for (std::size_t stop = 1; stop < ramp.size(); ++stop) {
                    THRONG_VERIFY_BELOW(seen(ramp[stop - 1], sight).x + 3, seen(ramp[stop], sight).x);
                }
            }
        }
    }

    void oppositeHeadingsStayApart() {
        for (int degrees = 0; degrees < 180; degrees += 10) {
            const float share = static_cast<float>(degrees) / 360;
            THRONG_VERIFY_BELOW(10.0, leastDifference({colours::along(colours::headingRamp, share),
                                                       colours::along(colours::headingRamp, share + 0.5F)}));
        }
    }
};

THRONG_TEST_SUITE(ColourBlindnessTest)

} // namespace throng::studio::test

#include "colour_blindness_test.moc"
