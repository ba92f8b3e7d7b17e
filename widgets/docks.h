#pragma once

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
    // These get the panels' commands, as the File menu does.
    QMenu& editMenu;
    QMenu& viewMenu;
    QMenu& playMenu;
};

struct Docks {
    QDockWidget* outliner = nullptr;
    QDockWidget* properties = nullptr;
    QDockWidget* inspector = nullptr;
    QDockWidget* tuning = nullptr;
    QDockWidget* plots = nullptr;
    QDockWidget* waves = nullptr;
    QDockWidget* experiments = nullptr; // still empty
};

Docks addDocks(QMainWindow& window, const DockContext& context);
void sizeDocks(QMainWindow& window, const Docks& docks); // as they are at first
void bringUp(QDockWidget& dock);

} // namespace throng::studio
