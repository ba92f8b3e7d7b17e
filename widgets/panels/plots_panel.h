#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/panels/throttle.h"

#include <QWidget>

#include <vector>

namespace throng::studio {

// Density and neighbour count over time, and the latest histogram of neighbour counts.
class PlotsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlotsPanel(const LiveSimulation& simulation);

    QSize sizeHint() const override;

private:
    class Chart;
    class TimeChart;
    class HistogramChart;

    void showEvent(QShowEvent* event) override;
    void refresh();

    const LiveSimulation& simulation_;
    std::vector<Chart*> charts_;
    Throttle updates_;
};

} // namespace throng::studio
