#include "widgets/panels/plots/chart.h"

#include "widgets/panels/plots/plot.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {

Chart::Chart(const QString& name, const QString& title, const QString& xLabel, const QString& yLabel)
    : plot_(new Plot(name, title, xLabel, yLabel)), heading_(plainLabel(title, "heading")),
      cursor_(addUprightLine("pointer", QColor(colours::mutedText), "overlay")), runsRow_(new QHBoxLayout),
      originalsRow_(new QWidget) {
    connect(plot_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        pointer_ =
            plot_->axisRect()->rect().contains(event->pos()) ? std::optional(event->pos().x()) : std::nullopt;
        redraw();
    });

    const auto start = [](QHBoxLayout* row, QLabel* label) {
        row->setContentsMargins(6, 0, 10, 0);
        row->setSpacing(8);
        row->addWidget(label, 1);
    };
    start(runsRow_, heading_);
    start(new QHBoxLayout(originalsRow_), plainLabel(tr("- - -  original"), "muted"));
    originalsRow_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(runsRow_);
    layout->addWidget(originalsRow_);
    layout->addWidget(plot_, 1);
    // The charts share the width equally, whatever their figures read.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void Chart::present(const Plotted& plotted) {
    originalsRow_->setVisible(plotted.fork.has_value());
    plot(plotted);
    redraw();
}

void Chart::labelValues(const QString& label) {
    plot_->yAxis->setLabel(label);
}

Chart::Figure Chart::addFigure(QRgb colour) {
    const auto add = [colour](QLayout* row, const char* name) {
        QLabel* label = plainLabel();
        label->setObjectName(name);
        label->setStyleSheet("color: " + QColor(colour).name());
        row->addWidget(label);
        return label;
    };
    return {add(runsRow_, "figure"), add(originalsRow_->layout(), "originalsFigure")};
}

QCPItemStraightLine* Chart::addUprightLine(const QString& name, const QPen& pen, const QString& layer) {
    auto* line = new QCPItemStraightLine(plot_);
    line->setObjectName(name);
    line->setPen(pen);
    line->setAntialiased(false);
    line->setLayer(layer);
    line->setVisible(false);
    return line;
}

void Chart::place(QCPItemStraightLine& line, std::optional<double> x) {
    line.setVisible(x.has_value());
    line.point1->setCoords(x.value_or(0), 0);
    line.point2->setCoords(x.value_or(0), 1);
}

QPen Chart::originalsPen(QRgb colour) {
    QPen pen(QColor(colour).lighter(135));
    pen.setDashPattern({3, 3});
    pen.setCapStyle(Qt::FlatCap);
    return pen;
}

void Chart::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    redraw();
}

void Chart::redraw() {
    place(*cursor_,
          showFigures(pointer_ ? std::optional(plot_->xAxis->pixelToCoord(*pointer_)) : std::nullopt));
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace throng::studio
