#pragma once

#include <QScreen>
#include <QWidget>

namespace throng::studio {

// Too small for all the panels at once, as 1920 × 1080 is at 200%.
inline bool isOnSmallScreen(const QWidget& widget) {
    const QSize room = widget.screen()->availableSize();
    return room.width() < 1290 || room.height() < 680;
}

} // namespace throng::studio
