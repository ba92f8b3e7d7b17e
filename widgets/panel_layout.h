#pragma once

#include "widgets/docks.h"

#include <QObject>

namespace throng::studio {

// Where the window and its panels are: as usual for the screen, as the user left them, or cleared for a game.
class PanelLayout : public QObject {
public:
    // The window must have all its panels and tool bars.
    PanelLayout(QMainWindow& window, const Docks& docks);

    void restore();
    void remember() const;
    void reset();

    // The panels are out of the mouse's reach while somebody plays.
    void makeRoomForPlay(bool playing);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;

    QMainWindow& window_;
    Docks docks_;
    QString settingsKey_; // a layout for a large screen would not fit a small one
    QByteArray usual_;
    QByteArray beforePlay_; // empty unless somebody plays
};

} // namespace throng::studio
