#include "imports.h"
#include "model/scenario_json.h"
#include "plain_png.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

namespace {

// From 0 in the top left corner to 180 in the bottom right one, and unlike its mirror images.
int tilted(int x, int y, int /*channel*/) {
    return 10 * x + 20 * y;
}

QByteArray tiltedPng(const PngKind& kind = {}) {
    return pngOf(11, 5, kind, [&](int x, int y, int channel) {
        const bool isAlpha = kind.channels % 2 == 0 && channel == kind.channels - 1;
        return (isAlpha ? 255 : tilted(x, y, channel)) * (kind.bits == 16 ? 257 : 1);
    });
}

float highestOf(const Import& result) {
    const std::vector<float>& heights = *result.scenario.arena.terrain->heights;
    return *std::max_element(heights.begin(), heights.end());
}

} // namespace

class HeightmapTest : public QObject {
    Q_OBJECT

private slots:
    void theTopRowIsNorthAndBrightnessIsHeight() {
        const Import result = imported(tiltedPng(), {.cellSize = 2, .height = 18});
        QCOMPARE(notesOf(result), "");
        const Arena& arena = result.scenario.arena;
        QVERIFY(arena.bounds.min == glm::vec3(0) && arena.bounds.max == glm::vec3(22, 10, 18));
        QVERIFY(arena.terrain->min == glm::vec2(1, 1) && arena.terrain->max == glm::vec2(21, 9));
        for (int i = 0; i < 55; ++i) {
            THRONG_VERIFY_NEAR(arena.terrain->at(i % 11, 4 - i / 11), tilted(i % 11, i / 11, 0) / 10.0, 1e-5);
        }
        Warnings warnings;
        QVERIFY(scenarioFromJson(toJson(result.scenario), warnings) == result.scenario);
    }

    void terracesTooHighToWalkAreNoted() {
        const QByteArray png = pngOf(40, 4, {}, [](int x, int, int) { return x / 8; });
        THRONG_VERIFY_CONTAINS(notesOf(imported(png, {.cellSize = 0.125, .height = 2})), "steps of 0.5 m");
        QCOMPARE(notesOf(imported(png, {.cellSize = 0.125, .height = 1})), "");
    }

    void theDefaultCrowdIsCappedButAChosenOneIsNot() {
        QCOMPARE(imported(tiltedPng(), {.cellSize = 2}).scenario.spawns.at(0).count, 110U);
        QCOMPARE(imported(tiltedPng(), {.cellSize = 20}).scenario.spawns.at(0).count, 3'000U);
        QCOMPARE(imported(tiltedPng(), {.cellSize = 20, .agents = 5'000}).scenario.spawns.at(0).count,
                 5'000U);
    }

    void everyKindOfPngGivesTheSameTerrain() {
        QByteArray greys;
        for (int i = 0; i < 256; ++i) {
            greys += QByteArray(3, static_cast<char>(i));
        }
        std::vector<PngKind> kinds{{.palette = greys}, {.otherChunks = pngChunk("gAMA", bigEndian(45'455))}};
        for (int i = 0; i < 16; ++i) {
            kinds.push_back({.bits = i % 2 == 0 ? 8 : 16, .channels = 1 + i / 4, .interlaced = i % 4 > 1});
        }
        for (const PngKind& kind : kinds) {
            const Import result = imported(tiltedPng(kind));
            QCOMPARE(notesOf(result), "");
            QVERIFY(result.scenario == imported(tiltedPng()).scenario);
        }
    }

    void sixteenBitsKeepTheirLowByte() {
        const QByteArray png = pngOf(101, 2, {.bits = 16}, [](int x, int, int) { return 0x4000 + x; });
        const Import result = imported(png, {.height = 10});
        for (int x = 0; x <= 100; ++x) {
            THRONG_VERIFY_NEAR(result.scenario.arena.terrain->at(x, 0), x / 10.0, 1e-5);
        }
    }

    void aSpikeIsLevelledButACliffStays() {
        const QByteArray png = pngOf(80, 80, {.bits = 16}, [](int x, int y, int) {
            return x == 20 && y == 30 ? 60'000 : 10 * y + (x > 70 && y > 70 ? 9'210 : 0);
        });
        const Import levelled = imported(png, {.height = 100});
        THRONG_VERIFY_CONTAINS(notesOf(levelled), "left out: spikes");
        THRONG_VERIFY_NEAR(levelled.scenario.arena.terrain->at(20, 79 - 30), 3, 0.01);
        THRONG_VERIFY_NEAR(levelled.scenario.arena.terrain->at(71, 79 - 71), 99.2, 0.11);
        const Import kept = imported(png, {.height = 100, .keepSpikes = true});
        QCOMPARE(notesOf(kept), "");
        QCOMPARE(kept.scenario.arena.terrain->at(20, 79 - 30), 100);
    }

    void aPictureBeyondTheLimitIsAveraged() {
        const Import result =
            imported(pngOf(4000, 4, {.bits = 16}, tilted), {.cellSize = 1, .height = 400.2F});
        THRONG_VERIFY_CONTAINS(notesOf(result), "4,000 by 4 pixels were averaged to 2,000 by 2 heights");
        QCOMPARE(result.scenario.arena.bounds.max.x, 4000);
        THRONG_VERIFY_NEAR(result.scenario.arena.terrain->at(1000, 1), 200, 0.011);
    }

    void colourTransparencyAndFlatnessAreMentioned() {
        const QString notes = notesOf(
            imported(pngOf(3, 3, {.channels = 4}, [](int, int, int channel) { return 50 * channel; })));
        THRONG_VERIFY_CONTAINS(notes, "left out: the picture's colours");
        THRONG_VERIFY_CONTAINS(notes, "left out: the picture's transparency");
        THRONG_VERIFY_CONTAINS(notes, "the terrain is level");
    }

    void underALevelItChangesOnlyTheGround() {
        Scenario scenario = field(44, 10);
        addObstacle(scenario, box(1, 1, 3, 3));
        addCrowd(scenario, 5);
        Import result =
            importUnder(scenario, readLevel(tiltedPng().toStdString(), "hills.png", {}), {.height = 2});
        THRONG_VERIFY_CONTAINS(notesOf(result), "stretched");
        QVERIFY(result.scenario.arena.terrain->max == glm::vec2(42, 9));
        QCOMPARE(highestOf(result), 2);
        result.scenario.arena.terrain.reset();
        QVERIFY(result.scenario == scenario);
    }

    void aBadPictureNamesTheCause() {
        const QByteArray png = tiltedPng();
        const auto errorWith = [](const QByteArray& bytes) { return errorOf([&] { imported(bytes); }); };
        THRONG_VERIFY_CONTAINS(errorWith(png.chopped(30)), "not a valid PNG: the file ends too soon");
        THRONG_VERIFY_CONTAINS(errorWith(QByteArray(png).replace("\r\n", "\n")), "not a valid PNG");
        THRONG_VERIFY_CONTAINS(errorWith(pngOf(1, 9, {}, tilted)), "the picture is 1 by 9 pixels");
        const QByteArray huge = pngChunk("IHDR", bigEndian(900'000) + bigEndian(900'000) + png.mid(24, 5));
        THRONG_VERIFY_CONTAINS(errorWith(png.left(8) + huge + png.mid(33)), "900,000 by 900,000 pixels");
        THRONG_VERIFY_CONTAINS(errorOf([&] { imported(png, {.height = 0}); }),
                               "the height must be from 0.001");
        for (qsizetype place = 8; place < png.size(); ++place) {
            QByteArray damaged = png;
            damaged[place] = static_cast<char>(~damaged[place]);
            QVERIFY(errorWith(damaged) != "no error" || imported(damaged).scenario == imported(png).scenario);
        }
    }
};

THRONG_TEST_SUITE(HeightmapTest)
#include "heightmap_test.moc"
