#pragma once

#include <QWidget>

class QButtonGroup;
class QMenu;
class QStackedWidget;

namespace throng::studio {

class AutoTunePage;
class BudgetPage;
class ExperimentPage;
class Stage;
class SweepPage;

// The three kinds of experiment, one to a tab. Each goes on while another is in front.
class ExperimentsPanel : public QWidget {
    Q_OBJECT

public:
    // `files` drops down from the heading.
    ExperimentsPanel(Stage& stage, QMenu& files);

    SweepPage& sweep() const { return *sweep_; }
    BudgetPage& budget() const { return *budget_; }
    AutoTunePage& autoTune() const { return *autoTune_; }
    ExperimentPage& front() const;
    void bringUp(ExperimentPage& page);

signals:
    void changed();
    void closeWanted();

private:
    SweepPage* sweep_;
    BudgetPage* budget_;
    AutoTunePage* autoTune_;
    QButtonGroup* tabs_;
    QStackedWidget* pages_;
};

} // namespace throng::studio
