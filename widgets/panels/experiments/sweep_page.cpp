#include "widgets/panels/experiments/sweep_page.h"

#include "studies/sweep.h"
#include "widgets/panels/experiments/factor_list.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/panels/experiments/kept_sweeps.h"
#include "widgets/panels/experiments/stage.h"
#include "widgets/panels/experiments/sweep_view.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace throng::studio {

SweepPage::SweepPage(Stage& stage)
    : ExperimentPage(stage, StudyUse::Sweep, "sweepPage", tr("Run Sweep")),
      factors_(new FactorList(tr("Vary"), FactorList::Use::Grid, 1)),
      design_(newChoiceBox("design", tr("Design"))),
      points_(newCountBox("points", tr("How many points the hypercube has"), 1, 1e12)),
      resume_(addButton("resume", {})), view_(new SweepView(stage)) {
    design_->addItem(tr("Grid"), false);
    design_->addItem(tr("Latin hypercube"), true);
    design_->setFixedWidth(132);
    design_->setToolTip(tr("A grid tries every combination of the steps. A Latin hypercube spreads a given\n"
                           "number of points over the ranges, and suits three parameters or more."));
    points_->setUnit(tr("points"));
    points_->setFixedWidth(80);
    showValue(*points_, 60);
    length_->prepend({design_, points_});
    length_->showStudy({.ticks = 600, .warmup = 300, .seeds = 5});
    form_->addWidget(factors_);
    form_->addWidget(length_);
    results_->addWidget(view_);
    factors_->setScenario(stage.subject());
    showDesign();

    connect(factors_, &FactorList::changed, this, &SweepPage::refresh);
    connect(points_, &NumberBox::valueChanged, this, &SweepPage::refresh);
    connect(design_, &QComboBox::activated, this, [this] {
        showDesign();
        refresh();
    });
    connect(resume_, &QPushButton::clicked, this, &SweepPage::resume);
}

void SweepPage::showDesign() {
    const bool isHypercube = design_->currentData().toBool();
    factors_->setUse(isHypercube ? FactorList::Use::Hypercube : FactorList::Use::Grid);
    points_->setVisible(isHypercube);
}

void SweepPage::readForm(Study& study) const {
    study.vary = factors_->factors();
    study.hypercube = design_->currentData().toBool() ? static_cast<std::size_t>(points_->value()) : 0;
    study.bySpecies = study.bySpecies || (study.name.empty() && study.scenario.species.size() > 1);
    if (study.vary.empty()) {
        throw InputError(tr("Add a parameter to vary.").toStdString());
    }
}

void SweepPage::fillForm(const Study& study) {
    factors_->setFactors(study.vary);
    showChoice(*design_, study.hypercube > 0);
    if (study.hypercube > 0) {
        showValue(*points_, static_cast<double>(study.hypercube));
    }
    showDesign();
}

void SweepPage::followSubject() {
    factors_->setScenario(stage_.subject());
}

void SweepPage::showState() {
    resume_->setVisible(canResume());
    if (canResume()) {
        const auto total = static_cast<std::size_t>(runCount(sweep_->study()));
        resume_->setText(sweep_->results.isComplete()
                             ? tr("Retry Failed Runs")
                             : tr("Resume at %1 of %2")
                                   .arg(groupedDigits(sweep_->results.runs.size()), groupedDigits(total)));
        resume_->setToolTip(
            tr("Does the runs that the results below lack, with the settings that they had."));
    }
}

void SweepPage::start(const Study& study) {
    sweepInto(study, newSweepFolder(toQString(study.scenario.name)));
}

bool SweepPage::canResume() const {
    return !isRunning() && sweep_ && (!sweep_->results.isComplete() || sweep_->results.failures() > 0) &&
           !folder_.isEmpty();
}

void SweepPage::resume() {
    if (canResume()) {
        sweepInto(sweep_->study(), folder_);
    }
}

void SweepPage::sweepInto(const Study& study, const QString& folder) {
    job_.start(tr("Sweeping"), [this, study, folder] {
        sweepIn(job_, study, folder.toStdU16String(),
                [this, folder](SweepSnapshotPtr sweep) { showSweep(std::move(sweep), folder); });
    });
}

void SweepPage::openResults(const QString& folder) {
    job_.start(tr("Opening the results"), [this, folder] {
        job_.post([this, folder,
                   sweep = std::make_shared<const SweepSnapshot>(loadSweep(folder.toStdU16String()))] {
            showSweep(sweep, folder);
            if (stage_.showScenarioOf(sweep->study())) {
                showStudy(sweep->study());
            }
        });
    });
}

void SweepPage::saveResults(const QString& folder) {
    job_.start(tr("Saving the results"), [this, folder, sweep = sweep_] {
        saveSweep(folder.toStdU16String(), sweep->results);
        job_.post([this, folder] { folder_ = folder; });
    });
}

void SweepPage::showSweep(SweepSnapshotPtr sweep, const QString& folder) {
    sweep_ = std::move(sweep);
    folder_ = folder;
    view_->showSweep(sweep_);
}

} // namespace throng::studio
