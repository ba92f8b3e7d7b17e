#include "studio.h"
#include "support/suite.h"

#include <qcustomplot.h>

#include <numeric>

namespace throng::studio::test {

class StudioPlotsTest : public QObject {
    Q_OBJECT

    static double plottedUntil(const Studio& studio) {
        const QCPGraph& graph = *studio.find<QCustomPlot>("densityPlot").graph(0);
        return graph.dataCount() == 0 ? -1 : graph.dataMainKey(graph.dataCount() - 1);
    }

    static std::vector<std::size_t> barsOf(const Studio& studio) {
        std::vector<std::size_t> heights;
        for (const QCPBarsData& bar :
             *qobject_cast<QCPBars*>(studio.find<QCustomPlot>("histogramPlot").plottable(0))->data()) {
            heights.push_back(static_cast<std::size_t>(bar.value));
        }
        return heights;
    }

    static std::size_t agentsInHistogram(const Studio& studio) {
        const std::vector<std::size_t> bars = barsOf(studio);
        return std::reduce(bars.begin(), bars.end());
    }

private slots:
    void thePlotsHoldTheCoresNumbers() {
        Studio studio;
        studio.simulation.setPlaying(true);
        QVERIFY(eventually([&] { return plottedUntil(studio) >= 1; }));
        studio.simulation.setPlaying(false);
        const double end = studio.frame().time;
        QVERIFY(eventually([&] { return plottedUntil(studio) == end; }));

        const auto& density = studio.find<QCustomPlot>("densityPlot");
        const auto& neighbours = studio.find<QCustomPlot>("neighboursPlot");
        World world(smallTown());
        for (int point = 0; point < density.graph(0)->dataCount(); ++point) {
            while (world.tick() < std::min<std::uint64_t>(6 * point, studio.frame().tick)) {
                world.step();
            }
            const Metrics expected = measure(world).all;
            QCOMPARE(density.graph(0)->dataMainKey(point), world.time());
            QCOMPARE(density.graph(0)->dataMainValue(point), expected.densityMean);
            QCOMPARE(density.graph(1)->dataMainValue(point), expected.densityMax);
            QCOMPARE(neighbours.graph(0)->dataMainValue(point), expected.neighboursMean);
            QCOMPARE(neighbours.graph(1)->dataMainValue(point), expected.neighboursMax);
            QVERIFY(density.yAxis->range().contains(expected.densityMax));
            QVERIFY(neighbours.yAxis->range().contains(expected.neighboursMax));
        }
        QVERIFY(barsOf(studio) == measure(world).neighbourHistogram);
    }

    void thePlotsAnswerAnEditWhilePaused() {
        Studio studio;
        QVERIFY(eventually([&] { return agentsInHistogram(studio) == 320; }));
        studio.typeInto(studio.control<QDoubleSpinBox>("population"), "500");
        QVERIFY(eventually([&] { return agentsInHistogram(studio) == 520; }));
    }

    void aWideHistogramMergesBarsAndLosesNobody() {
        Scenario scenario = smallTown();
        scenario.species[0].behaviour.senseRadius = 30;
        const Studio studio(scenario);
        QVERIFY(eventually([&] { return agentsInHistogram(studio) == 320; }));
        QVERIFY(barsOf(studio).size() <= 100);
    }

    void thePointerReadsOffEarlierValues() {
        Studio studio;
        const double end = studio.step(120).time;
        QVERIFY(eventually([&] { return plottedUntil(studio) == end; }));
        auto& plot = studio.find<QCustomPlot>("densityPlot");
        plot.replot();
        const QLabel& mean = *plot.parent()->findChild<QLabel*>("figure");
        const auto meanAt = [](std::uint64_t tick) {
            return "mean " + QString::number(measure(unwatched(smallTown(), tick)).all.densityMean, 'f', 2);
        };
        QCOMPARE(mean.text(), meanAt(120));

        const QPointF point(plot.xAxis->coordToPixel(0), plot.axisRect()->center().y());
        QMouseEvent move(QEvent::MouseMove, point + QPointF(1, 0), {}, Qt::NoButton, Qt::NoButton, {});
        QCoreApplication::sendEvent(&plot, &move);
        QCOMPARE(mean.text(), meanAt(0));
        QVERIFY(meanAt(0) != meanAt(120));
    }

    void aRestartClearsThePlots() {
        Studio studio;
        studio.step(30);
        QVERIFY(eventually([&] { return plottedUntil(studio) > 0; }));
        studio.find<QAction>("restart").trigger();
        QVERIFY(eventually([&] { return plottedUntil(studio) == 0; }));
        QCOMPARE(studio.find<QCustomPlot>("densityPlot").graph(0)->dataCount(), 1);
    }

    void theStatusBarCountsAgentsAndGivesThePausedHash() {
        Scenario scenario = smallTown();
        scenario.spawns[0].count = 1'000;
        scenario.settings.updateBudget = 40;
        Studio studio(scenario);
        studio.step(3);

        const QString hash = QString::number(unwatched(scenario, 3).hash(), 16);
        const auto& figures = studio.find<QLabel>("figures");
        QVERIFY(eventually([&] { return figures.text().endsWith(hash); }));
        QVERIFY(figures.text().startsWith("1,020 agents  ·  40 steered"));
    }

    void theStatusBarSaysWhenTheRunCannotKeepUp() {
        Studio studio;
        const auto& warning = studio.find<QLabel>("paceWarning");
        studio.simulation.setSpeed(1e6);
        studio.simulation.setPlaying(true);
        QVERIFY(eventually([&] { return warning.text().contains("Cannot keep up"); }));
        studio.simulation.setPlaying(false);
        QVERIFY(eventually([&] { return warning.text().isEmpty(); }));
    }
};

THRONG_TEST_SUITE(StudioPlotsTest)

} // namespace throng::studio::test

#include "studio_plots_test.moc"
