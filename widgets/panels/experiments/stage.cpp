#include "widgets/panels/experiments/stage.h"

#include "model/validation.h"
#include "widgets/document/live_simulation.h"
#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/files/file_actions.h"
#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>

namespace throng::studio {

Stage::Stage(Document& document, LiveSimulation& simulation, FileActions& files, QWidget& window)
    : QObject(&window), document_(document), simulation_(simulation), files_(files),
      bar_(new QFrame(&window)), caption_(plainLabel()),
      skip_(newCommand(*this, "skipWarmup", tr("S&kip the Warm-Up"), {},
                       [this] {
                           simulation_.seek(warmup_);
                           simulation_.setPlaying(true);
                       })),
      back_(newCommand(*this, "backToOwn", tr("&Back to My Scenario"), {}, [this] { goBack(); })) {
    bar_->setObjectName("visitBar");
    bar_->setProperty("role", "notice");
    bar_->hide();
    caption_->setObjectName("visited");
    caption_->setWordWrap(true);
    caption_->setMinimumWidth(1);
    back_->setToolTip(tr("Your scenario waits as you left it, with its unsaved changes and its undo steps."));
    skip_->setToolTip(tr("Runs at full speed to the tick from which the plotted means were taken."));
    skipButton_ = newCommandButton(*skip_);

    auto* layout = new QHBoxLayout(bar_);
    layout->setContentsMargins(10, 2, 6, 2);
    layout->addWidget(caption_, 1);
    layout->addWidget(skipButton_);
    layout->addWidget(newCommandButton(*back_));

    connect(&simulation, &LiveSimulation::timelineChanged, this, &Stage::offerSkip);
    connect(&document, &Document::changed, this, &Stage::refresh);
    refresh();
}

QWidget* Stage::bar() const {
    return bar_;
}

const Scenario& Stage::subject() const {
    return showsRun() ? *beneath_->scenario : document_.scenario();
}

// A run that the user has edited or saved is a scenario in its own right.
bool Stage::showsRun() const {
    return beneath_ && document_.isVisiting() && !document_.isModified() && document_.path().isEmpty();
}

bool Stage::mayLeave(const Scenario& retained) {
    return !document_.isVisiting() || document_.scenario() == retained || files_.mayLeave();
}

bool Stage::showScenarioOf(const Study& study) {
    Scenario scenario = study.scenario;
    for (const Override& fixed : study.set) {
        setVariable(scenario, fixed.path, fixed.value);
    }
    if (scenario == subject()) {
        return true;
    }
    if (!mayLeave(scenario)) {
        return false;
    }
    if (scenario == document_.ownScenario()) {
        document_.endVisit();
    } else {
        beneath_.reset();
        visit(std::move(scenario),
              tr("This is the study's scenario, %1.").arg(scenarioCaption(study.scenario)));
    }
    return true;
}

void Stage::showRun(const Study& study, std::size_t run, const QObject* asker) {
    Scenario scenario;
    const bool valid = attempt(bar_->window(), tr("The run could not be opened."), [&] {
        scenario = scenarioOfRun(study, run);
        validate(scenario);
    });
    if (!valid || !mayLeave(study.scenario)) {
        return;
    }
    asker_ = asker;
    run_ = run;
    warmup_ = study.warmup;
    document_.interruptGesture();
    if (!showsRun()) {
        beneath_ = {document_.sharedScenario(), !document_.isVisiting()};
    }
    visit(std::move(scenario), tr("This is the run with %1.").arg(runCaption(study, run)));
}

std::optional<std::size_t> Stage::runShownOf(const QObject* asker) const {
    return showsRun() && asker == asker_ ? std::optional(run_) : std::nullopt;
}

void Stage::forgetRunOf(const QObject* asker) {
    asker_ = asker == asker_ ? nullptr : asker_;
}

void Stage::visit(Scenario scenario, const QString& caption) {
    caption_->setText(caption);
    document_.visit(std::move(scenario));
    simulation_.setPlaying(true);
}

void Stage::goBack() {
    if (document_.isVisiting() && files_.mayLeave()) {
        document_.endVisit();
    }
}

void Stage::edit(const QString& description, const Document::Change& change) {
    if (showsRun()) {
        const Beneath beneath = *std::exchange(beneath_, std::nullopt);
        if (beneath.isOwn) {
            document_.endVisit();
        } else {
            visit(*beneath.scenario,
                  tr("This is the study's scenario, %1.").arg(scenarioCaption(*beneath.scenario)));
        }
    }
    document_.edit(description, change);
}

void Stage::refresh() {
    if (!document_.isVisiting()) {
        beneath_.reset();
    }
    bar_->setVisible(document_.isVisiting());
    back_->setEnabled(document_.isVisiting());
    offerSkip();
    if (!document_.isInGesture()) {
        emit subjectChanged();
    }
}

void Stage::offerSkip() {
    skipButton_->setVisible(showsRun() && warmup_ > 0);
    skip_->setEnabled(showsRun() && simulation_.playhead() < warmup_);
}

} // namespace throng::studio
