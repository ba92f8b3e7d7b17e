#pragma once

#include "widgets/document/document.h"

#include <QObject>

class QAction;
class QMenu;
class QWidget;

namespace throng::studio {

class LiveSimulation;

// Opening, importing and saving, with their questions and their error messages.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Document& document, LiveSimulation& simulation, QWidget* window);

    QMenu* menu() const { return menu_; }
    QMenu* exportMenu() const { return exportMenu_; } // for others to fill
    QList<QAction*> toolBarActions() const { return toolBarActions_; }

    // A scenario, a recording or a study. A level of another tool's is imported, after a preview.
    void open(const QString& path);
    // Asks about unsaved changes. False if the user cancels, or if saving them fails.
    // It ends a visit first, so that the question is about the user's own scenario too.
    bool mayDiscard();
    // The same question about what is open, be it a visit or not.
    bool mayLeave();

    void applyPreset(std::size_t species, const Preset& preset);
    void loadPresetInto(std::size_t species);
    void savePresetOf(std::size_t species);

signals:
    void warned(const QString& message);
    void exampleOpened();
    void studyChosen(const QString& path);

private:
    void addOpeningActions();
    QMenu* newBuiltInMenu();
    void openExample(const Scenario& example);
    void listRecentFiles(QMenu& menu);
    void openDropped(const QStringList& paths);
    void openScenario(const QString& path);
    void openRecording(const QString& path);
    void importFrom(const QString& path);
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    // Empty if the user cancels.
    QString askFileToOpen(const QString& title, const QString& filters);
    QString askFileToSave(const QString& title, const QString& suggestedName);
    QString startFolder() const;
    // Runs `work`, and shows its warnings or, under `failure`, its error. True if it succeeded.
    bool attempt(const QString& failure, const std::function<Warnings()>& work);

    Document& document_;
    LiveSimulation& simulation_;
    QWidget* window_;
    QMenu* menu_;
    QMenu* exportMenu_ = nullptr;
    QList<QAction*> toolBarActions_;
    QString importFolder_;
};

} // namespace throng::studio
