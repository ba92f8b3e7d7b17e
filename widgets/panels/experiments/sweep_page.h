#pragma once

#include "widgets/panels/experiments/experiment_page.h"
#include "widgets/panels/experiments/sweep_snapshot.h"

namespace throng::studio {

class ChoiceBox;
class FactorList;
class NumberBox;
class SweepView;

class SweepPage : public ExperimentPage {
    Q_OBJECT

public:
    explicit SweepPage(Stage& stage);

    const SweepSnapshotPtr& sweep() const { return sweep_; } // null before the first
    // These stop a sweep that is under way.
    void openResults(const QString& folder);
    void saveResults(const QString& folder);

    bool canResume() const;
    void resume();

private:
    void readForm(Study& study) const override;
    void fillForm(const Study& study) override;
    void start(const Study& study) override;
    void followSubject() override;
    void showState() override;
    void showDesign();
    void sweepInto(const Study& study, const QString& folder);
    void showSweep(SweepSnapshotPtr sweep, const QString& folder);

    FactorList* factors_;
    ChoiceBox* design_;
    NumberBox* points_;
    QPushButton* resume_;
    SweepView* view_;
    SweepSnapshotPtr sweep_;
    QString folder_; // that holds sweep_; empty if none could be made
};

} // namespace throng::studio
