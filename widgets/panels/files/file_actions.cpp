#include "widgets/panels/files/file_actions.h"

#include "lab/built_in.h"
#include "lab/recording/recording.h"
#include "lab/scenario_files.h"
#include "studies/study_files.h"
#include "widgets/document/live_simulation.h"
#include "widgets/document/recent_files.h"
#include "widgets/document/species_edits.h"
#include "widgets/panels/exports/game_export_dialog.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/files/file_drop.h"
#include "widgets/panels/files/gallery.h"
#include "widgets/panels/files/patient_reading.h"
#include "widgets/panels/importing/import_dialog.h"
#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QScreen>

namespace throng::studio {
namespace {

constexpr const char* levelPatterns = "*.map *.wkt *.tmx *.tmj *.png";

Scenario emptyLevel() {
    return {.species = {{"zombie", Behaviour(Model::Horde)}}, .spawns = {{.count = 400}}};
}

enum class Content { Recording, Study, Level, Scenario };

Content contentOf(const std::filesystem::path& file) {
    return looksLikeRecording(file) ? Content::Recording
           : holdsStudy(file)       ? Content::Study
           : holdsLevel(file)       ? Content::Level
                                    : Content::Scenario;
}

QString fileFilters() {
    return FileActions::tr("Throng files (*.json);;All files (*)");
}

} // namespace

FileActions::FileActions(Document& document, LiveSimulation& simulation, QWidget* window)
    : QObject(window), document_(document), simulation_(simulation), window_(window),
      menu_(new QMenu(tr("&File"), window)) {
    addOpeningActions();
    menu_->addSeparator();

    QAction* saveAction = menu_->addAction(icon("save"), tr("&Save"), this, &FileActions::save);
    saveAction->setObjectName("save");
    saveAction->setShortcut(QKeySequence::Save);
    QAction* saveAsAction = menu_->addAction(tr("Save &As…"), this, &FileActions::saveAs);
    saveAsAction->setObjectName("saveAs");
    saveAsAction->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    menu_->addSeparator();
    exportMenu_ = menu_->addMenu(tr("E&xport"));
    exportMenu_->setObjectName("export");
    addMenuCommand(*menu_, "exportForGame", tr("Export for Ga&me…"), Qt::CTRL | Qt::Key_E, [this] {
        document_.interruptGesture();
        GameExportDialog(document_.scenario(), window_).exec();
    });
    menu_->addSeparator();
    menu_->addAction(tr("&Quit"), window, &QWidget::close)->setShortcut(Qt::CTRL | Qt::Key_Q);

    toolBarActions_.append(saveAction);
    connect(new FileDrop(*window), &FileDrop::dropped, this, &FileActions::openDropped);
}

void FileActions::addOpeningActions() {
    QAction* newAction = menu_->addAction(tr("&New"), this, [this] {
        if (mayDiscard()) {
            document_.replace(emptyLevel());
        }
    });
    newAction->setObjectName("new");
    newAction->setShortcut(QKeySequence::New);

    const auto addOpening = [this](const QString& text, const QString& title, const QString& filters,
                                   void (FileActions::*bringIn)(const QString&)) {
        return menu_->addAction(text, this, [this, title, filters, bringIn] {
            if (const QString path = askFileToOpen(title, filters); !path.isEmpty()) {
                (this->*bringIn)(path);
            }
        });
    };
    QAction* openAction = addOpening(
        tr("&Open…"), tr("Open"),
        tr("Scenarios, recordings and levels (*.json *.throng %1);;Recordings (*.throng);;All files (*)")
            .arg(levelPatterns),
        &FileActions::open);
    openAction->setObjectName("open");
    openAction->setIcon(icon("open"));
    openAction->setShortcut(QKeySequence::Open);

    QAction* galleryAction = menu_->addAction(icon("scenarios"), tr("&Gallery of Examples…"), this, [this] {
        Gallery gallery(window_, window_->screen()->availableGeometry(),
                        toQString(document_.scenario().name));
        if (gallery.exec() == QDialog::Accepted) {
            openExample(builtInScenario(gallery.chosenKey()));
        }
    });
    galleryAction->setObjectName("gallery");
    galleryAction->setIconText(tr("Examples"));
    galleryAction->setShortcut(Qt::CTRL | Qt::Key_G);

    toolBarActions_ = {galleryAction, openAction};
    menu_->addMenu(newBuiltInMenu());
    QMenu* recent = menu_->addMenu(tr("Open &Recent"));
    recent->setObjectName("recentFiles");
    connect(menu_, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });

    QAction* importAction = addOpening(
        tr("&Import…"), tr("Import Level"),
        tr("Levels and heightmaps (%1 *.json);;All files (*)").arg(levelPatterns), &FileActions::importFrom);
    importAction->setObjectName("import");
    importAction->setShortcut(Qt::CTRL | Qt::Key_I);
}

QMenu* FileActions::newBuiltInMenu() {
    auto* menu = new QMenu(tr("Open &Example"), window_);
    menu->setObjectName("examples");
    for (const BuiltInScenario& builtIn : builtInScenarios()) {
        menu->addAction(plainMenuText(toQString(builtIn.scenario.name)), this,
                        [this, builtIn] { openExample(builtIn.scenario); });
    }
    return menu;
}

void FileActions::openExample(const Scenario& example) {
    if (mayDiscard()) {
        document_.replace(example);
        emit exampleOpened();
    }
}

void FileActions::listRecentFiles(QMenu& menu) {
    menu.clear();
    for (const QString& path : recentFiles()) {
        menu.addAction(plainMenuText(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
    }
    menu.setDisabled(menu.isEmpty());
}

void FileActions::open(const QString& path) {
    const std::optional<Content> content = readPatiently(
        window_, path, [](const auto& file, Warnings& /*warnings*/) { return contentOf(file); });
    if (content == Content::Recording) {
        openRecording(path);
    } else if (content == Content::Study) {
        emit studyChosen(path);
    } else if (content == Content::Level) {
        importFrom(path);
    } else if (content == Content::Scenario) {
        openScenario(path);
    }
}

void FileActions::openRecording(const QString& path) {
    if (!mayDiscard()) {
        return;
    }
    attempt(tr("The recording could not be opened."), [&] {
        simulation_.openRecording(path);
        rememberRecentFile(QFileInfo(path).absoluteFilePath());
        return Warnings();
    });
}

void FileActions::openScenario(const QString& path) {
    if (!mayDiscard()) {
        return;
    }
    attempt(tr("The scenario could not be opened."), [&] {
        Warnings warnings;
        if (std::optional<Scenario> scenario = readPatiently(window_, path, loadScenario, &warnings)) {
            document_.replace(std::move(*scenario), QFileInfo(path).absoluteFilePath());
            rememberRecentFile(document_.path());
        }
        return warnings;
    });
}

void FileActions::openDropped(const QStringList& paths) {
    if (paths.size() > 1) {
        emit warned(tr("%1 files were dropped. Drop one at a time.").arg(paths.size()));
    } else if (QApplication::activeModalWidget() == nullptr) {
        window_->activateWindow();
        open(paths.front());
    }
}

void FileActions::importFrom(const QString& path) {
    document_.interruptGesture();
    attempt(tr("The level could not be imported."), [&] {
        std::optional<Level> level = readPatiently(
            window_, path, [](const auto& file, Warnings& /*warnings*/) { return loadLevel(file); });
        if (!level) {
            return Warnings();
        }
        ImportDialog preview(std::move(*level), document_.scenario(), window_);
        if (preview.exec() != QDialog::Accepted) {
            return Warnings();
        }
        const Scenario& imported = preview.outcome().scenario;
        if (preview.isUnderOpenLevel()) {
            document_.edit(tr("Import Terrain"),
                           [&](Scenario& scenario) { scenario.arena = imported.arena; });
        } else if (mayDiscard()) {
            document_.replace(imported);
            document_.markUnsaved();
        }
        importFolder_ = QFileInfo(path).absolutePath();
        return Warnings(); // the preview has shown them
    });
}

bool FileActions::mayDiscard() {
    if (document_.isVisiting()) {
        if (!mayLeave()) {
            return false;
        }
        document_.endVisit();
    }
    return mayLeave();
}

bool FileActions::mayLeave() {
    document_.interruptGesture();
    if (!document_.isModified()) {
        return true;
    }
    const int answer = ask(window_, tr("Save the changes to “%1”?").arg(document_.title()),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileActions::save() {
    return document_.path().isEmpty() ? saveAs() : saveTo(document_.path());
}

bool FileActions::saveAs() {
    const QString name =
        document_.path().isEmpty() ? fileNameFor(document_.title(), "json") : document_.title();
    const QString path = askFileToSave(tr("Save Scenario"), name);
    return !path.isEmpty() && saveTo(path);
}

bool FileActions::saveTo(const QString& path) {
    return attempt(tr("The scenario could not be saved."), [&] {
        document_.save(path);
        rememberRecentFile(document_.path());
        return Warnings();
    });
}

void FileActions::applyPreset(std::size_t species, const Preset& preset) {
    document_.edit(tr("Apply %1").arg(preset.name.empty() ? tr("Preset") : toQString(preset.name)),
                   [&](Scenario& scenario) { setBehaviour(scenario, species, preset.behaviour); });
}

void FileActions::loadPresetInto(std::size_t species) {
    if (const QString path = askFileToOpen(tr("Load Preset"), fileFilters()); !path.isEmpty()) {
        attempt(tr("The preset could not be loaded."), [&] {
            Warnings warnings;
            applyPreset(species, loadPreset(path.toStdU16String(), warnings));
            return warnings;
        });
    }
}

void FileActions::savePresetOf(std::size_t species) {
    const Species saved = document_.scenario().species.at(species);
    if (const QString path = askFileToSave(tr("Save Preset"), fileNameFor(toQString(saved.name), "json"));
        !path.isEmpty()) {
        attempt(tr("The preset could not be saved."), [&] {
            savePreset(path.toStdU16String(),
                       {QFileInfo(path).completeBaseName().toStdString(), saved.behaviour});
            return Warnings();
        });
    }
}

QString FileActions::askFileToOpen(const QString& title, const QString& filters) {
    document_.interruptGesture();
    return QFileDialog::getOpenFileName(window_, title, startFolder(), filters);
}

QString FileActions::askFileToSave(const QString& title, const QString& suggestedName) {
    document_.interruptGesture();
    return studio::askFileToSave(window_, title, startFolder(), suggestedName, {tr("Throng files"), "json"});
}

QString FileActions::startFolder() const {
    if (document_.path().isEmpty() && !importFolder_.isEmpty()) {
        return importFolder_;
    }
    const QString lastFile = document_.path().isEmpty() ? recentFiles().value(0) : document_.path();
    return lastFile.isEmpty() ? QDir::currentPath() : QFileInfo(lastFile).absolutePath();
}

bool FileActions::attempt(const QString& failure, const std::function<Warnings()>& work) {
    return studio::attempt(window_, failure, [&] {
        for (const std::string& warning : work()) {
            emit warned(toQString(warning));
        }
    });
}

} // namespace throng::studio
