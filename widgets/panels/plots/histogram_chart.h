#pragma once

#include "widgets/panels/plots/chart.h"

class QCPBars;
class QCPGraph;

namespace throng::studio {

// How many agents have each number of neighbours at the playhead. It always counts all species.
class HistogramChart : public Chart {
    Q_OBJECT

public:
    HistogramChart();

private:
    using Counts = std::vector<std::size_t>;

    void plot(const Plotted& plotted) override;
    std::optional<double> showFigures(std::optional<double> x) override;
    std::size_t agentsIn(const Counts& counts, std::size_t bar) const;
    double centreOf(std::size_t bar) const;

    QCPBars* bars_;
    QCPGraph* originalsOutline_;
    Figure figure_;
    Counts ofRun_;
    Counts ofOriginal_;
    std::size_t countsPerBar_ = 1;
};

} // namespace throng::studio
