#include "widgets/viewport/camera_controls.h"

#include <QMouseEvent>

#include <cmath>
#include <utility>

namespace throng::studio {

bool CameraControls::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        pointer_ = static_cast<QMouseEvent*>(event)->position();
        break;
    case QEvent::MouseMove:
        drag(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::Wheel: {
        constexpr float zoomPerNotch = 0.85F;
        constexpr float anglePerNotch = 120; // eighths of a degree
        const auto* wheel = static_cast<QWheelEvent*>(event);
        const float notches = static_cast<float>(wheel->angleDelta().y()) / anglePerNotch;
        camera_.zoom(std::pow(zoomPerNotch, notches), wheel->position());
        emit moved();
        break;
    }
    default:
        break;
    }
    return false;
}

void CameraControls::drag(const QMouseEvent& event) {
    const QPointF from = std::exchange(pointer_, event.position());
    if (event.buttons() == Qt::NoButton) {
        return;
    }
    if (event.buttons() == Qt::LeftButton && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        camera_.orbit(pointer_ - from);
    } else {
        camera_.pan(from, pointer_);
    }
    emit moved();
}

} // namespace throng::studio
