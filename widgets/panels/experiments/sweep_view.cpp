#include "widgets/panels/experiments/sweep_view.h"

#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/panels/experiments/run_plot.h"
#include "widgets/panels/experiments/stage.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {
namespace {

constexpr int mostFailuresListed = 100;
constexpr int theMetric = -1; // among the choices for the upright axis

} // namespace

SweepView::SweepView(Stage& stage)
    : stage_(stage), metric_(newChoiceBox("plotMetric", tr("Metric"))),
      across_(newChoiceBox("across", tr("Across"))), up_(newChoiceBox("up", tr("Up"))), axes_(new QWidget),
      slices_(new QGridLayout), choices_(newChoices()), plots_(new QStackedWidget),
      curve_(new RunPlot("sweepCurve", tr("Sweep"))), map_(new RunPlot("sweepMap", tr("Sweep map"))),
      scale_(addColourScale(*map_)), readout_(plainLabel({}, "muted")),
      trouble_(newWrappedLabel("trouble", "warning")), failures_(new QListWidget) {
    QLabel* empty = newWrappedLabel("empty", "muted");
    empty->setText(
        tr("A sweep runs the scenario with each value, on several seeds, and plots what comes of it.\n"
           "One parameter gives a curve, and two a heat map."));
    empty->setAlignment(Qt::AlignCenter);
    plots_->addWidget(empty);
    for (RunPlot* plot : {curve_, map_}) {
        plots_->addWidget(plot);
        plot->setCsvSource([this] { return sweep_ ? summaryCsv(sweep_->results) : std::string(); });
        connect(plot, &RunPlot::picked, this, &SweepView::open);
        connect(plot, &RunPlot::pointed, this, &SweepView::describe);
    }
    plots_->setMinimumHeight(200);
    readout_->setObjectName("readout");
    readout_->setIndent(4);
    readout_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    trouble_->setIndent(4);
    failures_->setObjectName("failures");
    failures_->setAccessibleName(tr("Runs that failed"));
    failures_->setFrameShape(QFrame::NoFrame);
    failures_->setWordWrap(true);
    failures_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    failures_->setFixedHeight(54);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(choices_);
    layout->addWidget(plots_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{readout_, trouble_, failures_}) {
        layout->addWidget(part);
    }
    for (QWidget* part : std::initializer_list<QWidget*>{choices_, trouble_, failures_}) {
        part->hide();
    }
    connect(&stage, &Stage::subjectChanged, this, [this] { markRun(stage_.runShownOf(this)); });
}

QWidget* SweepView::newChoices() {
    auto* axes = new QHBoxLayout(axes_);
    axes->setContentsMargins({});
    for (const auto& [label, box] : {std::pair(tr("Across"), across_), std::pair(tr("Up"), up_)}) {
        axes->addWidget(plainLabel(label, "muted"));
        axes->addWidget(box, 1);
    }
    auto* top = new QHBoxLayout;
    top->addWidget(plainLabel(tr("Results"), "heading"));
    top->addWidget(metric_, 1);
    top->addWidget(newSaveButton([this]() -> Plot& { return shownPlot(); }));
    auto* choices = new QWidget;
    auto* layout = new QVBoxLayout(choices);
    layout->setContentsMargins(4, 0, 2, 0);
    layout->setSpacing(3);
    layout->addLayout(top);
    layout->addWidget(axes_);
    layout->addLayout(slices_);

    connect(metric_, &QComboBox::activated, this, &SweepView::draw);
    for (ChoiceBox* box : {across_, up_}) {
        connect(box, &QComboBox::activated, this, [this, box] {
            // One factor cannot have both axes, so the other axis takes another.
            if (across_->currentData() == up_->currentData()) {
                showChoice(box == up_ ? *across_ : *up_,
                           across_->itemData(across_->currentIndex() == 0 ? 1 : 0));
            }
            draw();
        });
    }
    return choices;
}

void SweepView::showSweep(SweepSnapshotPtr sweep) {
    const bool isAnother = !sweep_ || sweep_->study() != sweep->study();
    sweep_ = std::move(sweep);
    if (isAnother) {
        stage_.forgetRunOf(this);
        markRun(std::nullopt);
        offerChoices();
    }
    draw();
    listFailures();
    if (isAnother) {
        describe(0, 0);
    }
}

void SweepView::offerChoices() {
    const Study& study = sweep_->study();
    const QVariant lastMetric = metric_->currentData();
    metric_->clear();
    for (const std::string& name : metricNames(study)) {
        metric_->addItem(metricAxis(study.scenario, name), toQString(name));
    }
    const bool keepsMetric = study.plot.empty() && metric_->findData(lastMetric) >= 0;
    showChoice(*metric_, keepsMetric ? lastMetric
                                     : toQString(study.plot.empty() ? "polarisation" : study.plot.front()));

    across_->clear();
    up_->clear();
    for (std::size_t factor = 0; factor < study.vary.size(); ++factor) {
        const auto differs = [&](const PointSummary& point) {
            return point.values[factor] != sweep_->points[0].values[factor];
        };
        const bool isLastChance = factor + 1 == study.vary.size() && across_->count() == 0;
        if (isLastChance || std::ranges::any_of(sweep_->points, differs)) {
            for (ChoiceBox* box : {across_, up_}) {
                box->addItem(variableCaption(variableAt(study.scenario, study.vary[factor].path)),
                             static_cast<int>(factor));
            }
        }
    }
    up_->addItem(tr("The metric"), theMetric);
    up_->setCurrentIndex(1);
    axes_->setVisible(across_->count() > 1);
    offerSlices();
    choices_->show();
}

void SweepView::offerSlices() {
    const Study& study = sweep_->study();
    for (ChoiceBox* box : std::exchange(held_, {})) {
        discardRow(box);
    }
    for (std::size_t factor = 0; factor < study.vary.size() && study.hypercube == 0; ++factor) {
        const Variable variable = variableAt(study.scenario, study.vary[factor].path);
        ChoiceBox* box = held_.emplace_back(newChoiceBox("held", variableCaption(variable)));
        box->setParent(choices_);
        const std::vector<double> levels = levelsOf(study, study.vary[factor]);
        for (const double level : levels) {
            box->addItem(
                tr("at %1 = %2").arg(variableCaption(variable), valueCaption(*variable.parameter, level)),
                level);
        }
        showChoice(*box, std::ranges::min(levels, {},
                                          [&](double level) { return std::abs(level - variable.value); }));
        connect(box, &QComboBox::activated, this, &SweepView::draw);
    }
}

SweepAspect SweepView::aspect() const {
    SweepAspect result{.metric = metric_->currentData().toString().toStdString(),
                       .across = across_->currentData().toUInt()};
    if (up_->currentData().toInt() != theMetric) {
        result.up = up_->currentData().toUInt();
    }
    for (const ChoiceBox* box : held_) {
        result.held.push_back(box->currentData().toDouble());
    }
    return result;
}

RunPlot& SweepView::shownPlot() const {
    return up_->currentData().toInt() == theMetric ? *curve_ : *map_;
}

void SweepView::draw() {
    const SweepAspect shown = aspect();
    QStringList title{
        tr("%1 in %2").arg(metricCaption(shown.metric), scenarioCaption(sweep_->study().scenario))};
    int place = 0;
    for (std::size_t factor = 0; factor < held_.size(); ++factor) {
        ChoiceBox* box = held_[factor];
        const bool isHeld = factor != shown.across && factor != shown.up;
        slices_->removeWidget(box);
        if (isHeld) {
            slices_->addWidget(box, place / 2, place % 2);
            title << box->currentText();
            ++place;
        }
        box->setVisible(isHeld);
    }
    (shown.up ? curve_ : map_)->wipe();
    shown.up ? drawMap(*map_, *scale_, *sweep_, shown) : drawCurve(*curve_, *sweep_, shown);
    shownPlot().setTitle(title.join(", "));
    plots_->setCurrentWidget(&shownPlot());
}

void SweepView::listFailures() {
    const Study& study = sweep_->study();
    QStringList lines;
    QString notice;
    for (const RunResult& run : sweep_->results.runs) {
        if (run.failed() && lines.size() < mostFailuresListed) {
            lines << tr("%1, seed %2: %3")
                         .arg(pointCaption(study, sweep_->points[run.run / study.seeds].values),
                              QString::number(seedOf(study, run.run)), toQString(run.failure));
        } else if (notice.isEmpty() && !run.notice.empty()) {
            notice = tr("A run gave this notice: %1").arg(toQString(run.notice));
        }
    }
    // In place, so that the list stays where it was scrolled to.
    for (int row = 0; row < lines.size(); ++row) {
        row < failures_->count() ? failures_->item(row)->setText(lines[row]) : failures_->addItem(lines[row]);
    }
    while (failures_->count() > lines.size()) {
        delete failures_->takeItem(failures_->count() - 1);
    }
    failures_->setVisible(!lines.isEmpty());
    if (!lines.isEmpty()) {
        notice = tr("%1 failed, and the means leave them out:")
                     .arg(countCaption(sweep_->results.failures(), tr("run"), tr("runs")));
    }
    trouble_->setText(notice);
    trouble_->setVisible(!notice.isEmpty());
}

void SweepView::describe(std::size_t firstRun, std::size_t runs) {
    if (runs == 0) {
        readout_->setText(tr("Click a point to watch its run. Click it again for the next seed."));
        return;
    }
    const Study& study = sweep_->study();
    const PointSummary& point = sweep_->points[firstRun / study.seeds];
    const std::size_t metric = metricIndex(study, aspect().metric);
    const QString place = pointCaption(study, point.values);
    if (runs == 1) {
        const RunResult& run = *std::ranges::lower_bound(sweep_->results.runs, firstRun, {}, &RunResult::run);
        readout_->setText(
            tr("%1  ·  seed %2  ·  %3")
                .arg(figureCaption(run.means[metric]), QString::number(seedOf(study, firstRun)), place));
    } else {
        const Estimate& estimate = point.metrics[metric];
        readout_->setText(tr("%1 ± %2 over %3  ·  %4")
                              .arg(figureCaption(estimate.mean), figureCaption(estimate.high - estimate.mean),
                                   countCaption(point.runs, tr("seed"), tr("seeds")), place));
    }
}

void SweepView::open(std::size_t run) {
    // A question about unsaved changes may come first, and meanwhile the results move on.
    const SweepSnapshotPtr sweep = sweep_;
    stage_.showRun(sweep->study(), run, this);
}

void SweepView::markRun(std::optional<std::size_t> run) {
    curve_->markRun(run);
    map_->markRun(run);
}

} // namespace throng::studio
