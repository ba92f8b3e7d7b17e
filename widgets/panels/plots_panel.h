#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/panels/throttle.h"

#include <QWidget>

#include <vector>

class QComboBox;

namespace throng::studio {

// Metrics over time, of all agents or of one species, on two pages. Also the latest histogram of neighbour
// counts.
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
    void listSpecies();
    void refresh();

    const LiveSimulation& simulation_;
    QComboBox* species_;
    QStringList speciesNames_;
    std::vector<Chart*> charts_;
    Chart* density_ = nullptr;
    Throttle updates_;
};

} // namespace throng::studio
