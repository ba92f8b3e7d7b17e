#include "widgets/panels/experiments/run_plot.h"

#include "widgets/panels/menu_command.h"
#include "widgets/panels/plots/plot_files.h"
#include "widgets/theme/colours.h"

namespace throng::studio {
namespace {

constexpr double reach = 14;      // pixels from a spot within which it is picked
constexpr double meansFavour = 4; // pixels by which a mean beats the single runs around it

QCPItemTracer* newRing(QCustomPlot& plot, QRgb colour, double size) {
    auto* ring = new QCPItemTracer(&plot);
    ring->setLayer("overlay");
    ring->setStyle(QCPItemTracer::tsCircle);
    ring->setSize(size);
    ring->setPen(QPen(QColor(colour), 2));
    ring->setVisible(false);
    return ring;
}

void ring(QCPItemTracer& tracer, const RunPlot::Spot* spot) {
    tracer.setVisible(spot != nullptr);
    if (spot != nullptr) {
        tracer.position->setCoords(spot->place);
    }
    tracer.parentPlot()->replot(QCustomPlot::rpQueuedReplot);
}

bool holds(const RunPlot::Spot& spot, std::optional<std::size_t> run) {
    return run && *run >= spot.firstRun && *run - spot.firstRun < spot.runs;
}

} // namespace

RunPlot::RunPlot(const QString& objectName, const QString& title)
    : Plot(objectName, title, {}, {}), pointerRing_(newRing(*this, colours::text, 13)),
      runRing_(newRing(*this, colours::attention, 17)) {
    runRing_->setBrush(faded(colours::canvas, 110));
    setFocusPolicy(Qt::TabFocus);
}

void RunPlot::wipe() {
    clearPlottables();
    for (QCPAxis* axis : {xAxis, yAxis}) {
        axis->setScaleType(QCPAxis::stLinear);
        styleAxis(*axis, {});
    }
    spots_.clear();
}

void RunPlot::setSpots(std::vector<Spot> spots, bool areCells) {
    spots_ = std::move(spots);
    areCells_ = areCells;
    markRun(marked_);
}

void RunPlot::markRun(std::optional<std::size_t> run) {
    marked_ = run;
    const Spot* narrowest = nullptr;
    for (const Spot& spot : spots_) {
        if (holds(spot, run) && (narrowest == nullptr || spot.runs < narrowest->runs)) {
            narrowest = &spot;
        }
    }
    ring(*runRing_, narrowest);
}

const RunPlot::Spot* RunPlot::spotAt(QPointF pixel) const {
    if (!axisRect()->rect().contains(pixel.toPoint())) {
        return nullptr;
    }
    if (areCells_) {
        const QPointF cell(std::round(xAxis->pixelToCoord(pixel.x())),
                           std::round(yAxis->pixelToCoord(pixel.y())));
        const auto found = std::ranges::find(spots_, cell, &Spot::place);
        return found != spots_.end() ? &*found : nullptr;
    }
    const Spot* nearest = nullptr;
    double least = reach;
    for (const Spot& spot : spots_) {
        const QPointF shown(xAxis->coordToPixel(spot.place.x()), yAxis->coordToPixel(spot.place.y()));
        if (const double distance = QLineF(shown, pixel).length() - (spot.runs > 1 ? meansFavour : 0);
            distance < least) {
            least = distance;
            nearest = &spot;
        }
    }
    return nearest;
}

void RunPlot::point(const Spot* spot) {
    setCursor(spot != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    ring(*pointerRing_, spot);
    emit pointed(spot != nullptr ? spot->firstRun : 0, spot != nullptr ? spot->runs : 0);
}

void RunPlot::mouseMoveEvent(QMouseEvent* event) {
    point(spotAt(event->position()));
}

void RunPlot::leaveEvent(QEvent* /*event*/) {
    point(nullptr);
}

void RunPlot::mousePressEvent(QMouseEvent* event) {
    if (const Spot* spot = spotAt(event->position()); spot != nullptr && event->button() == Qt::LeftButton) {
        pick(*spot);
    }
}

void RunPlot::pick(const Spot& spot) {
    emit picked(spot.firstRun + (holds(spot, marked_) ? (*marked_ - spot.firstRun + 1) % spot.runs : 0));
}

// The arrows go through the spots, and Enter stands for a click.
void RunPlot::keyPressEvent(QKeyEvent* event) {
    const bool isArrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down;
    if (spots_.empty() || !(isArrow || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        event->ignore();
        return;
    }
    const std::size_t step = !isArrow || !keyed_                                          ? 0
                             : event->key() == Qt::Key_Left || event->key() == Qt::Key_Up ? spots_.size() - 1
                                                                                          : 1;
    keyed_ = (keyed_.value_or(0) + step) % spots_.size();
    const Spot spot = spots_[*keyed_];
    isArrow ? point(&spot) : pick(spot);
}

// Its first press has opened the run.
void RunPlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {}

QCPGraph* addDots(Plot& plot, const QString& name, const QCPScatterStyle& style) {
    QCPGraph* graph = plot.addGraph();
    graph->setName(name);
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setScatterStyle(style);
    return graph;
}

QCPGraph* addCurve(Plot& plot, const QString& name, QRgb colour) {
    QCPGraph* graph = addDots(plot, name, {QCPScatterStyle::ssCircle, QColor(colour), QColor(colour), 6});
    graph->setLineStyle(QCPGraph::lsLine);
    graph->setPen(QColor(colour));
    return graph;
}

void addBand(Plot& plot, const QString& name, const QColor& colour, const std::vector<CurvePoint>& points) {
    QCPGraph* low = plot.addGraph();
    QCPGraph* high = plot.addGraph();
    for (const CurvePoint& point : points) {
        low->addData(point.x, point.low);
        high->addData(point.x, point.high);
    }
    low->setName(name + Plot::tr(", lower end"));
    low->removeFromLegend();
    low->setPen(Qt::NoPen);
    high->setName(name);
    high->setPen(Qt::NoPen);
    high->setBrush(colour);
    high->setChannelFillGraph(low);
}

void labelTicks(QCPAxis& axis, const QMap<double, QString>& labels) {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    ticker->setTicks(labels);
    axis.setTicker(ticker);
}

void spanAxis(QCPAxis& axis, double least, double most) {
    constexpr double share = 0.04;
    if (axis.scaleType() == QCPAxis::stLogarithmic) {
        const double room = most > least ? std::pow(most / least, share) : 2;
        axis.setRange(least / room, most * room);
    } else {
        const double room = most > least ? (most - least) * share : std::max(std::abs(most) * share, 0.5);
        axis.setRange(least - room, most + room);
    }
}

QToolButton* newSaveButton(const std::function<Plot&()>& plot) {
    auto* menu = new QMenu;
    QToolButton* button = newDropDown("savePlot", Plot::tr("Save Plot"), *menu);
    menu->setParent(button, menu->windowFlags());
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, plot] {
        menu->clear();
        addSavingActions(*menu, plot());
    });
    return button;
}

} // namespace throng::studio
