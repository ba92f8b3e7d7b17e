#pragma once

#include "widgets/play/game.h"

#include <QToolBar>

namespace throng::studio {

// Starts and stops playing as the player.
class PlayBar : public QToolBar {
    Q_OBJECT

public:
    explicit PlayBar(Game& game);

    // The same commands, for the menu bar.
    QMenu* menu() const { return menu_; }

private:
    void addMode(Game::Mode mode, const QString& name, const QString& text, Qt::Key key);

    Game& game_;
    QMenu* menu_;
};

} // namespace throng::studio
