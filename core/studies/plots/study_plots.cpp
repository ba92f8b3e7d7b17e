#include "studies/plots/study_plots.h"

#include "geometry/import/words.h"
#include "lab/density_unit.h"
#include "lab/metrics.h"
#include "studies/plots/svg_charts.h"
#include "studies/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace throng {
namespace {

std::string labelOf(const std::string& name, std::string_view unit) {
    return unit.empty() ? name : fmt::format("{} ({})", name, unit);
}

std::string metricLabel(const Study& study, const std::string& metric) {
    const bool isDensity = metricKey(metric).starts_with("density");
    return labelOf(metric, isDensity ? std::string("1/") + densityUnit(study.scenario.species)
                                     : std::string(metricUnit(metric)));
}

std::string titleOf(const Study& study, const std::string& otherwise) {
    return !study.name.empty() ? study.name : !study.scenario.name.empty() ? study.scenario.name : otherwise;
}

// One factor along an axis: by its values, or with each of its distinct values named in turn.
class FactorAxis {
public:
    FactorAxis(const Study& study, const std::vector<PointSummary>& summaries, std::size_t factor)
        : factor_(study.vary[factor]), parameter_(*variableAt(study.scenario, factor_.path).parameter),
          index_(factor) {
        for (const PointSummary& summary : summaries) {
            places_[summary.values[factor]] = 0;
        }
        std::size_t next = 0;
        for (auto& [value, place] : places_) {
            place = next++;
        }
    }

    std::size_t size() const { return places_.size(); }
    bool isNumeric() const {
        return parameter_.type() == ParameterType::Number || parameter_.type() == ParameterType::Count;
    }
    std::size_t placeOf(const PointSummary& summary) const { return places_.at(summary.values[index_]); }
    double positionOf(const PointSummary& summary) const {
        return isNumeric() ? summary.values[index_] : static_cast<double>(placeOf(summary));
    }

    svg::Axis axis(bool isNamed) const {
        svg::Axis axis{.label = labelOf(factor_.path, parameter_.unit),
                       .logarithmic = !isNamed && factor_.interval && factor_.interval->logarithmic};
        for (auto place = places_.begin(); isNamed && place != places_.end(); ++place) {
            axis.names.push_back(parameter_.type() == ParameterType::Number
                                     ? fmt::format("{:.5g}", place->first)
                                     : valueText(parameter_, place->first));
        }
        return axis;
    }

private:
    const Factor& factor_;
    const Parameter& parameter_;
    std::size_t index_;
    std::map<double, std::size_t> places_;
};

svg::ChartPoint pointAt(double x, const Estimate& estimate, double scale = 1) {
    return {x, scale * estimate.mean, scale * estimate.low, scale * estimate.high};
}

} // namespace

std::string sweepPlot(const Study& study, const std::vector<PointSummary>& summaries,
                      const std::string& metric) {
    std::vector<FactorAxis> axes;
    for (std::size_t factor = 0; factor < study.vary.size(); ++factor) {
        if (FactorAxis axis(study, summaries, factor); axis.size() > 1) {
            axes.push_back(std::move(axis));
        }
    }
    std::vector<const PointSummary*> shown;
    std::size_t runs = 0;
    for (const PointSummary& summary : summaries) {
        runs += summary.runs;
        if (summary.runs > 0) {
            shown.push_back(&summary);
        }
    }
    if (axes.empty() || shown.empty()) {
        return {};
    }
    const std::size_t column = metricIndex(study, metric);
    const bool isMap = axes.size() == 2 && study.hypercube == 0;
    const std::size_t allRuns = summaries.size() * study.seeds;
    const svg::Heading heading{
        titleOf(study, metric),
        fmt::format("Means of {}{}, over ticks {} to {}{}", counted(study.seeds, "seed"),
                    isMap || study.seeds == 1 ? "" : " with 95% intervals", countText(study.warmup + 1),
                    countText(study.ticks),
                    runs == allRuns ? "" : "; only " + countText(runs) + " of " + counted(allRuns, "run"))};
    if (isMap) {
        svg::HeatMap map{axes[0].axis(true), axes[1].axis(true), metricLabel(study, metric)};
        map.cells.resize(axes[0].size() * axes[1].size());
        for (const PointSummary* summary : shown) {
            map.cells[axes[0].placeOf(*summary) * axes[1].size() + axes[1].placeOf(*summary)] =
                summary->metrics[column].mean;
        }
        return svg::draw(heading, map);
    }
    std::vector<svg::Chart> charts;
    for (const FactorAxis& axis : axes) {
        svg::Chart chart{.x = axis.axis(!axis.isNumeric()),
                         .y = {metricLabel(study, metric)},
                         .isCurve = axes.size() == 1 && axis.isNumeric()};
        for (const PointSummary* summary : shown) {
            chart.points.push_back(pointAt(axis.positionOf(*summary), summary->metrics[column]));
        }
        charts.push_back(std::move(chart));
    }
    return svg::draw(heading, charts);
}

std::string plotFileName(const Study& study, const std::string& metric) {
    const std::size_t group = metricIndex(study, metric) / metricColumns().size();
    const std::string species = group == 0 ? "" : study.scenario.species[group - 1].name;
    const bool isHarmless =
        species.size() <= 64 &&
        species.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string::npos;
    return isHarmless ? metric + ".svg" : fmt::format("species-{}.{}.svg", group - 1, metricKey(metric));
}

std::string budgetPlot(const Study& study, const BudgetPrice& price) {
    const svg::Chart blank{.x = {.label = "update budget (% of the agents)", .logarithmic = true},
                           .mark = 100 * price.steps[price.recommended].share};
    std::vector<svg::Chart> charts(1 + price.yardsticks.size(), blank);
    charts[0].y.label = "time for a tick (ms)";
    charts[0].startsAtZero = true;
    for (const BudgetStep& step : price.steps) {
        charts[0].points.push_back(pointAt(100 * step.share, step.tickSeconds, 1e3));
    }
    for (std::size_t i = 0; i < price.yardsticks.size(); ++i) {
        const auto& [metric, mean, spread, tooNoisy] = price.yardsticks[i];
        svg::Chart& chart = charts[i + 1];
        chart.y.label = metricLabel(study, metric) + (tooNoisy ? ", too noisy" : "");
        chart.stripe = Range{mean - spread, mean + spread};
        for (const BudgetStep& step : price.steps) {
            chart.points.push_back(pointAt(100 * step.share, step.metrics[i]));
        }
    }
    return svg::draw({titleOf(study, "The price of a budget"),
                      "Blue: means of " + counted(study.seeds, "seed") +
                          ", 95% intervals. Green: the spread with all steered. Dashed: recommended."},
                     charts);
}

std::string tuningPlot(const Study& study, const Tuning& tuning) {
    svg::Chart chart{.x = {"runs"}, .y = {.label = "least miss so far (tolerances)", .logarithmic = true}};
    for (const Trial& trial : tuning.history) {
        if (std::isfinite(trial.bestMiss)) {
            const double miss = std::max(trial.bestMiss, 1e-3);
            chart.points.push_back({static_cast<double>(trial.runs), miss, miss, miss});
        }
    }
    chart.stripe = Range{std::min(chart.points.back().y, 0.1), 1};
    return svg::draw({titleOf(study, "Tuning"), "On the search's own seeds. Green: within the tolerance."},
                     {chart});
}

} // namespace throng
