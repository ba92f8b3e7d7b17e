#include "widgets/panels/file_actions.h"

#include "lab/built_in.h"
#include "lab/scenario_files.h"
#include "widgets/document/recent_files.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>

namespace throng::studio {
namespace {

int ask(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons) {
    QMessageBox box(window);
    box.setWindowTitle(FileActions::tr("Throng Studio"));
    box.setIconPixmap(icon("warning").pixmap(36));
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.setStandardButtons(buttons);
    box.setDefaultButton(buttons.testFlag(QMessageBox::Save) ? QMessageBox::Save : QMessageBox::Ok);
    return box.exec();
}

QString fileFilters() {
    return FileActions::tr("Throng files (*.json);;All files (*)");
}

QString fileNameFor(const QString& name) {
    const QRegularExpression unsafe("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = name.toLower().split(unsafe, Qt::SkipEmptyParts).join('-').left(60);
    return (stem.isEmpty() ? "untitled" : stem) + ".json";
}

} // namespace

FileActions::FileActions(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window), menu_(new QMenu(tr("&File"), window)) {
    QAction* openAction = menu_->addAction(icon("open"), tr("&Open…"), this, [this] {
        if (const QString path = askFileToOpen(tr("Open Scenario")); !path.isEmpty()) {
            open(path);
        }
    });
    openAction->setObjectName("open");
    openAction->setShortcut(QKeySequence::Open);

    QAction* builtInAction = menu_->addMenu(newBuiltInMenu());
    QMenu* recent = menu_->addMenu(tr("Open &Recent"));
    recent->setObjectName("recentFiles");
    connect(menu_, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
    menu_->addSeparator();

    QAction* saveAction = menu_->addAction(icon("save"), tr("&Save"), this, &FileActions::save);
    saveAction->setObjectName("save");
    saveAction->setShortcut(QKeySequence::Save);
    QAction* saveAsAction = menu_->addAction(tr("Save &As…"), this, &FileActions::saveAs);
    saveAsAction->setObjectName("saveAs");
    saveAsAction->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    menu_->addSeparator();
    menu_->addAction(tr("&Quit"), window, &QWidget::close)->setShortcut(Qt::CTRL | Qt::Key_Q);

    toolBarActions_ = {builtInAction, openAction, saveAction};
}

QMenu* FileActions::newBuiltInMenu() {
    auto* menu = new QMenu(tr("Open &Example"), window_);
    menu->setObjectName("examples");
    menu->setIcon(icon("scenarios"));
    menu->menuAction()->setIconText(tr("Examples"));
    for (const BuiltInScenario& builtIn : builtInScenarios()) {
        menu->addAction(plainMenuText(toQString(builtIn.scenario.name)), this, [this, builtIn] {
            if (mayDiscard()) {
                document_.replace(builtIn.scenario);
            }
        });
    }
    return menu;
}

void FileActions::listRecentFiles(QMenu& menu) {
    menu.clear();
    for (const QString& path : recentFiles()) {
        menu.addAction(plainMenuText(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
    }
    menu.setDisabled(menu.isEmpty());
}

void FileActions::open(const QString& path) {
    if (!mayDiscard()) {
        return;
    }
    attempt(tr("The scenario could not be opened."), [&] {
        Warnings warnings;
        document_.replace(loadScenario(path.toStdU16String(), warnings), QFileInfo(path).absoluteFilePath());
        rememberRecentFile(document_.path());
        return warnings;
    });
}

bool FileActions::mayDiscard() {
    document_.cancelGesture();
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
    const QString name = document_.path().isEmpty() ? fileNameFor(document_.title()) : document_.title();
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
                   [&](Scenario& scenario) { scenario.species.at(species).behaviour = preset.behaviour; });
}

void FileActions::loadPresetInto(std::size_t species) {
    if (const QString path = askFileToOpen(tr("Load Preset")); !path.isEmpty()) {
        attempt(tr("The preset could not be loaded."), [&] {
            Warnings warnings;
            applyPreset(species, loadPreset(path.toStdU16String(), warnings));
            return warnings;
        });
    }
}

void FileActions::savePresetOf(std::size_t species) {
    const Species saved = document_.scenario().species.at(species);
    if (const QString path = askFileToSave(tr("Save Preset"), fileNameFor(toQString(saved.name)));
        !path.isEmpty()) {
        attempt(tr("The preset could not be saved."), [&] {
            savePreset(path.toStdU16String(),
                       {QFileInfo(path).completeBaseName().toStdString(), saved.behaviour});
            return Warnings();
        });
    }
}

QString FileActions::askFileToOpen(const QString& title) {
    document_.cancelGesture();
    return QFileDialog::getOpenFileName(window_, title, startFolder(), fileFilters());
}

QString FileActions::askFileToSave(const QString& title, const QString& suggestedName) {
    document_.cancelGesture();
    QFileDialog dialog(window_, title, startFolder(), fileFilters());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    // The dialog adds the suffix itself, so that it also asks before that file is overwritten.
    dialog.setDefaultSuffix("json");
    dialog.selectFile(suggestedName);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QString FileActions::startFolder() const {
    const QString lastFile = document_.path().isEmpty() ? recentFiles().value(0) : document_.path();
    return lastFile.isEmpty() ? QDir::currentPath() : QFileInfo(lastFile).absolutePath();
}

bool FileActions::attempt(const QString& failure, const std::function<Warnings()>& work) {
    try {
        for (const std::string& warning : work()) {
            emit warned(toQString(warning));
        }
        return true;
    } catch (const InputError& error) {
        ask(window_, failure + "\n\n" + toQString(error.what()), QMessageBox::Ok);
        return false;
    }
}

} // namespace throng::studio
