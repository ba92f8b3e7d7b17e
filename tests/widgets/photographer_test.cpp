#include "studio.h"
#include "support/suite.h"

#include "widgets/viewport/photographer.h"
#include "widgets/viewport/viewport.h"

namespace throng::studio::test {

class PhotographerTest : public QObject {
    Q_OBJECT

    static double shareThatDiffers(const QImage& one, const QImage& other, int tolerance) {
        int count = 0;
        for (int y = 0; y < one.height(); ++y) {
            for (int x = 0; x < one.width(); ++x) {
                count += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y))) > tolerance ? 1 : 0;
            }
        }
        return static_cast<double>(count) / (one.width() * one.height());
    }

private slots:
    void eachPictureEqualsTheScreenHeatMapIncluded() {
        Scenario scenario = smallTown();
        scenario.spawns[0].polygon = {{1, 1}, {9, 1}, {9, 9}, {1, 9}};
        scenario.spawns[0].count = 160; // so that no notice of too little room covers the view
        scenario.spawns.pop_back();
        Studio studio(scenario);
        auto& viewport = studio.find<Viewport>();
        viewport.setOverlaySource([] { return Overlay(); }); // pictures leave out the editor's marks
        QVERIFY(eventually([&] { return viewport.picturesDrawn() > 0; }));
        Photographer photographer({.software = true, .antialiased = false}, viewport.size());
        QImage before;
        // The heat map grows with the crowd, and a texture of a new size is what Qt 3D shows late.
        for (const int ticks : {0, 120, 120}) {
            const QImage picture = photographer.take(studio.step(ticks), viewport.view());
            QCOMPARE(photographer.take(studio.frame(), viewport.view()), picture);
            QVERIFY(before.isNull() || shareThatDiffers(picture, before, 40) > 0.01);
            // Strides depend on which frames were drawn.
            QVERIFY(eventually([&] { return shareThatDiffers(picture, studio.picture(), 40) < 0.008; }));
            const QImage screen = studio.picture();
            QVERIFY(qRed(screen.pixel(2, 2)) != qBlue(screen.pixel(2, 2)));
            QCOMPARE(picture.pixel(2, 2), screen.pixel(2, 2));
            before = picture;
        }
    }

    void aLargerOrSmootherPictureShowsTheSame() {
        const Studio studio;
        const auto& viewport = studio.find<Viewport>();
        QVERIFY(eventually([&] { return viewport.picturesDrawn() > 0; }));
        const auto take = [&](bool antialiased, int scale) {
            return Photographer({.software = true, .antialiased = antialiased}, viewport.size() * scale)
                .take(studio.frame(), viewport.view());
        };
        const QImage large = take(false, 2).scaled(viewport.size(), {}, Qt::SmoothTransformation);
        QCOMPARE(shareThatDiffers(take(true, 1), large, 2), 0.0);
        QVERIFY(shareThatDiffers(take(false, 1), large, 80) < 0.005);
        QVERIFY(shareThatDiffers(large.mirrored(), large, 80) > 0.01);
    }
};

THRONG_TEST_SUITE(PhotographerTest)

} // namespace throng::studio::test

#include "photographer_test.moc"
