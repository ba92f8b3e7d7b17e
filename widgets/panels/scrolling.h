#pragma once

#include <QScrollArea>

namespace throng::studio {

// Its content then fills it, with no frame between, and Tab passes it by.
inline void makeSeamless(QScrollArea& area) {
    area.setWidgetResizable(true);
    area.setFrameShape(QFrame::NoFrame);
    area.setFocusPolicy(Qt::NoFocus);
}

// The same for a side panel, which only scrolls up and down. A click on it ends the typing in a box.
inline void makeSidePanel(QScrollArea& area) {
    makeSeamless(area);
    area.setFocusPolicy(Qt::ClickFocus);
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

} // namespace throng::studio
