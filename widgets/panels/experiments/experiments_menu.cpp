#include "widgets/panels/experiments/experiments_menu.h"

#include "studies/study_files.h"
#include "widgets/panels/experiments/auto_tune_page.h"
#include "widgets/panels/experiments/budget_page.h"
#include "widgets/panels/experiments/experiments_panel.h"
#include "widgets/panels/experiments/kept_sweeps.h"
#include "widgets/panels/experiments/stage.h"
#include "widgets/panels/experiments/sweep_page.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/files/file_actions.h"
#include "widgets/panels/files/patient_reading.h"
#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"

#include <QDockWidget>
#include <QFileDialog>
#include <QMainWindow>
#include <QSettings>

namespace throng::studio {
namespace {

constexpr int panelWidth = 600;
constexpr int leastViewWidth = 760; // for the panels on the right to stay

QString lastFolder() {
    return QSettings().value("experiments/folder", QDir::currentPath()).toString();
}

// Calls `use` unless the user has cancelled the dialog that gave the path.
void withPath(const QString& path, const std::function<void(const QString&)>& use) {
    if (!path.isEmpty()) {
        QSettings().setValue("experiments/folder", QFileInfo(path).absolutePath());
        use(path);
    }
}

} // namespace

ExperimentsMenu::ExperimentsMenu(Document& document, LiveSimulation& simulation, FileActions& files,
                                 QMainWindow& window, QDockWidget& dock)
    : QMenu(tr("E&xperiments"), &window), window_(window), dock_(dock),
      stage_(new Stage(document, simulation, files, window)), files_(new QMenu(this)),
      showPanel_(addMenuCommand(*this, "showExperiments", tr("E&xperiments Panel"), Qt::Key_F8,
                                [this] { layoutBefore_.isEmpty() ? bringUp(panel().front()) : putAway(); })) {
    setObjectName("experimentsMenu");
    showPanel_->setCheckable(true);
    dock_.hide();
    addRunningActions();
    addSeparator();
    addFileActions();
    addActions(files_->actions());
    addSeparator();
    addActions(stage_->commands());
    connect(this, &ExperimentsMenu::warned, &files, &FileActions::warned);
    refresh();
}

void ExperimentsMenu::addRunningActions() {
    const auto runOn = [this](ExperimentPage& page) {
        bringUp(page);
        page.run();
    };
    addSeparator();
    addMenuCommand(*this, "setUpSweep", tr("Set Up a &Sweep…"), {}, [this] { bringUp(panel().sweep()); });
    addMenuCommand(*this, "runSweep", tr("&Run Sweep"), Qt::SHIFT | Qt::Key_F8,
                   [=, this] { runOn(panel().sweep()); });
    conditions_.emplace_back(addMenuCommand(*this, "resumeSweep", tr("Res&ume Sweep"), {},
                                            [this] {
                                                bringUp(panel().sweep());
                                                panel().sweep().resume();
                                            }),
                             [this] { return panel_->sweep().canResume(); });
    addSeparator();
    addMenuCommand(*this, "priceBudget", tr("&Price the Update Budget"), {},
                   [=, this] { runOn(panel().budget()); });
    addMenuCommand(*this, "autoTune", tr("Auto-&Tune…"), {}, [this] { bringUp(panel().autoTune()); });
    addMenuCommand(*this, "tuneToRecording", tr("Behave &Like a Recording…"), {}, [this] {
        bringUp(panel().autoTune());
        panel().autoTune().imitateRecording();
    });
    addSeparator();
    conditions_.emplace_back(addMenuCommand(*this, "applyOutcome", tr("&Apply the Outcome"), {},
                                            [this] { panel().front().apply(); }),
                             [this] { return panel_->front().canApply(); });
    const auto pages = [this] { return panel_->findChildren<ExperimentPage*>(); };
    conditions_.emplace_back(
        addMenuCommand(*this, "cancelExperiments", tr("&Cancel"), {},
                       [pages] { std::ranges::for_each(pages(), &ExperimentPage::cancel); }),
        [pages] { return std::ranges::any_of(pages(), &ExperimentPage::isRunning); });
}

void ExperimentsMenu::addFileActions() {
    const auto addList = [this](const char* name, const QString& title,
                                void (ExperimentsMenu::*list)(QMenu&)) {
        QMenu* menu = files_->addMenu(title);
        menu->setObjectName(name);
        connect(menu, &QMenu::aboutToShow, this, [=, this] {
            menu->clear();
            (this->*list)(*menu);
        });
    };
    addList("exampleStudies", tr("Open &Example Study"), &ExperimentsMenu::listExamples);
    addMenuCommand(*files_, "openStudy", tr("&Open Study…"), {}, [this] {
        withPath(QFileDialog::getOpenFileName(&window_, tr("Open Study"), lastFolder(),
                                              tr("Studies (*.json);;All files (*)")),
                 [this](const QString& path) { openStudy(path); });
    });
    conditions_.emplace_back(
        addMenuCommand(*files_, "saveStudy", tr("Sa&ve Study As…"), {}, [this] { saveStudyAs(); }),
        [] { return true; });
    files_->addSeparator();
    addList("recentSweeps", tr("Open Rece&nt Sweep"), &ExperimentsMenu::listKeptSweeps);
    addMenuCommand(*files_, "openResults", tr("Open Results &Folder…"), {}, [this] {
        withPath(QFileDialog::getExistingDirectory(&window_, tr("Open a Sweep's Results"), lastFolder()),
                 [this](const QString& folder) { openResults(folder); });
    });
    conditions_.emplace_back(addMenuCommand(*files_, "saveResults", tr("Save S&weep's Results As…"), {},
                                            [this] { saveResultsAs(); }),
                             [this] { return panel_->sweep().sweep() && !panel_->sweep().isRunning(); });
}

QWidget* ExperimentsMenu::visitBar() const {
    return stage_->bar();
}

ExperimentsPanel& ExperimentsMenu::panel() {
    if (panel_ == nullptr) {
        panel_ = new ExperimentsPanel(*stage_, *files_);
        dock_.setWidget(panel_);
        connect(panel_, &ExperimentsPanel::changed, this, &ExperimentsMenu::refresh);
        connect(panel_, &ExperimentsPanel::closeWanted, this, &ExperimentsMenu::putAway);
    }
    return *panel_;
}

void ExperimentsMenu::bringUp(ExperimentPage& page) {
    panel_->bringUp(page);
    if (layoutBefore_.isEmpty()) {
        layoutBefore_ = window_.saveState();
        for (QDockWidget* other : window_.findChildren<QDockWidget*>()) {
            const Qt::DockWidgetArea area = window_.dockWidgetArea(other);
            const bool crowds = window_.width() - panelWidth - other->width() < leastViewWidth;
            if (area == Qt::LeftDockWidgetArea || (area == Qt::RightDockWidgetArea && crowds)) {
                other->hide();
            }
        }
        dock_.show();
        window_.resizeDocks({&dock_}, {panelWidth}, Qt::Horizontal);
    }
    dock_.show();
    dock_.raise();
    refresh();
}

void ExperimentsMenu::putAway() {
    if (!layoutBefore_.isEmpty()) {
        // From a panel that hides, the focus would go to a box of the tool bar.
        window_.centralWidget()->setFocus();
        dock_.hide();
        window_.restoreState(std::exchange(layoutBefore_, {}));
    }
    refresh();
}

void ExperimentsMenu::openStudy(const QString& path) {
    attempt(&window_, tr("The study could not be opened."), [&] {
        Warnings warnings;
        if (const std::optional<Study> study = readPatiently(&window_, path, loadStudy, &warnings)) {
            showStudy(*study);
        }
        for (const std::string& warning : warnings) {
            emit warned(toQString(warning));
        }
    });
}

bool ExperimentsMenu::openExample(const QString& name) {
    const bool isExample = isBuiltInStudyName(name.toStdString());
    if (isExample) {
        showStudy(builtInStudy(name.toStdString()));
    }
    return isExample;
}

void ExperimentsMenu::showStudy(const Study& study) {
    ExperimentPage* page = &panel().sweep();
    if (!study.goal.empty()) {
        page = &panel_->autoTune();
    } else if (isBudgetStudy(study)) {
        page = &panel_->budget();
    }
    if (stage_->showScenarioOf(study)) {
        page->showStudy(study);
        bringUp(*page);
    }
}

void ExperimentsMenu::openResults(const QString& folder) {
    bringUp(panel().sweep());
    panel_->sweep().openResults(folder);
}

void ExperimentsMenu::saveStudyAs() {
    attempt(&window_, tr("The study could not be saved."), [this] {
        const Study study = panel().front().study();
        withPath(askFileToSave(&window_, tr("Save Study"), lastFolder(),
                               fileNameFor(toQString(study.scenario.name) + " study", "json"),
                               {tr("Studies"), "json"}),
                 [&](const QString& path) { saveStudy(path.toStdU16String(), study); });
    });
}

// A name for a new folder, which a dialog for existing ones cannot ask for.
void ExperimentsMenu::saveResultsAs() {
    const QString name = fileStemFor(toQString(panel().sweep().sweep()->study().scenario.name) + " results");
    withPath(QFileDialog::getSaveFileName(&window_, tr("Name a New Folder for the Results"),
                                          QDir(lastFolder()).filePath(name), {}, nullptr,
                                          QFileDialog::DontConfirmOverwrite),
             [this](const QString& folder) {
                 bringUp(panel_->sweep());
                 panel_->sweep().saveResults(folder);
             });
}

void ExperimentsMenu::listExamples(QMenu& menu) {
    for (const std::string_view key : builtInStudyKeys()) {
        const Study study = builtInStudy(key);
        menu.addAction(plainMenuText(toQString(study.name.empty() ? key : std::string_view(study.name))),
                       this, [this, study] { showStudy(study); })
            ->setObjectName(toQString(key));
    }
}

void ExperimentsMenu::listKeptSweeps(QMenu& menu) {
    for (const QString& folder : keptSweeps()) {
        menu.addAction(plainMenuText(keptSweepCaption(folder)), this,
                       [this, folder] { openResults(folder); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("None yet"))->setEnabled(false);
    }
}

void ExperimentsMenu::refresh() {
    showPanel_->setChecked(!layoutBefore_.isEmpty());
    for (const auto& [action, isPossible] : conditions_) {
        action->setEnabled(panel_ != nullptr && isPossible());
    }
}

} // namespace throng::studio
