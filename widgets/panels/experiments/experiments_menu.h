#pragma once

#include <QMenu>

class QDockWidget;
class QMainWindow;

namespace throng {
struct Study;
}

namespace throng::studio {

class Document;
class ExperimentPage;
class ExperimentsPanel;
class FileActions;
class LiveSimulation;
class Stage;

// The way into experiments. Their panel is made when it is first asked for. It is wide, so the panels at the
// sides make way for it, and come back when it is put away.
class ExperimentsMenu : public QMenu {
    Q_OBJECT

public:
    // `dock` is an empty one of the window's.
    ExperimentsMenu(Document& document, LiveSimulation& simulation, FileActions& files, QMainWindow& window,
                    QDockWidget& dock);

    QWidget* visitBar() const; // to go below the view
    QAction* panelAction() const { return showPanel_; }
    void putAway();
    void openStudy(const QString& path);
    bool openExample(const QString& name); // false unless it stands for a built-in study

signals:
    void warned(const QString& message);

private:
    void addRunningActions();
    void addFileActions();
    ExperimentsPanel& panel();
    void bringUp(ExperimentPage& page);
    void showStudy(const Study& study);
    void openResults(const QString& folder);
    void saveStudyAs();
    void saveResultsAs();
    void listExamples(QMenu& menu);
    void listKeptSweeps(QMenu& menu);
    void refresh();

    QMainWindow& window_;
    QDockWidget& dock_;
    Stage* stage_;
    QMenu* files_;
    QAction* showPanel_;
    ExperimentsPanel* panel_ = nullptr;
    QByteArray layoutBefore_;                                            // empty unless the panel is out
    std::vector<std::pair<QAction*, std::function<bool()>>> conditions_; // for being enabled, given a panel
};

} // namespace throng::studio
