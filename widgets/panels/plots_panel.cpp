#include "widgets/panels/plots_panel.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/round_numbers.h"

#include <qcustomplot.h>

#include <algorithm>

namespace throng::studio {
namespace {

using namespace std::chrono_literals;

constexpr QRgb meanColour = colours::accent;
constexpr QRgb maxColour = colours::categories[4];

QColor faded(QRgb colour, int alpha) {
    return {qRed(colour), qGreen(colour), qBlue(colour), alpha};
}

void styleAxis(QCPAxis& axis, const QString& label) {
    QFont font = QApplication::font();
    font.setPixelSize(11);
    axis.setLabel(label);
    axis.setLabelFont(font);
    axis.setLabelColor(colours::mutedText);
    axis.setLabelPadding(2);
    axis.setTickLabelFont(font);
    axis.setTickLabelColor(colours::mutedText);
    axis.setTickLabelPadding(4);
    axis.setNumberFormat("g");
    axis.setNumberPrecision(8);
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.grid()->setPen(QColor(colours::raised));
    axis.grid()->setZeroLinePen(QColor(colours::line));
    axis.ticker()->setTickCount(4);
}

// Grows at once and shrinks only when most of it is empty, so that the axis stands still.
void fitAxis(QCPAxis& axis, double largest, double leastTop) {
    const double needed = std::max(largest * 1.05, leastTop);
    if (needed > axis.range().upper || needed < axis.range().upper * 0.5) {
        const double step = roundNumberAbove(needed / 5);
        axis.setRangeUpper(std::ceil(needed / step) * step);
    }
}

} // namespace

// A plot under a heading, with room beside the heading for its latest figures.
class PlotsPanel::Chart : public QWidget {
public:
    virtual void present(const std::deque<Sample>& samples) = 0;

protected:
    Chart(const QString& name, const QString& title, const QString& xLabel, const QString& yLabel)
        : plot_(new QCustomPlot), heading_(new QHBoxLayout) {
        plot_->setObjectName(name);
        plot_->setAccessibleName(title);
        plot_->setLocale(QLocale::c());
        plot_->setBackground(QColor(colours::panel));
        plot_->axisRect()->setBackground(QColor(colours::canvas));
        plot_->axisRect()->setMinimumMargins({0, 7, 14, 0});
        plot_->setMinimumSize(180, 100);
        styleAxis(*plot_->xAxis, xLabel);
        styleAxis(*plot_->yAxis, yLabel);

        heading_->setContentsMargins(6, 0, 14, 0);
        heading_->setSpacing(12);
        heading_->addWidget(plainLabel(title, "heading"), 1);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(heading_);
        layout->addWidget(plot_, 1);
        // The charts share the width equally, whatever their figures read.
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    QLabel* addFigure(QRgb colour) {
        QLabel* label = plainLabel();
        label->setStyleSheet("color: " + QColor(colour).name());
        heading_->addWidget(label);
        return label;
    }

    QCustomPlot* plot_;

private:
    QHBoxLayout* heading_;
};

class PlotsPanel::TimeChart : public Chart {
public:
    TimeChart(const QString& name, const QString& title, const QString& unit, double Metrics::*mean,
              double Metrics::*max)
        : Chart(name, title, PlotsPanel::tr("time (s)"), unit), series_{addSeries(PlotsPanel::tr("mean"),
                                                                                  mean, meanColour),
                                                                        addSeries(PlotsPanel::tr("max"), max,
                                                                                  maxColour)} {
        series_[0].graph->setBrush(faded(meanColour, 40));
        series_[0].graph->setAntialiasedFill(false);
    }

    void present(const std::deque<Sample>& samples) override {
        constexpr double shortestSpan = 10; // seconds
        const double start = samples.front().time;
        plot_->xAxis->setRange(start, std::max(samples.back().time, start + shortestSpan));

        double largest = 0;
        for (const Series& series : series_) {
            QVector<QCPGraphData> points;
            points.reserve(static_cast<qsizetype>(samples.size()));
            for (const Sample& sample : samples) {
                points.append({sample.time, sample.measurement.all.*series.metric});
                largest = std::max(largest, points.back().value);
            }
            series.figure->setText(series.graph->name() + " " + figureText(points.back().value));
            series.graph->data()->set(points, true);
        }
        fitAxis(*plot_->yAxis, largest, 0.01);
        plot_->replot(QCustomPlot::rpQueuedRefresh);
    }

private:
    struct Series {
        double Metrics::*metric;
        QCPGraph* graph;
        QLabel* figure;
    };

    static QString figureText(double value) {
        return QString::number(value, 'f', value < 10 ? 2 : value < 100);
    }

    Series addSeries(const QString& name, double Metrics::*metric, QRgb colour) {
        QCPGraph* graph = plot_->addGraph();
        graph->setName(name);
        graph->setPen(QColor(colour)); // a pen wider than 1 px is some thirty times slower
        return {metric, graph, addFigure(colour)};
    }

    std::array<Series, 2> series_;
};

class PlotsPanel::HistogramChart : public Chart {
public:
    HistogramChart()
        : Chart("histogramPlot", PlotsPanel::tr("Neighbour counts"), PlotsPanel::tr("neighbours"),
                PlotsPanel::tr("agents")),
          bars_(new QCPBars(plot_->xAxis, plot_->yAxis)), figure_(addFigure(colours::mutedText)) {
        bars_->setPen(Qt::NoPen);
        bars_->setBrush(faded(meanColour, 220));
        plot_->xAxis->grid()->setVisible(false);
    }

    void present(const std::deque<Sample>& samples) override {
        constexpr double mostBars = 100;
        const std::vector<std::size_t>& histogram = samples.back().measurement.neighbourHistogram;
        fitAxis(*plot_->xAxis, static_cast<double>(histogram.size()), 8);
        const double countsPerBar = std::ceil(plot_->xAxis->range().upper / mostBars);
        plot_->xAxis->setRangeLower(-0.5);

        QVector<QCPBarsData> bars;
        double tallest = 0;
        for (std::size_t count = 0; count < histogram.size(); ++count) {
            if (count % static_cast<std::size_t>(countsPerBar) == 0) {
                bars.append({static_cast<double>(count) + (countsPerBar - 1) / 2, 0});
            }
            bars.back().value += static_cast<double>(histogram[count]);
            tallest = std::max(tallest, bars.back().value);
        }
        bars_->setWidth(countsPerBar * 0.8);
        bars_->data()->set(bars, true);
        fitAxis(*plot_->yAxis, tallest, 4);
        figure_->setText(
            PlotsPanel::tr("%1 alone").arg(groupedDigits(histogram.empty() ? 0 : histogram.front())));
        plot_->replot(QCustomPlot::rpQueuedRefresh);
    }

private:
    QCPBars* bars_;
    QLabel* figure_;
};

PlotsPanel::PlotsPanel(const LiveSimulation& simulation)
    : simulation_(simulation), charts_{new TimeChart("densityPlot", tr("Density"), tr("agents per m²"),
                                                     &Metrics::densityMean, &Metrics::densityMax),
                                       new TimeChart("neighboursPlot", tr("Neighbours"), tr("per agent"),
                                                     &Metrics::neighboursMean, &Metrics::neighboursMax),
                                       new HistogramChart},
      updates_(150ms, [this] { refresh(); }) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 8, 2, 2);
    for (Chart* chart : charts_) {
        layout->addWidget(chart, 1);
    }
    setMinimumWidth(660);
    connect(&simulation, &LiveSimulation::historyChanged, &updates_, &Throttle::request);
}

QSize PlotsPanel::sizeHint() const {
    return {900, 170};
}

void PlotsPanel::showEvent(QShowEvent* /*event*/) {
    updates_.request();
}

void PlotsPanel::refresh() {
    const std::deque<Sample>& samples = simulation_.history().samples();
    if (isVisible() && !samples.empty()) {
        for (Chart* chart : charts_) {
            chart->present(samples);
        }
    }
}

} // namespace throng::studio
