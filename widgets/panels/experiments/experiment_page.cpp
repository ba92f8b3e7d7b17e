#include "widgets/panels/experiments/experiment_page.h"

#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/panels/experiments/stage.h"
#include "widgets/panels/scrolling.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace throng::studio {
namespace {

constexpr int progressSteps = 1000;

// As high as its form, and it scrolls only where the results would have too little room.
class FormArea : public QScrollArea {
public:
    explicit FormArea(QLayout* form) {
        auto* content = new QWidget;
        content->setLayout(form);
        setWidget(content);
        makeSeamless(*this);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    }

    QSize sizeHint() const override { return widget()->sizeHint(); }
    QSize minimumSizeHint() const override { return {widget()->minimumSizeHint().width(), 30}; }

private:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest) {
            updateGeometry();
        }
        return QScrollArea::eventFilter(watched, event);
    }
};

} // namespace

ExperimentPage::ExperimentPage(Stage& stage, StudyUse use, const QString& name, const QString& runText)
    : stage_(stage), length_(new RunLength), form_(new QVBoxLayout), results_(new QVBoxLayout), use_(use),
      buttons_(new QHBoxLayout), run_(addButton("run", runText)), cancel_(addButton("cancel", tr("Cancel"))),
      status_(newWrappedLabel("status", "muted")), failure_(newWrappedLabel("failure", "refusal")),
      progress_(new QProgressBar) {
    setObjectName(name);
    run_->setProperty("role", "primary");
    progress_->setProperty("role", "line");
    progress_->setRange(0, progressSteps);
    progress_->setTextVisible(false);
    form_->setContentsMargins(10, 2, 8, 2);
    form_->setSpacing(7);
    results_->setContentsMargins(6, 0, 6, 6);
    results_->setSpacing(4);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(10, 0, 8, 0);
    controls->setSpacing(10);
    controls->addLayout(buttons_);
    controls->addWidget(status_, 1);
    failure_->setContentsMargins(10, 0, 8, 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(new FormArea(form_));
    layout->addLayout(controls);
    layout->addWidget(failure_);
    layout->addWidget(progress_);
    layout->addLayout(results_, 1);

    connect(run_, &QPushButton::clicked, this, &ExperimentPage::run);
    connect(cancel_, &QPushButton::clicked, this, &ExperimentPage::cancel);
    connect(length_, &RunLength::changed, this, &ExperimentPage::refresh);
    connect(&job_, &Job::stateChanged, this, &ExperimentPage::refresh);
    connect(&job_, &Job::progressed, this, &ExperimentPage::showProgress);
    connect(&stage, &Stage::subjectChanged, this, [this] {
        followSubject();
        if (isVisible()) {
            refresh();
        } else {
            emit changed();
        }
    });
}

QPushButton* ExperimentPage::addButton(const QString& name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    buttons_->addWidget(button);
    return button;
}

void ExperimentPage::addVerdict() {
    headline_ = newWrappedLabel("headline", "heading");
    verdict_ = newWrappedLabel("verdict");
    outdated_ = newWrappedLabel("outdated", "muted");
    outdated_->setText(tr("The open scenario differs from the one that this was measured on."));
    apply_ = new QPushButton;
    apply_->setObjectName("apply");
    apply_->setFocusPolicy(Qt::TabFocus);
    connect(apply_, &QPushButton::clicked, this, &ExperimentPage::apply);

    auto* top = new QHBoxLayout;
    top->addWidget(headline_, 1);
    top->addWidget(apply_);
    verdictBox_ = new QFrame;
    verdictBox_->setProperty("role", "verdict");
    auto* layout = new QVBoxLayout(verdictBox_);
    layout->setContentsMargins(10, 5, 6, 6);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(verdict_);
    layout->addWidget(outdated_);
    results_->addWidget(verdictBox_);
}

void ExperimentPage::showVerdict(const QString& headline, const QString& text, bool good,
                                 const QString& applyText) {
    verdictBox_->setVisible(!headline.isEmpty());
    headline_->setText(headline);
    setStyleFlag(*headline_, "changed", !good);
    verdict_->setText(text);
    apply_->setText(applyText);
    apply_->setEnabled(canApply());
}

void ExperimentPage::noteOtherSubject(bool isOther) {
    outdated_->setVisible(isOther);
}

Study ExperimentPage::study() const {
    const Scenario& subject = stage_.subject();
    const bool isAsOpened =
        subject.name == opened_.scenario.name &&
        std::ranges::equal(subject.species, opened_.scenario.species, {}, &Species::name, &Species::name);
    Study result = isAsOpened ? opened_ : Study();
    result.scenario = subject;
    length_->applyTo(result);
    readForm(result);
    validate(result, use_);
    return result;
}

void ExperimentPage::showStudy(const Study& study) {
    opened_ = study;
    opened_.scenarioSource.clear();
    opened_.set.clear(); // the subject has them
    length_->showStudy(study);
    fillForm(study);
    refresh();
}

void ExperimentPage::run() {
    // A number that is still being typed counts.
    if (QWidget* typing = QApplication::focusWidget(); typing != nullptr && isAncestorOf(typing)) {
        typing->clearFocus();
    }
    try {
        if (!isRunning()) {
            start(study());
        }
    } catch (const InputError& error) {
        showStatus(withCaptions(stage_.subject(), error.what()), true);
    }
}

void ExperimentPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ExperimentPage::refresh() {
    run_->setVisible(!isRunning());
    cancel_->setVisible(isRunning());
    cancel_->setEnabled(!job_.isCancelled());
    failure_->setText(job_.failure());
    failure_->setVisible(!job_.failure().isEmpty());
    if (isRunning()) {
        showProgress();
    } else {
        progress_->setValue(0);
        try {
            showStatus(describe(study()), false);
        } catch (const InputError& error) {
            showStatus(withCaptions(stage_.subject(), error.what()), true);
        }
    }
    showState();
    emit changed();
}

void ExperimentPage::showProgress() {
    const StudyProgress progress = job_.progress();
    QString text = job_.activity();
    if (progress.total > 0) {
        text += tr(": %1 of %2 runs").arg(groupedDigits(progress.done), groupedDigits(progress.total));
    }
    if (progress.secondsLeft) {
        const QString left = use_ == StudyUse::Tuning ? tr(", up to %1 left") : tr(", about %1 left");
        text += left.arg(durationCaption(*progress.secondsLeft));
    }
    showStatus(job_.isCancelled() ? tr("Stopping…") : text, false);
    progress_->setValue(static_cast<int>(progress.fraction * progressSteps));
}

void ExperimentPage::showStatus(const QString& text, bool isRefusal) {
    status_->setText(text);
    setStyleFlag(*status_, "changed", isRefusal);
    run_->setEnabled(!isRefusal);
}

QString ExperimentPage::runsCaption(const Study& study) const {
    return countCaption(static_cast<std::size_t>(runCount(study)), tr("run"), tr("runs"));
}

QString ExperimentPage::describe(const Study& study) const {
    return tr("%1 of %2, each %3 s long")
        .arg(runsCaption(study), scenarioCaption(study.scenario),
             figureCaption(static_cast<double>(study.ticks) / study.scenario.settings.tickRate));
}

} // namespace throng::studio
