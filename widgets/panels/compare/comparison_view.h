#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/panels/throttle.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace throng::studio {

class DifferencesBar;
class Viewport;

// Holds the viewport. While a branch is compared, it puts the original beside it and what differs below.
// Its actions choose one of the two.
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    ComparisonView(LiveSimulation& simulation, Viewport& viewport);

private:
    QLabel* addHeading(int column, const QString& title, QAction* choice);
    void followComparison();
    void describeRuns();

    LiveSimulation& simulation_;
    Viewport& viewport_;
    QGridLayout* layout_;
    QList<QWidget*> onlyWhileComparing_;
    DifferencesBar* differences_;
    QLabel* aboutBranch_ = nullptr;
    std::unique_ptr<QWidget> original_; // a LinkedView, which exists only while it is needed
    Throttle descriptions_;
};

} // namespace throng::studio
