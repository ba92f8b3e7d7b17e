#pragma once

#include <QList>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

// The panels around the view: where each sits, what they tell each other, and which comes to the front when.
namespace throng::studio {

class Document;
class Editor;
class FileActions;
class LiveSimulation;
class Selection;
class ToolBar;
class Viewport;

// What the panels work on.
struct DockContext {
    Document& document;
    LiveSimulation& simulation;
    Selection& selection;
    Editor& editor;
    Viewport& viewport;
    FileActions& files;
    ToolBar& tools;
    QMenu& playMenu; // gets the commands for waves
};

struct Docks {
    QList<QAction*> toggles;            // they show and hide the panels
    QDockWidget* experiments = nullptr; // still empty
};

Docks addDocks(QMainWindow& window, const DockContext& context);

} // namespace throng::studio
