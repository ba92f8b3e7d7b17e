#pragma once

#include "widgets/play/game.h"

#include <set>

class QAction;
class QKeyEvent;
class QMouseEvent;
class QWindow;

namespace throng::studio {

class Viewport;

// Joins the game to the viewport. While somebody plays, it holds the mouse and takes every key, so that
// nothing reaches the editor.
class GameInput : public QObject {
    Q_OBJECT

public:
    // The shortcuts of the `allowed` actions still work.
    GameInput(Game& game, Viewport& viewport, QList<QAction*> allowed);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followMode();
    bool isAllowed(const QKeyEvent& event) const;
    void useKey(const QKeyEvent& event);
    void standInForMouse(int key);
    void useMouse(const QMouseEvent& event);
    void warpTo(QPoint pixel);

    Game& game_;
    Viewport& viewport_;
    QWindow* surface_;
    QList<QAction*> allowed_;
    std::set<int> held_;
    QPoint pointer_; // on the screen, as last seen
};

} // namespace throng::studio
