#include "widgets/panels/plots_panel.h"

#include "lab/density_unit.h"
#include "widgets/panels/value_inputs.h"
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

class RoundTicker : public QCPAxisTicker {
    double getTickStep(const QCPRange& range) override { return roundNumberAbove(range.size() / 5.5); }
};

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
    axis.setTicker(QSharedPointer<RoundTicker>::create());
}

// Grows at once and shrinks only when most of it is empty, so that the axis stands still.
void fitAxis(QCPAxis& axis, double largest) {
    const double needed = largest > 0 ? largest * 1.05 : 1;
    if (needed > axis.range().upper || needed < axis.range().upper * 0.5) {
        const double step = roundNumberAbove(needed / 10);
        axis.setRangeUpper(std::ceil(needed / step) * step);
    }
}

// Three digits, or all those before the point.
QString figureText(double value) {
    return QString::number(value, 'f', value < 10 ? 2 : value < 100 ? 1 : 0);
}

} // namespace

// A plot under a heading. The figures beside the heading are the latest, or those under the pointer.
class PlotsPanel::Chart : public QWidget {
public:
    // Without a species, it shows all.
    void present(const std::deque<Sample>& samples, std::optional<std::size_t> species) {
        plot(samples, species);
        redraw();
    }

    void labelValues(const QString& label) { plot_->yAxis->setLabel(label); }

protected:
    Chart(const QString& name, const QString& title, const QString& xLabel, const QString& yLabel)
        : plot_(new QCustomPlot), cursor_(new QCPItemStraightLine(plot_)), heading_(new QHBoxLayout) {
        plot_->setObjectName(name);
        plot_->setAccessibleName(title);
        plot_->setLocale(QLocale::c());
        plot_->setBackground(QColor(colours::panel));
        plot_->axisRect()->setBackground(QColor(colours::canvas));
        plot_->axisRect()->setMinimumMargins({0, 7, 14, 0});
        plot_->setMinimumSize(180, 100);
        styleAxis(*plot_->xAxis, xLabel);
        styleAxis(*plot_->yAxis, yLabel);
        cursor_->setPen(QColor(colours::mutedText));
        cursor_->setAntialiased(false);
        connect(plot_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
            pointer_ = plot_->axisRect()->rect().contains(event->pos()) ? std::optional(event->pos().x())
                                                                        : std::nullopt;
            redraw();
        });

        heading_->setContentsMargins(6, 0, 10, 0);
        heading_->setSpacing(8);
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
        label->setObjectName("figure");
        label->setStyleSheet("color: " + QColor(colour).name());
        heading_->addWidget(label);
        return label;
    }

    virtual void plot(const std::deque<Sample>& samples, std::optional<std::size_t> species) = 0;
    // Shows the figures for the point nearest to `x`, or else the usual ones. Returns that point's place.
    virtual std::optional<double> showFigures(std::optional<double> x) = 0;

    QCustomPlot* plot_;

private:
    void leaveEvent(QEvent* /*event*/) override {
        pointer_.reset();
        redraw();
    }

    void redraw() {
        const std::optional<double> marked =
            showFigures(pointer_ ? std::optional(plot_->xAxis->pixelToCoord(*pointer_)) : std::nullopt);
        cursor_->setVisible(marked.has_value());
        cursor_->point1->setCoords(marked.value_or(0), 0);
        cursor_->point2->setCoords(marked.value_or(0), 1);
        plot_->replot(QCustomPlot::rpQueuedReplot);
    }

    QCPItemStraightLine* cursor_;
    QHBoxLayout* heading_;
    std::optional<int> pointer_; // pixels from the plot's left side
};

class PlotsPanel::TimeChart : public Chart {
public:
    struct Line {
        QString name;
        double Metrics::*metric;
        double leastTop = 0; // of the axis
        bool counts = false; // its values are whole numbers
    };

    TimeChart(const QString& name, const QString& title, const QString& unit,
              std::initializer_list<Line> lines)
        : Chart(name, title, PlotsPanel::tr("time (s)"), unit) {
        for (const Line& line : lines) {
            addSeries(line, series_.empty() ? meanColour : maxColour);
        }
        series_[0].graph->setBrush(faded(meanColour, 40));
        series_[0].graph->setAntialiasedFill(false);
    }

private:
    struct Series {
        Line line;
        QCPGraph* graph;
        QLabel* figure;
    };

    void plot(const std::deque<Sample>& samples, std::optional<std::size_t> species) override {
        constexpr double shortestSpan = 10; // seconds
        const double start = samples.front().time;
        plot_->xAxis->setRange(start, std::max(samples.back().time, start + shortestSpan));

        // Samples from before a species came or went number the species otherwise.
        const auto firstAlike = std::find_if(samples.rbegin(), samples.rend(), [&](const Sample& sample) {
                                    return species && sample.measurement.bySpecies.size() !=
                                                          samples.back().measurement.bySpecies.size();
                                }).base();

        double largest = series_[0].line.leastTop;
        for (const Series& series : series_) {
            QVector<QCPGraphData> points;
            points.reserve(static_cast<qsizetype>(samples.size()));
            for (auto sample = firstAlike; sample != samples.end(); ++sample) {
                const Metrics& metrics =
                    species ? sample->measurement.bySpecies[*species] : sample->measurement.all;
                points.append({sample->time, metrics.*series.line.metric});
                largest = std::max(largest, points.back().value);
            }
            series.graph->data()->set(points, true);
        }
        fitAxis(*plot_->yAxis, largest);
        // A line at 0 would be lost in the frame.
        plot_->yAxis->setRangeLower(-plot_->yAxis->range().upper / 50);
    }

    std::optional<double> showFigures(std::optional<double> x) override {
        const QCPGraphDataContainer& points = *series_[0].graph->data();
        if (points.isEmpty()) {
            return std::nullopt;
        }
        const double time = x.value_or(plot_->xAxis->range().upper);
        const auto nearest =
            std::min_element(points.constBegin(), points.constEnd(), [time](const auto& a, const auto& b) {
                return std::abs(a.key - time) < std::abs(b.key - time);
            });
        const auto index = static_cast<int>(nearest - points.constBegin());
        for (const Series& series : series_) {
            const double value = series.graph->dataMainValue(index);
            const QString figure =
                series.line.counts ? groupedDigits(static_cast<std::size_t>(value)) : figureText(value);
            series.figure->setText((series.line.name + " " + figure).trimmed());
        }
        return x ? std::optional(nearest->key) : std::nullopt;
    }

    void addSeries(const Line& line, QRgb colour) {
        QCPGraph* graph = plot_->addGraph();
        graph->setPen(QColor(colour)); // a pen wider than 1 px is some thirty times slower
        series_.push_back({line, graph, addFigure(colour)});
    }

    std::vector<Series> series_;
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

private:
    void plot(const std::deque<Sample>& samples, std::optional<std::size_t> species) override {
        ofAll_ = species.has_value();
        constexpr double mostBars = 100;
        const std::vector<std::size_t>& histogram = samples.back().measurement.neighbourHistogram;
        fitAxis(*plot_->xAxis, static_cast<double>(std::max<std::size_t>(histogram.size(), 7)));
        plot_->xAxis->setRangeLower(-0.5);
        countsPerBar_ = static_cast<int>(std::ceil(plot_->xAxis->range().upper / mostBars));

        QVector<QCPBarsData> bars;
        double tallest = 0;
        for (std::size_t count = 0; count < histogram.size(); ++count) {
            if (count % countsPerBar_ == 0) {
                bars.append({static_cast<double>(count) + (countsPerBar_ - 1) / 2.0, 0});
            }
            bars.back().value += static_cast<double>(histogram[count]);
            tallest = std::max(tallest, bars.back().value);
        }
        bars_->setWidth(countsPerBar_ * 0.8);
        bars_->data()->set(bars, true);
        fitAxis(*plot_->yAxis, std::max(tallest, 3.0));
        alone_ = histogram.empty() ? 0 : histogram.front();
    }

    std::optional<double> showFigures(std::optional<double> x) override {
        const int bar = x ? static_cast<int>((*x + 0.5) / countsPerBar_) : -1;
        if (bar < 0 || bar >= bars_->dataCount()) {
            figure_->setText(ofAll_ ? PlotsPanel::tr("all species")
                                    : PlotsPanel::tr("%1 alone").arg(groupedDigits(alone_)));
            return std::nullopt;
        }
        QString counts = QString::number(bar * countsPerBar_);
        if (countsPerBar_ > 1) {
            counts += "–" + QString::number((bar + 1) * countsPerBar_ - 1);
        }
        const auto agents = static_cast<std::size_t>(bars_->dataMainValue(bar));
        figure_->setText(PlotsPanel::tr("%1 with %2").arg(groupedDigits(agents), counts));
        return bars_->dataMainKey(bar);
    }

    QCPBars* bars_;
    QLabel* figure_;
    int countsPerBar_ = 1;
    std::size_t alone_ = 0;
    bool ofAll_ = false; // while the other plots are of one species
};

PlotsPanel::PlotsPanel(const LiveSimulation& simulation)
    : simulation_(simulation), species_(new ChoiceBox), updates_(150ms, [this] { refresh(); }) {
    auto* choices = new QVBoxLayout;
    choices->setSpacing(2);
    auto* pages = new QStackedLayout;
    const auto addPage = [&](const QString& name, const QString& title,
                             std::initializer_list<Chart*> charts) {
        auto* page = new QWidget;
        auto* row = new QHBoxLayout(page);
        row->setContentsMargins({});
        row->setSpacing(0);
        for (Chart* chart : charts) {
            row->addWidget(chart, 1);
            charts_.push_back(chart);
        }
        auto* tab = new QToolButton;
        tab->setObjectName(name);
        tab->setProperty("role", "tab");
        tab->setText(title);
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
        tab->setChecked(pages->addWidget(page) == 0);
        tab->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        choices->addWidget(tab);
        connect(tab, &QToolButton::clicked, this, [this, pages, page] {
            pages->setCurrentWidget(page);
            refresh();
        });
    };
    density_ = new TimeChart("densityPlot", tr("Density"), tr("per m²"),
                             {{tr("mean"), &Metrics::densityMean}, {tr("max"), &Metrics::densityMax}});
    addPage("crowdingPlots", tr("Crowding"),
            {density_,
             new TimeChart("neighboursPlot", tr("Neighbours"), tr("per agent"),
                           {{tr("mean"), &Metrics::neighboursMean}, {tr("max"), &Metrics::neighboursMax}}),
             new HistogramChart});
    constexpr double fewAgents = 4; // enough that the axis has no fractions of one
    addPage("behaviourPlots", tr("Behaviour"),
            {new TimeChart("atPlayerPlot", tr("At the player"), tr("agents"),
                           {{{}, &Metrics::atPlayer, fewAgents, true}}),
             new TimeChart("stuckPlot", tr("Stuck"), tr("agents"), {{{}, &Metrics::stuck, fewAgents, true}}),
             new TimeChart("polarisationPlot", tr("Polarisation"), tr("0 to 1"),
                           {{{}, &Metrics::polarisation, 1}})});

    species_->setObjectName("plottedSpecies");
    species_->setAccessibleName(tr("Plotted species"));
    species_->setFixedWidth(102);
    species_->addItem(tr("All species"));
    connect(species_, &QComboBox::currentIndexChanged, this, &PlotsPanel::refresh);
    choices->addSpacing(8);
    choices->addWidget(species_);
    choices->addStretch();

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 6, 0, 2);
    layout->setSpacing(4);
    layout->addLayout(choices);
    layout->addLayout(pages, 1);
    setMinimumSize(730, 156);
    connect(&simulation, &LiveSimulation::historyChanged, &updates_, &Throttle::request);
}

QSize PlotsPanel::sizeHint() const {
    return {900, std::clamp(screen()->availableSize().height() / 5, 165, 260)};
}

void PlotsPanel::showEvent(QShowEvent* /*event*/) {
    updates_.request();
}

void PlotsPanel::listSpecies() {
    QStringList names;
    for (const Species& species : simulation_.frame()->scenario->species) {
        names.append(toQString(species.name));
    }
    if (names != speciesNames_) {
        const int chosen = species_->currentIndex();
        const qsizetype kept = chosen > 0 ? names.indexOf(speciesNames_[chosen - 1]) + 1 : 0;
        const QSignalBlocker blocker(species_);
        species_->setMaxCount(1);
        species_->setMaxCount(static_cast<int>(names.size()) + 1);
        species_->addItems(names);
        species_->setCurrentIndex(static_cast<int>(kept));
        speciesNames_ = names;
    }
}

void PlotsPanel::refresh() {
    const std::deque<Sample>& samples = simulation_.history().samples();
    if (!isVisible() || samples.empty() || !simulation_.frame()) {
        return;
    }
    listSpecies();
    const auto choice = static_cast<std::size_t>(species_->currentIndex());
    const bool ofOne = choice > 0 && choice <= samples.back().measurement.bySpecies.size();
    const std::span<const Species> all = simulation_.frame()->scenario->species;
    density_->labelValues(tr("per %1").arg(densityUnit(choice > 0 ? all.subspan(choice - 1, 1) : all)));
    for (Chart* chart : charts_) {
        if (chart->isVisible()) {
            chart->present(samples, ofOne ? std::optional(choice - 1) : std::nullopt);
        }
    }
}

} // namespace throng::studio
