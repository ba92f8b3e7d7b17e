#pragma once

#include "studies/tuning.h"
#include "widgets/panels/experiments/experiment_page.h"

namespace throng::studio {

class FactorList;
class GoalList;
class NumberBox;
class Plot;

// Searches for the sliders' values that give a behaviour.
class AutoTunePage : public ExperimentPage {
    Q_OBJECT

public:
    explicit AutoTunePage(Stage& stage);

    // Asks for a recording, and takes its metrics as the goal.
    void imitateRecording();
    bool canApply() const override;
    void apply() override;

private:
    void readForm(Study& study) const override;
    void fillForm(const Study& study) override;
    void start(const Study& study) override;
    QString runsCaption(const Study& study) const override;
    void followSubject() override;
    void showState() override;
    void showEvent(QShowEvent* event) override;
    GoalList* newGoalList();
    Study presentStudy() const;
    void measurePresent();
    void drawTrials();
    StudyPoint bestValues() const;
    bool hasOutcome() const { return !isTuning_ && !tuning_.values.empty(); }
    void setTunedValues(Scenario& scenario) const;

    FactorList* factors_;
    GoalList* goals_;
    NumberBox* runs_;
    QLabel* empty_;
    QWidget* progressBox_;
    Plot* plot_;
    std::optional<Study> measured_; // what the present values were taken on
    Study tuned_;
    Tuning tuning_; // while the search runs, only its history
    bool isTuning_ = false;
};

} // namespace throng::studio
