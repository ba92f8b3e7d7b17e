#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/panels/throttle.h"

#include <QWidget>

#include <vector>

class QComboBox;

namespace throng::studio {

class Chart;

// Metrics around the playhead, of all agents or of one species, on two pages, and the histogram of neighbour
// counts. A click on a curve seeks there.
class PlotsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlotsPanel(LiveSimulation& simulation);

    QSize sizeHint() const override;

private:
    void showEvent(QShowEvent* event) override;
    void listSpecies();
    void refresh();
    void seek(double time);

    LiveSimulation& simulation_;
    QComboBox* species_;
    QStringList speciesNames_;
    std::vector<Chart*> charts_;
    Chart* density_ = nullptr;
    Throttle updates_;
};

} // namespace throng::studio
