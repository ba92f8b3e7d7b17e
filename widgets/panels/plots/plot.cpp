#include "widgets/panels/plots/plot.h"

#include "widgets/panels/context_menu.h"
#include "widgets/panels/plots/plot_files.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/round_numbers.h"

namespace throng::studio {
namespace {

class RoundTicker : public QCPAxisTicker {
    double getTickStep(const QCPRange& range) override { return roundNumberAbove(range.size() / 5.5); }
};

QFont smallFont() {
    QFont font = QApplication::font();
    font.setPixelSize(11);
    return font;
}

} // namespace

Plot::Plot(const QString& objectName, const QString& title, const QString& xLabel, const QString& yLabel) {
    setObjectName(objectName);
    setTitle(title);
    setLocale(QLocale::c());
    setBackground(QColor(colours::panel));
    axisRect()->setBackground(QColor(colours::canvas));
    axisRect()->setMinimumMargins({0, 7, 14, 0});
    setMinimumSize(180, 100);
    styleAxis(*xAxis, xLabel);
    styleAxis(*yAxis, yLabel);
    legend->setFont(smallFont());
    legend->setTextColor(colours::text);
    legend->setBrush(faded(colours::panel, 220));
    legend->setBorderPen(QColor(colours::line));
}

std::string Plot::csv() const {
    return csvSource_ ? csvSource_() : plotTable(*this);
}

void Plot::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = newContextMenu(*this, "plotMenu");
    addSavingActions(*menu, *this);
    menu->popup(event->globalPos());
}

void styleAxis(QCPAxis& axis, const QString& label) {
    axis.setLabel(label);
    axis.setLabelFont(smallFont());
    axis.setLabelColor(colours::mutedText);
    axis.setLabelPadding(2);
    axis.setTickLabelFont(smallFont());
    axis.setTickLabelColor(colours::mutedText);
    axis.setTickLabelPadding(4);
    axis.setNumberFormat("g");
    axis.setNumberPrecision(8);
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.grid()->setPen(QColor(colours::raised));
    axis.grid()->setZeroLinePen(QColor(colours::line));
    axis.setTicker(QSharedPointer<RoundTicker>::create());
}

void fitAxis(QCPAxis& axis, double largest) {
    const double needed = largest > 0 ? largest * 1.05 : 1;
    if (needed > axis.range().upper || needed < axis.range().upper * 0.5) {
        const double step = roundNumberAbove(needed / 10);
        axis.setRangeUpper(std::ceil(needed / step) * step);
    }
}

} // namespace throng::studio
