#pragma once

#include "studies/budget.h"
#include "widgets/panels/experiments/experiment_page.h"
#include "widgets/panels/experiments/sweep_snapshot.h"

namespace throng::studio {

class RunPlot;

// How low can the update budget go?
class BudgetPage : public ExperimentPage {
    Q_OBJECT

public:
    explicit BudgetPage(Stage& stage);

    bool canApply() const override;
    void apply() override;

private:
    void readForm(Study& study) const override;
    void fillForm(const Study& /*study*/) override {}
    void start(const Study& study) override;
    void followSubject() override { showUsualLength(); }
    void showState() override;
    void showUsualLength();
    void addPlot(RunPlot* plot, QWidget* key, int stretch);
    void showSweep(SweepSnapshotPtr sweep);
    double placeOf(const BudgetStep& step) const;
    void setUpBudgetAxis(RunPlot& plot) const;
    void markRecommendation(RunPlot& plot) const;
    void drawCost();
    void drawDrift();
    void describeStep(std::size_t firstRun, std::size_t runs);
    bool hasRecommendation() const;
    int recommendedBudget() const { return price_.steps[price_.recommended].budget; }

    QWidget* plots_;
    QLabel* empty_;
    RunPlot* cost_;
    RunPlot* drift_;
    QLabel* readout_;
    QLabel* key_;
    SweepSnapshotPtr sweep_;
    BudgetPrice price_;
    float tickRate_ = 0; // that the length was last chosen for
};

} // namespace throng::studio
