#include "widgets/panels/plots/histogram_chart.h"

#include "widgets/panels/plots/plot.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace throng::studio {
namespace {

std::vector<std::size_t> histogramAt(const Plotted::Run& run, std::uint64_t tick) {
    const Sample* sample = run.history != nullptr ? run.history->at(tick) : nullptr;
    return sample != nullptr ? sample->measurement.neighbourHistogram : std::vector<std::size_t>();
}

} // namespace

HistogramChart::HistogramChart()
    : Chart("histogramPlot", tr("Neighbour counts"), tr("neighbours"), tr("agents")),
      bars_(new QCPBars(plot_->xAxis, plot_->yAxis)), originalsOutline_(plot_->addGraph()),
      figure_(addFigure(colours::mutedText)) {
    bars_->setPen(Qt::NoPen);
    originalsOutline_->setName(tr("agents (original)"));
    originalsOutline_->setPen(originalsPen(colours::text));
    originalsOutline_->setLineStyle(QCPGraph::lsStepCenter);
    originalsOutline_->setAntialiased(false);
    plot_->xAxis->grid()->setVisible(false);
}

void HistogramChart::plot(const Plotted& plotted) {
    constexpr double mostBars = 100;
    const bool othersShowOneSpecies = !plotted.speciesName.isEmpty();
    heading_->setText(othersShowOneSpecies ? tr("Counts, all species") : tr("Neighbour counts"));
    plot_->setTitle(othersShowOneSpecies ? tr("Neighbour counts (all species)") : heading_->text());
    ofRun_ = histogramAt(plotted.run, plotted.tick);
    ofOriginal_ = histogramAt(plotted.original, plotted.tick);
    fitAxis(*plot_->xAxis,
            static_cast<double>(std::max({ofRun_.size(), ofOriginal_.size(), std::size_t{7}})));
    plot_->xAxis->setRangeLower(-0.5);
    countsPerBar_ = static_cast<std::size_t>(std::ceil(plot_->xAxis->range().upper / mostBars));

    double tallest = 3;
    const auto fill = [&](auto& series, const Counts& counts) {
        series.data()->clear();
        for (std::size_t bar = 0; bar * countsPerBar_ < counts.size(); ++bar) {
            const auto agents = static_cast<double>(agentsIn(counts, bar));
            series.addData(centreOf(bar), agents);
            tallest = std::max(tallest, agents);
        }
    };
    fill(*bars_, ofRun_);
    fill(*originalsOutline_, ofOriginal_);
    fitAxis(*plot_->yAxis, tallest);
    bars_->setWidth(static_cast<double>(countsPerBar_) * 0.8);
    bars_->setName(plotted.fork ? tr("agents (branch)") : tr("agents"));
    bars_->setBrush(faded(colours::accent, plotted.fork ? 150 : 220)); // the outline must show on it
    originalsOutline_->setVisible(plotted.fork.has_value());
}

std::optional<double> HistogramChart::showFigures(std::optional<double> x) {
    const auto bar = static_cast<std::size_t>(std::max(x.value_or(0) + 0.5, 0.0)) / countsPerBar_;
    const bool isOnABar = x && bar * countsPerBar_ < std::max(ofRun_.size(), ofOriginal_.size());
    QString neighbours = QString::number(bar * countsPerBar_);
    if (countsPerBar_ > 1) {
        neighbours += "–" + QString::number((bar + 1) * countsPerBar_ - 1);
    }
    const auto figureOf = [&](const Counts& counts) {
        return isOnABar ? tr("%1 with %2").arg(groupedDigits(agentsIn(counts, bar)), neighbours)
                        : tr("%1 alone").arg(groupedDigits(counts.empty() ? 0 : counts.front()));
    };
    figure_.ofRun->setText(figureOf(ofRun_));
    figure_.ofOriginal->setText(figureOf(ofOriginal_));
    return isOnABar ? std::optional(centreOf(bar)) : std::nullopt;
}

std::size_t HistogramChart::agentsIn(const Counts& counts, std::size_t bar) const {
    std::size_t agents = 0;
    for (std::size_t count = bar * countsPerBar_; count < std::min((bar + 1) * countsPerBar_, counts.size());
         ++count) {
        agents += counts[count];
    }
    return agents;
}

double HistogramChart::centreOf(std::size_t bar) const {
    return static_cast<double>(bar * countsPerBar_) + static_cast<double>(countsPerBar_ - 1) / 2;
}

} // namespace throng::studio
