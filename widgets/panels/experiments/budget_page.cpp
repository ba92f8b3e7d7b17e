#include "widgets/panels/experiments/budget_page.h"

#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/panels/experiments/run_plot.h"
#include "widgets/panels/experiments/stage.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {
namespace {

constexpr double millisecondsPerSecond = 1000;

// Nearly linear within the spread and logarithmic beyond it, so that a gross drift hides no small one.
double driftHeight(double spreads) {
    constexpr double most = 1000;
    return std::asinh(std::clamp(spreads, -most, most));
}

QString budgetCaption(int budget) {
    return budget == 0 ? BudgetPage::tr("all") : groupedDigits(static_cast<std::size_t>(budget));
}

// Empty if every run has ended well.
QString shortfallOf(const SweepResults& results) {
    if (const auto failed = std::ranges::find_if(results.runs, &RunResult::failed);
        failed != results.runs.end()) {
        return BudgetPage::tr("%1 of the runs failed: %2")
            .arg(groupedDigits(results.failures()), toQString(failed->failure));
    }
    return results.isComplete() ? QString() : BudgetPage::tr("It was stopped before all its runs had ended.");
}

} // namespace

BudgetPage::BudgetPage(Stage& stage)
    : ExperimentPage(stage, StudyUse::Sweep, "budgetPage", tr("Measure")), plots_(new QWidget),
      empty_(newWrappedLabel("empty", "muted")),
      cost_(new RunPlot("budgetCost", tr("Tick cost by update budget"))),
      drift_(new RunPlot("budgetDrift", tr("Drift by update budget"))), readout_(plainLabel({}, "muted")),
      key_(newWrappedLabel("key")) {
    empty_->setText(
        tr("How low can the update budget go?\nThis runs the scenario with ever fewer agents steered at each "
           "tick, and finds the smallest budget\nthat changes the crowd no more than another seed would."));
    empty_->setAlignment(Qt::AlignCenter);
    readout_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    key_->setTextFormat(Qt::RichText);
    key_->setIndent(4);
    showUsualLength();
    form_->addWidget(length_);

    auto* layout = new QVBoxLayout(plots_);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    addPlot(cost_, readout_, 2);
    addPlot(drift_, plainLabel(), 3);
    layout->addWidget(key_);
    results_->addWidget(empty_, 1);
    results_->addWidget(plots_, 1);
    addVerdict();
    connect(&stage, &Stage::subjectChanged, this, [this] { cost_->markRun(stage_.runShownOf(this)); });
}

void BudgetPage::addPlot(RunPlot* plot, QWidget* key, int stretch) {
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(4, 0, 2, 0);
    heading->setSpacing(10);
    heading->addWidget(plainLabel(plot == cost_ ? tr("Cost") : tr("Drift from all steered"), "heading"));
    heading->addWidget(key, 1);
    heading->addWidget(newSaveButton([plot]() -> Plot& { return *plot; }));
    auto* layout = static_cast<QBoxLayout*>(plots_->layout());
    layout->addLayout(heading);
    layout->addWidget(plot, stretch);
    plot->axisRect()->setMinimumMargins({52, 7, 14, 0});
    plot->setCsvSource([this] { return budgetCsv(price_); });
    connect(plot, &RunPlot::pointed, this, &BudgetPage::describeStep);
    connect(plot, &RunPlot::picked, this, [this](std::size_t run) {
        const SweepSnapshotPtr sweep = sweep_;
        stage_.showRun(sweep->study(), run, this);
        drift_->markRun(run);
    });
}

// It is so many seconds, so another tick rate takes other ticks.
void BudgetPage::showUsualLength() {
    Scenario any{.species = {{"any", Behaviour()}}, .spawns = {{.count = 100}}};
    any.settings.tickRate = stage_.subject().settings.tickRate;
    if (std::exchange(tickRate_, any.settings.tickRate) != any.settings.tickRate) {
        length_->showStudy(budgetStudy(any));
    }
}

void BudgetPage::readForm(Study& study) const {
    if (study.vary.empty()) { // unless an opened study has budgets of its own
        study = budgetStudy(study.scenario, study.ticks);
        length_->applyTo(study);
    }
    if (!isBudgetStudy(study)) {
        throw InputError(tr("The spread from seed to seed takes two seeds or more.").toStdString());
    }
}

void BudgetPage::start(const Study& study) {
    stage_.forgetRunOf(this);
    job_.start(tr("Measuring"), [this, study] {
        sweepIn(job_, study, {}, [this](SweepSnapshotPtr sweep) { showSweep(std::move(sweep)); });
    });
}

void BudgetPage::showSweep(SweepSnapshotPtr sweep) {
    sweep_ = std::move(sweep);
    price_ = priceOfBudget(sweep_->results);
    drawCost();
    drawDrift();
    describeStep(0, 0);
    showState();
}

bool BudgetPage::hasRecommendation() const {
    return !price_.steps.empty() && sweep_->results.isComplete();
}

bool BudgetPage::canApply() const {
    return hasRecommendation() && stage_.subject().settings.updateBudget != recommendedBudget();
}

void BudgetPage::apply() {
    if (canApply()) {
        stage_.edit(tr("Apply Recommended Budget"), [budget = recommendedBudget()](Scenario& scenario) {
            scenario.settings.updateBudget = budget;
        });
    }
}

void BudgetPage::showState() {
    empty_->setVisible(price_.steps.empty());
    plots_->setVisible(!price_.steps.empty());
    drift_->markRun(stage_.runShownOf(this));
    if (!hasRecommendation()) {
        const bool fellShort = sweep_ && !isRunning();
        showVerdict(fellShort ? tr("No recommendation") : QString(),
                    fellShort ? shortfallOf(sweep_->results) : QString(), false, tr("Apply"));
        noteOtherSubject(false);
        return;
    }
    const int budget = recommendedBudget();
    const QString verdict = withCaptions(sweep_->study().scenario, price_.verdict);
    showVerdict(budget == 0 ? tr("Steer all agents at every tick")
                            : tr("A budget of %1 is enough").arg(budgetCaption(budget)),
                (verdict + " " + shortfallOf(sweep_->results)).trimmed(), true,
                canApply() ? tr("Apply This Budget") : tr("It Is in Use"));
    Scenario measured = sweep_->study().scenario;
    measured.settings.updateBudget = stage_.subject().settings.updateBudget;
    noteOtherSubject(measured != stage_.subject());
}

// Evenly, from the smallest budget on the left.
double BudgetPage::placeOf(const BudgetStep& step) const {
    return static_cast<double>(&price_.steps.back() - &step);
}

void BudgetPage::setUpBudgetAxis(RunPlot& plot) const {
    plot.wipe();
    if (price_.steps.empty()) {
        return;
    }
    QMap<double, QString> labels;
    for (const BudgetStep& step : price_.steps) {
        labels[placeOf(step)] = budgetCaption(step.budget);
    }
    labelTicks(*plot.xAxis, labels);
    plot.xAxis->setLabel(tr("Update budget (agents steered at each tick)"));
    spanAxis(*plot.xAxis, labels.firstKey(), labels.lastKey());
}

void BudgetPage::markRecommendation(RunPlot& plot) const {
    if (hasRecommendation()) {
        QCPGraph* line = addDots(plot, tr("Recommended"), {});
        line->setLineStyle(QCPGraph::lsLine);
        line->setPen(QPen(QColor(colours::attention), 1, Qt::DashLine));
        for (const double height : {plot.yAxis->range().lower, plot.yAxis->range().upper}) {
            line->addData(placeOf(price_.steps[price_.recommended]), height);
        }
    }
}

void BudgetPage::drawCost() {
    setUpBudgetAxis(*cost_);
    std::vector<CurvePoint> curve;
    std::vector<RunPlot::Spot> spots;
    double highest = 0;
    for (const BudgetStep& step : price_.steps) {
        const Estimate& cost = step.tickSeconds;
        curve.push_back({placeOf(step), cost.mean * millisecondsPerSecond, cost.low * millisecondsPerSecond,
                         cost.high * millisecondsPerSecond});
        spots.push_back({{placeOf(step), curve.back().mean}, step.firstRun, sweep_->study().seeds});
        highest = std::max(highest, curve.back().mean);
    }
    addBand(*cost_, tr("95% interval"), faded(colours::accent, 50), curve);
    QCPGraph* means = addCurve(*cost_, tr("Mean"), colours::accent);
    for (const CurvePoint& point : curve) {
        means->addData(point.x, point.mean);
    }
    cost_->yAxis->setLabel(tr("ms per tick"));
    cost_->yAxis->setRange(0, highest * 1.15);
    markRecommendation(*cost_);
    cost_->setSpots(std::move(spots));
}

void BudgetPage::drawDrift() {
    setUpBudgetAxis(*drift_);
    const double spread = driftHeight(1);
    const QCPRange across = drift_->xAxis->range();
    addBand(*drift_, tr("Seed-to-seed spread"), faded(colours::text, 36),
            {{across.lower, 0, -spread, spread}, {across.upper, 0, -spread, spread}});
    const auto keyEntry = [](QRgb colour, const QString& sign, const QString& name) {
        return QString("<span style='color:%1'>%2</span>&nbsp;%3")
            .arg(QColor(colour).name(), sign, name.toHtmlEscaped().replace(" ", "&nbsp;"));
    };
    QStringList key{keyEntry(colours::disabledText, "■", tr("Seed-to-seed spread"))};
    std::vector<RunPlot::Spot> spots;
    QCPRange heights(-driftHeight(2), driftHeight(2));
    for (std::size_t index = 0; index < price_.yardsticks.size(); ++index) {
        const BudgetYardstick& yardstick = price_.yardsticks[index];
        const QString name =
            metricCaption(yardstick.metric) + (yardstick.tooNoisy ? tr(" (too noisy)") : QString());
        const QRgb colour = colours::ofSpecies(index);
        QCPGraph* curve = addCurve(*drift_, name, colour);
        curve->setPen(QPen(QColor(colour), 1, yardstick.tooNoisy ? Qt::DotLine : Qt::SolidLine));
        key << keyEntry(colour, "●", name);
        for (const BudgetStep& step : price_.steps) {
            const double height = driftHeight(step.drifts[index]);
            curve->addData(placeOf(step), height);
            spots.push_back({{placeOf(step), height}, step.firstRun, sweep_->study().seeds});
            heights.expand(height);
        }
    }
    QMap<double, QString> labels{{0, "0"}};
    for (const int spreads : {1, 3, 10, 30, 100, 300}) {
        labels[driftHeight(spreads)] = QString("+%1").arg(spreads);
        labels[-driftHeight(spreads)] = QString("−%1").arg(spreads);
    }
    labelTicks(*drift_->yAxis, labels);
    drift_->yAxis->setLabel(tr("spreads"));
    spanAxis(*drift_->yAxis, heights.lower, heights.upper);
    markRecommendation(*drift_);
    drift_->setSpots(std::move(spots));
    key_->setText(key.join(" &nbsp; "));
}

void BudgetPage::describeStep(std::size_t firstRun, std::size_t runs) {
    const auto step = std::ranges::find(price_.steps, firstRun, &BudgetStep::firstRun);
    readout_->setText(runs == 0 || step == price_.steps.end()
                          ? tr("Click a point to watch its run.")
                          : tr("Budget %1  ·  %2 ms  ·  %3")
                                .arg(budgetCaption(step->budget),
                                     figureCaption(step->tickSeconds.mean * millisecondsPerSecond),
                                     step->withinSpread ? tr("within the spread") : tr("beyond the spread")));
}

} // namespace throng::studio
