#include "researcher.h"

#include "widgets/panels/experiments/experiments_panel.h"

#include <qcustomplot.h>

namespace throng::studio::test {

Scenario yard() {
    Scenario scenario{
        .name = "Yard", .seed = 7, .species = {{"zombie", Behaviour()}}, .spawns = {{.count = 60}}};
    scenario.arena.bounds.max = {14, 14, 10};
    return scenario;
}

double meanOf(double Metrics::*metric, const Scenario& scenario, std::uint64_t ticks, std::uint64_t warmup) {
    World world = unwatched(scenario, warmup);
    double sum = 0;
    while (world.tick() < ticks) {
        world.step();
        sum += measure(world).all.*metric;
    }
    return sum / static_cast<double>(ticks - warmup);
}

Researcher::Researcher(Scenario scenario) : Studio(std::move(scenario)) {}

void Researcher::trigger(const QString& action) {
    QVERIFY2(find<QAction>(action).isEnabled(), qPrintable(action));
    find<QAction>(action).trigger();
    QCoreApplication::processEvents();
}

ExperimentPage& Researcher::page() const {
    return find<ExperimentsPanel>().front();
}

QString Researcher::text(const QString& label, int index) const {
    const auto& shown = part<QLabel>(label, index);
    return shown.isVisible() ? shown.text() : QString();
}

void Researcher::click(const QString& button, int index) {
    QVERIFY2(part(button, index).isVisible() && part(button, index).isEnabled(), qPrintable(button));
    QTest::mouseClick(&part(button, index), Qt::LeftButton);
    QCoreApplication::processEvents();
}

void Researcher::type(const QString& field, const QString& value, int index) {
    QVERIFY2(part(field, index).isVisible(), qPrintable(field));
    typeInto(part(field, index), value);
}

void Researcher::choose(const QString& box, const QVariant& data, int index) {
    auto& choices = part<QComboBox>(box, index);
    const int place =
        choices.findData(data) >= 0 ? choices.findData(data) : choices.findText(data.toString());
    QVERIFY2(choices.isVisible() && place >= 0, qPrintable(box));
    choices.setCurrentIndex(place);
    emit choices.activated(place);
    QCoreApplication::processEvents();
}

void Researcher::setLength(int seeds, int ticks, int warmup) {
    type("seeds", QString::number(seeds));
    type("ticks", QString::number(ticks));
    type("warmup", QString::number(warmup));
}

void Researcher::setRange(int row, const QString& path, double from, double to, int steps) {
    if (row == page().findChildren<QWidget*>("factor").size()) {
        click("addFactor");
    }
    choose("parameter", path, row);
    type("from", QString::number(from), row);
    type("to", QString::number(to), row);
    if (steps > 0) {
        type("steps", QString::number(steps), row);
    }
}

bool Researcher::finish() {
    const bool ended = eventually([this] { return !page().isRunning(); });
    QCoreApplication::processEvents();
    return ended;
}

bool Researcher::run() {
    click("run");
    return finish() && text("failure").isEmpty();
}

QCustomPlot& Researcher::plot(const QString& name) const {
    return part<QCustomPlot>(name);
}

QList<QPointF> Researcher::curve(const QString& plotName, const QString& curveName) const {
    QList<QPointF> points;
    for (int index = 0; index < plot(plotName).graphCount(); ++index) {
        if (const QCPGraph* graph = plot(plotName).graph(index); graph->name() == curveName) {
            for (const QCPGraphData& point : *graph->data()) {
                points << QPointF(point.key, point.value);
            }
        }
    }
    return points;
}

void Researcher::clickPlot(const QString& name, QPointF place) {
    QCustomPlot& shown = plot(name);
    QVERIFY(shown.isVisible());
    shown.replot();
    QTest::mouseClick(
        &shown, Qt::LeftButton, {},
        QPointF(shown.xAxis->coordToPixel(place.x()), shown.yAxis->coordToPixel(place.y())).toPoint());
}

std::uint64_t Researcher::hashAt(int tick) {
    simulation.setPlaying(false);
    simulation.restart();
    return step(tick).hash.value();
}

QStringList Researcher::clippedParts() const {
    QCoreApplication::processEvents();
    QStringList clipped;
    for (const QWidget* part : page().findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(part);
        if (!part->isVisible() || (label == nullptr && !part->inherits("QAbstractButton") &&
                                   !part->inherits("QAbstractSpinBox") && !part->inherits("QCustomPlot"))) {
            continue;
        }
        const bool isCut =
            label != nullptr && (label->wordWrap() ? label->heightForWidth(label->width()) > label->height()
                                                   : label->sizeHint().width() > label->width());
        if (isCut || part->visibleRegion() != QRegion(part->rect()) ||
            !window.screen()->geometry().contains(QRect(part->mapToGlobal(QPoint()), part->size()))) {
            clipped << part->objectName() + " " + part->property("text").toString();
        }
    }
    return clipped;
}

} // namespace throng::studio::test
