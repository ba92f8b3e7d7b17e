#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/document/selection.h"
#include "widgets/viewport/graphics.h"

#include <QMainWindow>

namespace throng::studio {

class Editor;
class FileActions;
class Game;
class KeyboardFocus;
class NoticeBanner;
class PanelLayout;
class TimelineBar;
class TransportBar;
class Viewport;

// Lays out the panels and wires them together. The document and the simulation must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Document& document, LiveSimulation& simulation, const Graphics& graphics);
    ~MainWindow() override;

    // As the File menu does, with its questions and messages.
    void open(const QString& path);
    // In the banner above the view.
    void warn(const QString& message);

private:
    QWidget* newCentre(QWidget* viewBar, QWidget* views, QMenu& simulationMenu);
    void addToolBars(const QList<QAction*>& editActions, QToolBar* transport, QToolBar* tools);
    void connectEditor(QMenu* editMenu);
    TimelineBar* addTimeline(TransportBar& transport, const QList<QAction*>& choicesOfRun);
    QMenu* addPlay(QToolBar* tools, const QList<QAction*>& allowedMeanwhile);
    void followDocumentAndRun();
    void showTitle();
    void frameArena();
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

    Document& document_;
    LiveSimulation& simulation_;
    Selection selection_;
    FileActions* files_;
    NoticeBanner* notices_;
    Viewport* viewport_;
    std::unique_ptr<Editor> editor_;
    std::unique_ptr<Game> game_;
    std::unique_ptr<KeyboardFocus> focus_;
    PanelLayout* layout_ = nullptr;
};

} // namespace throng::studio
