#pragma once

#include "widgets/tools/commands.h"
#include "widgets/viewport/viewport.h"

class QKeyEvent;
class QMouseEvent;

namespace throng::studio {

// Joins the editor to the viewport: it passes on the mouse and the keys, and brings back the overlay.
class EditorInput : public QObject {
    Q_OBJECT

public:
    // It also takes the keys that no widget of the window wants.
    EditorInput(Editor& editor, Viewport& viewport, QWidget* window);

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void menuWanted(QPoint onScreen);

private:
    void useMouse(const QMouseEvent& event);
    void useRightClick(const Pointer& pointer);
    bool useKey(const QKeyEvent& event);

    Editor& editor_;
    Commands commands_;
    QWindow* surface_;
    QPointF rightPress_;
    bool leftHeld_ = false;
};

} // namespace throng::studio
