#pragma once

#include "widgets/panels/experiments/sweep_drawing.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QListWidget;
class QStackedWidget;

namespace throng::studio {

class ChoiceBox;
class Stage;

// A sweep's results: the choice of what to plot, the plot, and the runs that failed.
class SweepView : public QWidget {
    Q_OBJECT

public:
    explicit SweepView(Stage& stage);

    // The same study, further on, keeps the choices.
    void showSweep(SweepSnapshotPtr sweep);

private:
    QWidget* newChoices();
    void offerChoices();
    void offerSlices();
    SweepAspect aspect() const;
    RunPlot& shownPlot() const;
    void draw();
    void listFailures();
    void describe(std::size_t firstRun, std::size_t runs);
    void open(std::size_t run);
    void markRun(std::optional<std::size_t> run);

    Stage& stage_;
    SweepSnapshotPtr sweep_;
    ChoiceBox* metric_;
    ChoiceBox* across_;
    ChoiceBox* up_;
    QWidget* axes_;
    QGridLayout* slices_;
    std::vector<ChoiceBox*> held_; // for each factor of a grid
    QWidget* choices_;
    QStackedWidget* plots_;
    RunPlot* curve_;
    RunPlot* map_;
    QCPColorScale* scale_;
    QLabel* readout_;
    QLabel* trouble_;
    QListWidget* failures_;
};

} // namespace throng::studio
