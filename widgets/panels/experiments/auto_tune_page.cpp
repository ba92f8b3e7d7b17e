#include "widgets/panels/experiments/auto_tune_page.h"

#include "lab/recording/recording.h"
#include "studies/goals.h"
#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/experiments/factor_list.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/panels/experiments/goal_list.h"
#include "widgets/panels/experiments/run_plot.h"
#include "widgets/panels/experiments/stage.h"
#include "widgets/panels/experiments/sweep_snapshot.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {
namespace {

constexpr std::size_t usualSliders = 3;
constexpr double smallestMissShown = 0.01; // the axis is logarithmic

// At 1 and a few powers around it, since the plot may be very low.
QMap<double, QString> missLabels(QCPRange misses) {
    const double decades = std::log10(misses.upper / misses.lower);
    const double step = decades < 1.5 ? 3 : std::pow(10, std::ceil(decades / 4));
    QMap<double, QString> labels;
    for (int power = -4; power <= 4; ++power) {
        labels[std::pow(step, power)] = QString::number(std::pow(step, power), 'g', power < 0 ? 2 : 4);
    }
    return labels;
}

} // namespace

AutoTunePage::AutoTunePage(Stage& stage)
    : ExperimentPage(stage, StudyUse::Tuning, "autoTunePage", tr("Tune")),
      factors_(new FactorList(tr("Sliders that may move"), FactorList::Use::Tuning, usualSliders)),
      goals_(newGoalList()),
      runs_(newCountBox("runs", tr("The search stops after this many runs at the latest"), 1, 1e12)),
      empty_(newWrappedLabel("empty", "muted")), progressBox_(new QWidget),
      plot_(new Plot("tuningProgress", tr("Auto-tuning's progress"), tr("runs"), tr("miss"))) {
    empty_->setText(tr("Ask for a behaviour, and the search finds the sliders' values.\n"
                       "Its winner is then judged on seeds that the search never saw."));
    empty_->setAlignment(Qt::AlignCenter);
    showValue(*runs_, 400);
    length_->prepend({plainLabel(tr("Runs at most"), "muted"), runs_});
    length_->showStudy({.ticks = 600, .warmup = 300, .seeds = 2});
    for (QWidget* part : std::initializer_list<QWidget*>{factors_, goals_, length_}) {
        form_->addWidget(part);
    }
    plot_->yAxis->setScaleType(QCPAxis::stLogarithmic);
    plot_->setMinimumHeight(104);
    plot_->setToolTip(
        tr("A miss of 1 is as far from the goals as “Within” allows, in the root mean square."));
    auto* side = new QVBoxLayout;
    side->addWidget(newSaveButton([this]() -> Plot& { return *plot_; }), 0, Qt::AlignRight);
    side->addWidget(plainLabel(tr("Dots: the trials\nLine: the best so far\nBand: near enough"), "muted"));
    side->addStretch();
    auto* layout = new QHBoxLayout(progressBox_);
    layout->setContentsMargins(0, 0, 2, 0);
    layout->setSpacing(0);
    layout->addWidget(plot_, 1);
    layout->addLayout(side);
    results_->addWidget(empty_, 1);
    results_->addWidget(progressBox_, 1);
    addVerdict();
    factors_->setScenario(stage.subject());
    goals_->setScenario(stage.subject());

    connect(factors_, &FactorList::changed, this, &AutoTunePage::refresh);
    connect(goals_, &GoalList::changed, this, &AutoTunePage::refresh);
    connect(runs_, &NumberBox::valueChanged, this, &AutoTunePage::refresh);
}

GoalList* AutoTunePage::newGoalList() {
    QToolButton* present = newTextButton("presentValues", "reset", tr("Present Values"));
    present->setToolTip(tr("Measures the scenario as it is, and sets each goal to what it finds."));
    connect(present, &QToolButton::clicked, this, [this] {
        goals_->followPresent();
        measurePresent();
    });
    QToolButton* recording = newTextButton("likeRecording", "open", tr("Like a Recording…"));
    recording->setToolTip(tr("Takes the goal from the metrics of a recorded run."));
    connect(recording, &QToolButton::clicked, this, &AutoTunePage::imitateRecording);
    connect(&job_, &Job::stateChanged, this, [this, present, recording] {
        present->setDisabled(isTuning_ && isRunning());
        recording->setDisabled(isTuning_ && isRunning());
    });
    return new GoalList({present, recording});
}

void AutoTunePage::readForm(Study& study) const {
    study.vary = factors_->factors();
    study.goal = goals_->goals();
    study.search.runs = static_cast<std::size_t>(runs_->value());
    if (study.vary.empty() || study.goal.empty()) {
        throw InputError(
            (study.vary.empty() ? tr("Add a parameter that may move.") : tr("Add a metric to aim at."))
                .toStdString());
    }
}

void AutoTunePage::fillForm(const Study& study) {
    factors_->setFactors(study.vary);
    goals_->setGoals(study.goal);
    showValue(*runs_, static_cast<double>(study.search.runs));
    if (!isTuning_) {
        measurePresent();
    }
}

QString AutoTunePage::runsCaption(const Study& study) const {
    return tr("Up to %1 runs").arg(groupedDigits(study.search.runs + study.search.freshSeeds));
}

void AutoTunePage::followSubject() {
    factors_->setScenario(stage_.subject());
    goals_->setScenario(stage_.subject());
}

void AutoTunePage::showEvent(QShowEvent* event) {
    // An outcome keeps the goals that it was judged by.
    if (!isRunning() && tuning_.history.empty() && measured_ != presentStudy()) {
        measurePresent();
    }
    ExperimentPage::showEvent(event);
}

// A sweep of one point.
Study AutoTunePage::presentStudy() const {
    Study study{.scenario = stage_.subject(), .bySpecies = true};
    length_->applyTo(study);
    return study;
}

void AutoTunePage::measurePresent() {
    const auto take = [this](const SweepSnapshotPtr& sweep) {
        if (const PointSummary& point = sweep->points.front();
            sweep->results.isComplete() && point.runs > 0) {
            GoalList::Values values;
            for (const std::string& metric : metricNames(sweep->study())) {
                values.emplace(metric, point.metrics[values.size()].mean);
            }
            goals_->setPresent(std::move(values));
            measured_ = sweep->study();
        }
    };
    job_.start(tr("Measuring the present values"),
               [this, take, study = presentStudy()] { sweepIn(job_, study, {}, take); });
}

void AutoTunePage::imitateRecording() {
    if (isTuning_) {
        return;
    }
    const QString path = QFileDialog::getOpenFileName(window(), tr("Behave Like This Recording"), {},
                                                      tr("Recordings (*.throng);;All files (*)"));
    if (path.isEmpty()) {
        return;
    }
    Study length;
    length_->applyTo(length);
    job_.start(tr("Reading the recording"), [this, path, length]() mutable {
        // The runs are as long as the recorded one, so that the means cover the same ticks.
        const std::filesystem::path file = path.toStdU16String();
        const TickRange recorded = Recording(file).range();
        length.ticks = recorded.last;
        length.warmup = std::max(recorded.first, std::min(length.warmup, recorded.last / 2));
        const std::vector<Goal> goals = goalsOfRecording(file, length.warmup, {}, [this](double share) {
            job_.report({.fraction = share});
            return !job_.isCancelled();
        });
        if (!job_.isCancelled()) {
            job_.post([this, length, goals] {
                length_->showStudy(length);
                goals_->setGoals(goals);
                measurePresent();
            });
        }
    });
}

void AutoTunePage::start(const Study& study) {
    tuned_ = study;
    tuning_ = {};
    isTuning_ = true;
    drawTrials();
    job_.start(tr("Searching"), [this, study] {
        std::size_t trialsPosted = 0;
        TuningOptions options{.isCancelled = [this] { return job_.isCancelled(); }};
        options.onProgress = [&](const StudyProgress& progress, const std::vector<Trial>& trials) {
            job_.report(progress);
            if (std::exchange(trialsPosted, trials.size()) != trials.size()) {
                job_.post([this, trials] {
                    tuning_.history = trials;
                    drawTrials();
                    showState();
                });
            }
        };
        job_.post([this, tuning = tune(study, options)] {
            tuning_ = tuning;
            drawTrials();
        });
    });
}

void AutoTunePage::drawTrials() {
    plot_->clearPlottables();
    const double end = static_cast<double>(
        std::max<std::size_t>(tuning_.history.empty() ? 0 : tuning_.history.back().runs, 20));
    addBand(*plot_, tr("Near enough"), faded(colours::categories[0], 36),
            {{0, 0, smallestMissShown / 10, 1}, {end * 1.02, 0, smallestMissShown / 10, 1}});
    QCPGraph* trials = addDots(*plot_, tr("Trials"), {QCPScatterStyle::ssDisc, faded(colours::text, 130), 3});
    QCPGraph* best = addDots(*plot_, tr("Best so far"), {});
    best->setLineStyle(QCPGraph::lsStepLeft);
    best->setPen(QColor(colours::accent));
    QCPRange misses(0.5, 2);
    for (const Trial& trial : tuning_.history) {
        for (const auto& [graph, miss] : {std::pair(trials, trial.miss), std::pair(best, trial.bestMiss)}) {
            if (std::isfinite(miss)) {
                graph->addData(static_cast<double>(trial.runs), std::max(miss, smallestMissShown));
                misses.expand(std::max(miss, smallestMissShown));
            }
        }
    }
    labelTicks(*plot_->yAxis, missLabels(misses));
    plot_->xAxis->setRange(0, end * 1.02);
    spanAxis(*plot_->yAxis, misses.lower, misses.upper);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

StudyPoint AutoTunePage::bestValues() const {
    if (!isTuning_ || tuning_.history.empty()) {
        return tuning_.values;
    }
    return std::ranges::min(tuning_.history, {}, &Trial::miss).values;
}

void AutoTunePage::setTunedValues(Scenario& scenario) const {
    for (std::size_t factor = 0; factor < tuning_.values.size(); ++factor) {
        setVariable(scenario, tuned_.vary[factor].path, tuning_.values[factor]);
    }
}

bool AutoTunePage::canApply() const {
    if (!hasOutcome()) {
        return false;
    }
    Scenario applied = stage_.subject();
    try {
        setTunedValues(applied);
    } catch (const InputError&) {
        return true; // the edit will say why not
    }
    return applied != stage_.subject();
}

void AutoTunePage::apply() {
    if (canApply()) {
        stage_.edit(tr("Apply Auto-Tuning"), [this](Scenario& scenario) {
            withErrorPrefix("The tuned values do not fit this scenario: ", [&] { setTunedValues(scenario); });
        });
    }
}

void AutoTunePage::showState() {
    isTuning_ = isTuning_ && isRunning();
    const bool hasBegun = isTuning_ || !tuning_.history.empty();
    empty_->setVisible(!hasBegun);
    progressBox_->setVisible(hasBegun);
    factors_->showOutcome(tuned_, bestValues());
    goals_->showOutcome(tuning_.goals);
    goals_->markPresentOutdated(measured_ != presentStudy());

    const bool reached = tuning_.outcome == TuningOutcome::Reached;
    const QString headline = reached                                        ? tr("Goal reached")
                             : tuning_.outcome == TuningOutcome::NotReached ? tr("Goal not reached")
                                                                            : tr("Cancelled");
    showVerdict(hasOutcome() ? headline : QString(), withCaptions(tuned_.scenario, tuning_.verdict), reached,
                !canApply() ? tr("They Are in Use")
                : reached   ? tr("Apply These Values")
                            : tr("Apply the Best Found"));
    noteOtherSubject(stage_.subject() != tuned_.scenario && stage_.subject() != tuning_.best);
}

} // namespace throng::studio
