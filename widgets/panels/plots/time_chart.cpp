#include "widgets/panels/plots/time_chart.h"

#include "widgets/panels/plots/plot.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace throng::studio {
namespace {

constexpr QRgb firstColour = colours::curves[0];
constexpr QRgb secondColour = colours::curves[1];

// Three digits, or all those before the point.
QString figureText(double value) {
    return QString::number(value, 'f', value < 10 ? 2 : value < 100 ? 1 : 0);
}

QVector<QCPGraphData> pointsOf(const Plotted::Run& run, std::uint64_t tick, double Metrics::*metric) {
    if (run.history == nullptr || run.history->samples().empty()) {
        return {};
    }
    const std::deque<Sample>& samples = run.history->samples();
    const Sample* shown = run.history->at(tick) != nullptr ? run.history->at(tick) : &samples.front();
    const std::size_t speciesCount = shown->measurement.bySpecies.size();
    if (run.species && *run.species >= speciesCount) {
        return {};
    }
    QVector<QCPGraphData> points;
    points.reserve(static_cast<qsizetype>(samples.size()));
    for (const Sample& sample : samples) {
        const Measurement& measurement = sample.measurement;
        // Beyond the coming or going of a species, samples number the species otherwise.
        if (!run.species || measurement.bySpecies.size() == speciesCount) {
            points.append(
                {sample.time, (run.species ? measurement.bySpecies[*run.species] : measurement.all).*metric});
        } else if (sample.tick < shown->tick) {
            points.clear();
        } else {
            break;
        }
    }
    return points;
}

const QCPGraphData* nearestPoint(const QCPGraph& graph, double time) {
    const QCPGraphDataContainer& points = *graph.data();
    return points.isEmpty() ? nullptr
                            : &*std::min_element(points.constBegin(), points.constEnd(),
                                                 [time](const auto& a, const auto& b) {
                                                     return std::abs(a.key - time) < std::abs(b.key - time);
                                                 });
}

} // namespace

TimeChart::TimeChart(const QString& name, const QString& title, const QString& unit,
                     std::initializer_list<Line> lines)
    : Chart(name, title, tr("time (s)"), unit),
      playhead_(addUprightLine("playhead", QColor(colours::text), "overlay")),
      fork_(addUprightLine("fork", QPen(QColor(colours::attention), 1, Qt::DashDotLine), "main")),
      forkLabel_(new QCPItemText(plot_)) {
    for (const Line& line : lines) {
        const QRgb colour = series_.empty() ? firstColour : secondColour;
        series_.push_back({line, addFigure(colour), plot_->addGraph(), nullptr});
        series_.back().ofRun->setPen(QColor(colour));
    }
    for (Series& series : series_) {
        series.ofOriginal = plot_->addGraph();
        series.ofOriginal->setPen(originalsPen(series.ofRun->pen().color().rgb()));
        series.ofOriginal->setLayer("grid"); // beneath the branch, where both are one
    }
    series_[0].ofRun->setBrush(faded(firstColour, 40));
    series_[0].ofRun->setAntialiasedFill(false);

    forkLabel_->setText(tr("fork"));
    forkLabel_->setFont(plot_->xAxis->tickLabelFont());
    forkLabel_->setColor(colours::attention);
    forkLabel_->setPadding({3, 0, 3, 0});
    forkLabel_->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
    forkLabel_->setVisible(false);

    connect(plot_, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (event->button() == Qt::LeftButton && plot_->axisRect()->rect().contains(event->pos())) {
            emit clicked(plot_->xAxis->pixelToCoord(event->position().x()));
        }
    });
}

void TimeChart::plot(const Plotted& plotted) {
    constexpr double shortestSpan = 10; // seconds
    time_ = plotted.time;
    const QString title = heading_->text();
    plot_->setTitle(plotted.speciesName.isEmpty() ? title : tr("%1 (%2)").arg(title, plotted.speciesName));

    QCPRange span(time_, time_);
    double largest = series_[0].line.leastTop;
    const auto fill = [&](QCPGraph& graph, const Plotted::Run& run, double Metrics::*metric) {
        const QVector<QCPGraphData> points = pointsOf(run, plotted.tick, metric);
        for (const QCPGraphData& point : points) {
            span.expand(point.key);
            largest = std::max(largest, point.value);
        }
        graph.data()->set(points, true);
    };
    for (const Series& series : series_) {
        const QString name = series.line.name.isEmpty() ? title.toLower() : series.line.name;
        series.ofRun->setName(plotted.fork ? tr("%1 (branch)").arg(name) : name);
        series.ofOriginal->setName(tr("%1 (original)").arg(name));
        series.ofOriginal->setVisible(plotted.fork.has_value());
        fill(*series.ofRun, plotted.run, series.line.metric);
        fill(*series.ofOriginal, plotted.original, series.line.metric);
    }
    plot_->xAxis->setRange(span.lower, std::max(span.upper, span.lower + shortestSpan));
    fitAxis(*plot_->yAxis, largest);
    // A line at 0 would be lost in the frame.
    plot_->yAxis->setRangeLower(-plot_->yAxis->range().upper / 50);
    // A live run's playhead is where its lines end.
    place(*playhead_, plotted.isLive && !plotted.fork ? std::nullopt : std::optional(time_));
    markFork(plotted.fork);
}

void TimeChart::markFork(std::optional<double> fork) {
    const QCPRange range = plot_->xAxis->range();
    place(*fork_, fork);
    forkLabel_->setVisible(fork && range.contains(*fork));
    forkLabel_->position->setCoords(fork.value_or(0), 0);
    // On the left, where there is one line less, if it has the room.
    const bool fitsLeft = fork > range.lower + range.size() / 5;
    forkLabel_->setPositionAlignment(Qt::AlignTop | (fitsLeft ? Qt::AlignRight : Qt::AlignLeft));
}

std::optional<double> TimeChart::showFigures(std::optional<double> x) {
    constexpr double longestGap = 1; // seconds between two samples
    const double time = x.value_or(time_);
    std::optional<double> marked;
    for (const Series& series : series_) {
        for (const auto& [graph, label] : {std::pair(series.ofOriginal, series.figure.ofOriginal),
                                           std::pair(series.ofRun, series.figure.ofRun)}) {
            const QCPGraphData* point = nearestPoint(*graph, time);
            // Where only one of two runs reaches, the other has no figure.
            if (point == nullptr || (fork_->visible() && std::abs(point->key - time) > longestGap)) {
                label->clear();
                continue;
            }
            const QString figure = series.line.counts ? groupedDigits(static_cast<std::size_t>(point->value))
                                                      : figureText(point->value);
            label->setText((series.line.name + " " + figure).trimmed());
            marked = point->key;
        }
    }
    return x ? marked : std::nullopt;
}

} // namespace throng::studio
