#include "studio.h"
#include "support/suite.h"

#include <QElapsedTimer>
#include <QSlider>

#include <algorithm>
#include <cmath>

namespace throng::studio::test {

class SliderLatencyTest : public QObject {
    Q_OBJECT

private slots:
    // It prints the manual's figures for a crowd of THRONG_TEST_AGENTS, and asserts no time.
    void aSliderReachesARunningCrowd() {
        const std::size_t agents = qEnvironmentVariable("THRONG_TEST_AGENTS", "500").toULongLong();
        Scenario field{.species = {{"zombie", Behaviour()}}, .spawns = {{.count = agents}}};
        field.arena.bounds.max = {glm::vec2(std::sqrt(static_cast<float>(agents))), 10};
        Studio studio(field);
        auto& slider = studio.control<QSlider>("cohesion");
        studio.simulation.setPlaying(true);

        constexpr int trials = 9;
        std::vector<qint64> untilMoved;
        std::vector<qint64> untilInRun;
        for (int trial = 0; trial < trials; ++trial) {
            // The key is due at some moment, whatever the window is doing then.
            const int due = 60 + 13 * trial;
            QElapsedTimer clock;
            clock.start();
            QTest::qWait(due);
            const float before = studio.document.scenario().species[0].behaviour.cohesion;
            QTest::keyClick(&slider, Qt::Key_Right);
            slider.repaint();
            untilMoved.push_back(clock.elapsed() - due);
            QVERIFY(eventually(
                [&] { return studio.simulation.frame()->scenario->species[0].behaviour.cohesion > before; }));
            untilInRun.push_back(clock.elapsed() - due);
        }
        std::ranges::sort(untilMoved);
        std::ranges::sort(untilInRun);
        qInfo("%zu agents: the slider moves after %lld ms, and the run has the value after %lld ms", agents,
              untilMoved[trials / 2], untilInRun[trials / 2]);
    }
};

THRONG_TEST_SUITE(SliderLatencyTest)

} // namespace throng::studio::test

#include "slider_latency_test.moc"
