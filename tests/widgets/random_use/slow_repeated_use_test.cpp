#include "../steps.h"
#include "footprint.h"

#include "support/checks.h"
#include "support/suite.h"

#include "lab/built_in.h"
#include "widgets/viewport/viewport.h"

#include <QTemporaryDir>

namespace throng::studio::test {

// Random use does each thing too seldom for a small leak to show. These make and destroy the most.
class SlowRepeatedUseTest : public QObject {
    Q_OBJECT

    static void awaitPicture(Studio& studio) {
        studio.frame();
        auto& viewport = studio.find<Viewport>();
        const std::uint64_t before = viewport.picturesDrawn();
        viewport.refreshOverlay();
        QVERIFY(eventually([&] { return viewport.picturesDrawn() > before; }));
    }

    static void repeat(const std::function<void(Studio&)>& use) {
        constexpr int times = 8;
        constexpr double allowedMegabytesEach = 0.06;
        Studio studio;
        const auto heapAfterRepeats = [&] {
            double lowest = std::numeric_limits<double>::infinity();
            for (int time = 0; time < times; ++time) {
                use(studio);
                studio.document.replace(smallTown());
                awaitPicture(studio);
                QTest::qWait(50);
                lowest = std::min(lowest, time < times / 2 ? lowest : Footprint::now().heapMegabytes);
            }
            return lowest;
        };
        const double before = heapAfterRepeats();
        const double each = (heapAfterRepeats() - before) / times;
        qInfo("%.3f MB each time", each);
        THRONG_VERIFY_BELOW(each, allowedMegabytesEach);
    }

private slots:
    void comparingLeavesNothingBehind() {
        repeat([](Studio& studio) {
            goTo(studio, 10);
            studio.simulation.branch();
            awaitPicture(studio);
            QVERIFY(studio.simulation.isComparing());
            QTest::qWait(100);
        });
    }

    void exportingAPictureLeavesNothingBehind() {
        repeat([](Studio& studio) {
            const QTemporaryDir folder;
            run(studio, "exportPicture", {folder.filePath("view")});
        });
    }

    void openingHillsLeavesNothingBehind() {
        repeat([](Studio& studio) {
            Scenario hills = builtInScenario("hill-siege");
            hills.spawns.clear();
            studio.document.replace(hills);
            awaitPicture(studio);
        });
    }

    void switchingOverlaysLeavesNothingBehind() {
        repeat([](Studio& studio) {
            for (int round = 0; round < 2; ++round) {
                for (int key = Qt::Key_1; key <= Qt::Key_7; ++key) {
                    studio.press(static_cast<Qt::Key>(key), Qt::ControlModifier);
                }
                awaitPicture(studio);
            }
        });
    }
};

THRONG_TEST_SUITE(SlowRepeatedUseTest)

} // namespace throng::studio::test

#include "slow_repeated_use_test.moc"
