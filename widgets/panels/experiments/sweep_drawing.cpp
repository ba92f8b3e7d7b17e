#include "widgets/panels/experiments/sweep_drawing.h"

#include "studies/goals.h"
#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/experiments/run_plot.h"
#include "widgets/theme/colours.h"

#include <algorithm>

namespace throng::studio {
namespace {

constexpr std::size_t mostSingleRuns = 2'000; // more would be a smear, and slow
constexpr std::size_t mostTickLabels = 12;
constexpr int shades = 48;

// The points that the aspect shows, from left to right.
class Slice {
public:
    Slice(const SweepSnapshot& sweep, const SweepAspect& aspect)
        : study(sweep.study()), metric(metricIndex(study, aspect.metric)), results_(sweep.results) {
        for (const PointSummary& point : sweep.points) {
            bool shown = true;
            for (std::size_t factor = 0; factor < aspect.held.size() && study.hypercube == 0; ++factor) {
                shown = shown && (factor == aspect.across || factor == aspect.up ||
                                  point.values[factor] == aspect.held[factor]);
            }
            if (shown) {
                points.push_back(&point);
            }
        }
        std::ranges::stable_sort(points, {},
                                 [&](const PointSummary* point) { return point->values[aspect.across]; });
    }

    std::span<const RunResult> runsOf(const PointSummary& point) const {
        const auto from = [this](std::size_t run) {
            return std::ranges::lower_bound(results_.runs, run, {}, &RunResult::run);
        };
        return {from(point.firstRun), from(point.firstRun + study.seeds)};
    }

    bool hasFailure(const PointSummary& point) const { return runsOf(point).size() > point.runs; }

    std::vector<double> levels(std::size_t factor) const {
        std::vector<double> values;
        values.reserve(points.size());
        for (const PointSummary* point : points) {
            values.push_back(point->values[factor]);
        }
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        return values;
    }

    Variable variable(std::size_t factor) const {
        return variableAt(study.scenario, study.vary[factor].path);
    }

    const Study& study;
    const std::size_t metric;
    std::vector<const PointSummary*> points;

private:
    const SweepResults& results_;
};

// Never so narrow that the rounding of a constant would look like a trend.
QCPRange rangeOf(const std::vector<double>& values, std::string_view metric) {
    if (values.empty()) {
        return {0, 1};
    }
    const auto [least, most] = std::ranges::minmax(values);
    const double room = std::max(smallestDifference(metric) - (most - least), 0.0) / 2;
    return {least - room, most + room};
}

void setUpValueAxis(QCPAxis& axis, const Slice& slice, std::size_t factor) {
    const Variable variable = slice.variable(factor);
    const std::optional<Interval>& interval = slice.study.vary[factor].interval;
    const std::vector<double> levels = slice.levels(factor);
    const ParameterType type = variable.parameter->type();
    axis.setLabel(variableAxis(variable));
    if (type == ParameterType::Switch || type == ParameterType::Choice) {
        QMap<double, QString> labels;
        for (const double level : levels) {
            labels[level] = bareValueCaption(*variable.parameter, level);
        }
        labelTicks(axis, labels);
    } else if (interval && interval->logarithmic) {
        axis.setScaleType(QCPAxis::stLogarithmic);
        if (levels.back() >= 50 * levels.front()) {
            axis.setTicker(QSharedPointer<QCPAxisTickerLog>::create());
        }
    }
    spanAxis(axis, levels.front(), levels.back());
}

// Cells are of one size, however the levels are spaced.
void setUpCellAxis(QCPAxis& axis, const Variable& variable, const std::vector<double>& levels) {
    QMap<double, QString> labels;
    const std::size_t stride = (levels.size() + mostTickLabels - 1) / mostTickLabels;
    for (std::size_t level = 0; level < levels.size(); level += stride) {
        labels[static_cast<double>(level)] = bareValueCaption(*variable.parameter, levels[level]);
    }
    labelTicks(axis, labels);
    axis.setLabel(variableAxis(variable));
    axis.setRange(-0.5, static_cast<double>(levels.size()) - 0.5);
}

void markFailure(RunPlot& plot, QCPGraph*& crosses, QPointF place) {
    if (crosses == nullptr) {
        crosses =
            addDots(plot, Plot::tr("A run failed"),
                    {QCPScatterStyle::ssCross, QPen(QColor(colours::categories[5]), 2), Qt::NoBrush, 9});
    }
    crosses->addData(place.x(), place.y());
}

void addErrorBars(RunPlot& plot, QCPGraph& means, const std::vector<CurvePoint>& curve) {
    auto* bars = new QCPErrorBars(plot.xAxis, plot.yAxis);
    bars->setName(Plot::tr("95% interval"));
    bars->setPen(faded(colours::accent, 150));
    bars->setWhiskerWidth(5);
    bars->setDataPlottable(&means);
    for (const CurvePoint& point : curve) {
        bars->addData(point.mean - point.low, point.high - point.mean);
    }
}

void addHeatMap(RunPlot& plot, QCPColorScale& scale, QSize cells, const std::vector<RunPlot::Spot>& spots,
                const std::vector<double>& means) {
    auto* map = new QCPColorMap(plot.xAxis, plot.yAxis);
    map->setInterpolate(false);
    map->data()->setSize(cells.width(), cells.height());
    map->data()->setRange({0, cells.width() - 1.0}, {0, cells.height() - 1.0});
    for (int column = 0; column < cells.width(); ++column) {
        for (int row = 0; row < cells.height(); ++row) {
            map->data()->setCell(column, row, qQNaN());
        }
    }
    for (std::size_t index = 0; index < spots.size(); ++index) {
        const QPoint cell = spots[index].place.toPoint();
        map->data()->setCell(cell.x(), cell.y(), means[index]);
    }
    map->setColorScale(&scale);
}

// A graph has one colour, so there is one for each shade.
void addColouredDots(RunPlot& plot, QCPRange range, const std::vector<RunPlot::Spot>& spots,
                     const std::vector<double>& means) {
    std::array<QCPGraph*, shades> graphs{};
    for (std::size_t index = 0; index < spots.size(); ++index) {
        const long shade = std::lround((means[index] - range.lower) / range.size() * (shades - 1));
        QCPGraph*& graph = graphs.at(shade);
        if (graph == nullptr) {
            const QColor colour(colours::along(colours::sweepRamp, static_cast<float>(shade) / (shades - 1)));
            graph = addDots(plot, {},
                            {QCPScatterStyle::ssCircle, colour, colour, spots.size() > 300 ? 6.0 : 11.0});
        }
        graph->addData(spots[index].place.x(), spots[index].place.y());
    }
}

} // namespace

void drawCurve(RunPlot& plot, const SweepSnapshot& sweep, const SweepAspect& aspect) {
    const Slice slice(sweep, aspect);
    const Study& study = sweep.study();
    plot.wipe();
    setUpValueAxis(*plot.xAxis, slice, aspect.across);
    plot.yAxis->setLabel(metricAxis(study.scenario, aspect.metric));

    const bool isLine = study.hypercube == 0 || study.vary.size() == 1;
    const bool showsRuns = isLine && study.seeds > 1 && slice.points.size() * study.seeds <= mostSingleRuns;
    std::vector<CurvePoint> curve;
    std::vector<RunPlot::Spot> spots;
    std::vector<double> heights;
    for (const PointSummary* point : slice.points) {
        if (point->runs > 0) {
            const Estimate& estimate = point->metrics[slice.metric];
            curve.push_back({point->values[aspect.across], estimate.mean, estimate.low, estimate.high});
            spots.push_back({{curve.back().x, estimate.mean}, point->firstRun, study.seeds});
            // The interval of a point's first two or three runs is vast, and must not shake the axis.
            const bool isSettled = slice.runsOf(*point).size() == study.seeds;
            heights.insert(heights.end(), {isSettled ? estimate.low : estimate.mean,
                                           isSettled ? estimate.high : estimate.mean});
        }
    }
    if (isLine) {
        addBand(plot, Plot::tr("95% interval"), faded(colours::accent, 50), curve);
    }
    if (showsRuns) {
        QCPGraph* singles =
            addDots(plot, Plot::tr("Single runs"), {QCPScatterStyle::ssDisc, faded(colours::text, 130), 3});
        for (const PointSummary* point : slice.points) {
            for (const RunResult& run : slice.runsOf(*point)) {
                if (!run.failed()) {
                    singles->addData(point->values[aspect.across],
                                     heights.emplace_back(run.means[slice.metric]));
                    spots.push_back({{point->values[aspect.across], heights.back()}, run.run});
                }
            }
        }
    }
    QCPGraph* means = addCurve(plot, Plot::tr("Mean"), colours::accent);
    for (const CurvePoint& point : curve) {
        means->addData(point.x, point.mean);
    }
    if (!isLine) {
        means->setLineStyle(QCPGraph::lsNone);
        addErrorBars(plot, *means, curve);
    }
    const QCPRange range = rangeOf(heights, aspect.metric);
    spanAxis(*plot.yAxis, range.lower, range.upper);

    QCPGraph* crosses = nullptr;
    for (const PointSummary* point : slice.points) {
        if (slice.hasFailure(*point)) {
            markFailure(plot, crosses, {point->values[aspect.across], range.lower});
        }
    }
    plot.setSpots(std::move(spots));
}

void drawMap(RunPlot& plot, QCPColorScale& scale, const SweepSnapshot& sweep, const SweepAspect& aspect) {
    const Slice slice(sweep, aspect);
    const bool isGrid = sweep.study().hypercube == 0;
    const std::vector<double> columns = slice.levels(aspect.across);
    const std::vector<double> rows = slice.levels(*aspect.up);
    const auto placeOf = [&](const PointSummary& point) {
        const QPointF values(point.values[aspect.across], point.values[*aspect.up]);
        return isGrid ? QPointF(std::ranges::lower_bound(columns, values.x()) - columns.begin(),
                                std::ranges::lower_bound(rows, values.y()) - rows.begin())
                      : values;
    };
    std::vector<RunPlot::Spot> spots;
    std::vector<double> means;
    for (const PointSummary* point : slice.points) {
        if (point->runs > 0) {
            spots.push_back({placeOf(*point), point->firstRun, sweep.study().seeds});
            means.push_back(point->metrics[slice.metric].mean);
        }
    }
    const QCPRange range = rangeOf(means, aspect.metric);

    plot.wipe();
    if (isGrid) {
        setUpCellAxis(*plot.xAxis, slice.variable(aspect.across), columns);
        setUpCellAxis(*plot.yAxis, slice.variable(*aspect.up), rows);
        addHeatMap(plot, scale, QSize(static_cast<int>(columns.size()), static_cast<int>(rows.size())), spots,
                   means);
    } else {
        setUpValueAxis(*plot.xAxis, slice, aspect.across);
        setUpValueAxis(*plot.yAxis, slice, *aspect.up);
        addColouredDots(plot, range, spots, means);
    }
    scale.setDataRange(range);
    scale.setLabel(metricAxis(sweep.study().scenario, aspect.metric));

    QCPGraph* crosses = nullptr;
    for (const PointSummary* point : slice.points) {
        if (slice.hasFailure(*point)) {
            markFailure(plot, crosses, placeOf(*point));
        }
    }
    plot.setSpots(std::move(spots), isGrid);
}

QCPColorScale* addColourScale(RunPlot& plot) {
    auto* scale = new QCPColorScale(&plot);
    plot.plotLayout()->addElement(0, 1, scale);
    plot.plotLayout()->setColumnSpacing(0);
    QCPColorGradient gradient;
    gradient.clearColorStops();
    for (std::size_t stop = 0; stop < colours::sweepRamp.size(); ++stop) {
        gradient.setColorStopAt(static_cast<double>(stop) / (colours::sweepRamp.size() - 1),
                                colours::sweepRamp[stop]);
    }
    gradient.setNanHandling(QCPColorGradient::nhTransparent);
    scale->setGradient(gradient);
    scale->setBarWidth(12);
    for (QCPAxis* axis : scale->axis()->axisRect()->axes()) {
        styleAxis(*axis, {});
    }
    auto* margins = new QCPMarginGroup(&plot);
    plot.axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    scale->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    return scale;
}

} // namespace throng::studio
