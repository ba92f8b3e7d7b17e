#include "steps.h"
#include "support/suite.h"

#include "widgets/panels/compare/drift.h"
#include "widgets/panels/plots/plot.h"
#include "widgets/panels/view/legend.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/linked_view.h"
#include "widgets/viewport/viewport.h"

#include <QListWidget>
#include <QPushButton>

namespace throng::studio::test {

class StudioComparingTest : public QObject {
    Q_OBJECT

    static constexpr std::uint64_t fork = 60;
    static constexpr std::uint64_t end = 180;

    // Runs to the end, goes back to the fork, edits, and runs the branch to the end.
    static void branch(Studio& studio, const std::function<void(Scenario&)>& edit) {
        goTo(studio, end);
        goTo(studio, fork);
        studio.document.edit("Change", edit);
        QVERIFY(eventually([&] { return studio.simulation.isComparing(); }));
        goTo(studio, end);
    }

    static void quicken(Scenario& scenario) { scenario.species[0].behaviour.maxSpeed = 9; }

    static World quickened() {
        World world = unwatched(smallTown(), fork);
        Scenario changed = world.scenario();
        quicken(changed);
        world.apply(changeBetween(world.scenario(), changed).commands);
        while (world.tick() < end) {
            world.step();
        }
        return world;
    }

    static bool showsAll(const QWidget& view, const OrbitCamera& camera, const World& world) {
        const QImage picture = screenOf(view);
        return std::ranges::all_of(world.agentsById(), [&](const Agent& agent) {
            const QPoint pixel = camera.pixelOf({agent.position.x, agent.position.y, 0}).toPoint();
            bool found = !picture.rect().adjusted(3, 3, -3, -3).contains(pixel);
            for (int near = 0; near < 25 && !found; ++near) {
                const QColor colour = picture.pixelColor(pixel + QPoint(near % 5 - 2, near / 5 - 2));
                found = colour.value() > 110 && colour.saturation() > 90;
            }
            return found;
        });
    }

    static QStringList differences(const Studio& studio) {
        QStringList lines;
        const auto& list = studio.find<QListWidget>("differences");
        for (int row = 0; row < list.count(); ++row) {
            lines.append(list.item(row)->text());
        }
        return lines;
    }

    static double lineAt(const Plot& plot, const QString& name) {
        const auto* line = plot.findChild<QCPItemStraightLine*>(name);
        return line->visible() ? line->point1->key() : -1;
    }

    static double valueAt(const QCPGraph& graph, double time) {
        const auto point = graph.data()->findBegin(time, false);
        return point != graph.data()->constEnd() && point->key == time ? point->value : -1;
    }

private slots:
    void eachViewShowsItsOwnRunAndEitherMovesBoth() {
        Studio studio;
        QVERIFY(studio.window.findChild<LinkedView*>() == nullptr);
        studio.press(Qt::Key_T);
        studio.press(Qt::Key_H);
        branch(studio, quicken);
        const World original = unwatched(smallTown(), end);
        const World changed = quickened();
        const auto& left = studio.find<LinkedView>();
        const auto& right = studio.find<Viewport>();
        const auto bothAreRight = [&] {
            return showsAll(left, right.camera(), original) && showsAll(right, right.camera(), changed);
        };
        QVERIFY(eventually(bothAreRight));
        QVERIFY(!showsAll(left, right.camera(), changed) && !showsAll(right, right.camera(), original));
        QVERIFY(std::abs(left.width() - right.width()) <= 1 && left.height() == right.height());

        for (QWindow* surface : {left.surface(), right.surface()}) {
            const QPointF before = right.camera().pixelOf({});
            QTest::mousePress(surface, Qt::MiddleButton, {}, {100, 100});
            QTest::mouseMove(surface, {120, 110});
            QTest::mouseRelease(surface, Qt::MiddleButton, {}, {120, 110});
            QCOMPARE((right.camera().pixelOf({}) - before).toPoint(), QPoint(20, 10));
            QVERIFY(eventually(bothAreRight));
        }
    }

    void bothViewsAndTheLegendShareOneScale() {
        Scenario scenario = smallTown();
        quicken(scenario);
        Studio studio(scenario);
        branch(studio, [](Scenario& slow) { slow.species[0].behaviour.maxSpeed = 1; });
        studio.press(Qt::Key_3);
        const View& left = studio.find<LinkedView>().view();
        QVERIFY(eventually([&] { return left.options.colourBy == ColourBy::Speed; }));
        QCOMPARE(left.options.agentTop, 9.0F);
        QCOMPARE(studio.find<Viewport>().view().options.agentTop, 9.0F);
        const auto& legend = studio.find<QWidget>("agentLegend");
        QCOMPARE(legend.accessibleName(), "0, 9 m/s");
        studio.find<QAction>("keepBranch").trigger();
        QVERIFY(eventually([&] { return legend.accessibleName() == "0, 3 m/s"; }));
    }

    void thePlotsOverlayBothRunsAndMarkTheFork() {
        Studio studio;
        branch(studio, quicken);
        const Measurement original = measure(unwatched(smallTown(), end));
        const Measurement changed = measure(quickened());
        QVERIFY(original.all.densityMean != changed.all.densityMean);
        const auto& plot = studio.find<Plot>("densityPlot");
        QVERIFY(eventually([&] {
            return valueAt(*plot.graph(0), 3) == changed.all.densityMean &&
                   valueAt(*plot.graph(2), 3) == original.all.densityMean;
        }));
        QCOMPARE(valueAt(*plot.graph(0), 0.5), measure(unwatched(smallTown(), 30)).all.densityMean);
        QVERIFY(plot.graph(0)->pen().style() == Qt::SolidLine &&
                plot.graph(2)->pen().style() != Qt::SolidLine);
        QCOMPARE(lineAt(plot, "fork"), 1.0);
        QVERIFY(
            plot.csv().starts_with("time (s),mean (branch),max (branch),mean (original),max (original)\n"));
        const QCPGraph& outline = *studio.find<Plot>("histogramPlot").graph(0);
        QCOMPARE(valueAt(outline, 3), static_cast<double>(original.neighbourHistogram.at(3)));

        studio.find<QComboBox>("plottedSpecies").setCurrentText("runner");
        QCOMPARE(valueAt(*plot.graph(2), 3), original.bySpecies[1].densityMean);
        QCOMPARE(studio.find<Plot>("histogramPlot").title(), "Neighbour counts (all species)");
    }

    void theListSaysWhatDiffersAndHowFarTheRunsHaveDrifted() {
        Studio studio;
        branch(studio, quicken);
        const std::vector<Agent> original = unwatched(smallTown(), end).agentsById();
        double sum = 0;
        for (const Agent& agent : quickened().agentsById()) {
            sum += glm::distance(agent.position, original[agent.id].position);
        }
        const QString expected = QString("Agents are %1 m from their twins").arg(sum / 320, 0, 'f', 2);
        const auto& drift = studio.find<QLabel>("drift");
        QVERIFY2(eventually([&] { return drift.text().startsWith(expected); }), qPrintable(drift.text()));
        QCOMPARE(differences(studio).size(), 1);
        QVERIFY(differences(studio)[0].startsWith("zombie.max_speed") &&
                differences(studio)[0].endsWith("9"));

        studio.document.edit("Remove", [](Scenario& scenario) { scenario.arena.obstacles.clear(); });
        QVERIFY(eventually([&] { return differences(studio).filter("removed").size() == 1; }));
        goTo(studio, fork / 2);
        QVERIFY(eventually([&] { return drift.text().startsWith("Before the fork"); }));
        QVERIFY(differences(studio)[0].startsWith("Nothing"));
    }

    void driftGoesTheShortWayRoundAndCountsThoseWithoutATwin() {
        Scenario scenario = smallTown();
        scenario.arena.bounds.edges = Edges::Wrap;
        const auto shared = std::make_shared<const Scenario>(scenario);
        const Frame original{
            .scenario = shared,
            .agents = {{.id = 2, .position = {39, 1, 0}}, {.id = 0}, {.id = 1}, {.id = 4'000'000'000}}};
        const Frame changed{.scenario = shared,
                            .agents = {{.id = 0}, {.id = 7}, {.id = 2, .position = {2, 5, 0}}}};
        QCOMPARE(
            describe(driftBetween(original, changed)),
            "Agents are 2.50 m from their twins on average, and 5.00 m at most. Only in the original: 2. "
            "Only in the branch: 1.");
        QCOMPARE(describe(driftBetween(original, original)), "Every agent is where its twin is.");
    }

    void theButtonsChooseOneRunAndTheSecondViewGoes() {
        Studio studio;
        const QSize size = studio.find<Viewport>().size();
        for (const auto& [button, hash] : {std::pair("returnToOriginal", unwatched(smallTown(), end).hash()),
                                           std::pair("keepBranch", quickened().hash())}) {
            QVERIFY(!studio.find<QAction>(button).isEnabled() &&
                    !studio.find<QPushButton>(button).isVisible());
            branch(studio, quicken);
            QVERIFY(eventually([&] { return studio.find<LinkedView>().frame() != nullptr; }));
            QTest::mouseClick(&studio.find<QPushButton>(button), Qt::LeftButton);
            QVERIFY(eventually([&] { return studio.window.findChild<LinkedView*>() == nullptr; }));
            goTo(studio, end);
            QCOMPARE(studio.frame().hash, hash);
            QVERIFY(eventually([&] {
                return studio.find<Viewport>().size() == size &&
                       lineAt(studio.find<Plot>("densityPlot"), "fork") < 0;
            }));
        }
    }

    void aClickOnAPlotSeeksThereAndTheFiguresFollowThePlayhead() {
        Studio studio;
        goTo(studio, end);
        auto& plot = studio.find<Plot>("densityPlot");
        QVERIFY(eventually([&] { return valueAt(*plot.graph(0), 3) > 0; }));
        const auto clickAt = [&](double time) {
            plot.replot();
            const QPointF place(plot.xAxis->coordToPixel(time), plot.axisRect()->center().y());
            for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
                QMouseEvent event(type, place, plot.mapToGlobal(place), Qt::LeftButton, Qt::NoButton,
                                  Qt::NoModifier);
                QCoreApplication::sendEvent(&plot, &event);
            }
        };
        clickAt(1.5);
        const World expected = unwatched(smallTown(), 90);
        QVERIFY(eventually(
            [&] { return studio.frame().hash == expected.hash() && lineAt(plot, "playhead") == 1.5; }));
        QVERIFY(valueAt(*plot.graph(0), 3) > 0);
        QCOMPARE(plot.parent()->findChild<QLabel*>("figure")->text(),
                 "mean " + QString::number(measure(expected).all.densityMean, 'f', 2));
        QCOMPARE(studio.find<Plot>("histogramPlot").plottable(0)->interface1D()->dataMainValue(2),
                 static_cast<double>(measure(expected).neighbourHistogram[2]));

        clickAt(8);
        QCOMPARE(studio.frame().tick, end);
    }
};

THRONG_TEST_SUITE(StudioComparingTest)

} // namespace throng::studio::test

#include "studio_comparing_test.moc"
