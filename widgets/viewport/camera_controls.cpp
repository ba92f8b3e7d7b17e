#include "widgets/viewport/camera_controls.h"

#include <QMouseEvent>

#include <cmath>
#include <utility>

namespace throng::studio {

bool CameraControls::takesPress(const QMouseEvent& press) {
    return press.button() != Qt::LeftButton || press.modifiers().testFlag(Qt::AltModifier);
}

bool CameraControls::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        if (const auto& press = *static_cast<QMouseEvent*>(event); takesPress(press)) {
            pointer_ = press.position();
            held_ = press.button();
        }
        break;
    case QEvent::MouseButtonRelease:
        if (static_cast<QMouseEvent*>(event)->button() == held_) {
            held_ = Qt::NoButton;
        }
        break;
    case QEvent::MouseMove:
        drag(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::Wheel:
        scroll(*static_cast<QWheelEvent*>(event));
        break;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture) {
            camera_.zoom(static_cast<float>(std::exp(-pinch->value())), pinch->position());
            emit moved();
        }
        break;
    default:
        break;
    }
    return false;
}

void CameraControls::drag(const QMouseEvent& event) {
    const QPointF from = std::exchange(pointer_, event.position());
    if (!(event.buttons() & held_)) {
        return;
    }
    if (held_ == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier) ||
        camera_.angle() == OrbitCamera::Angle::Overhead) {
        camera_.pan(from, pointer_);
    } else {
        camera_.orbit(pointer_ - from);
    }
    emit moved();
}

void CameraControls::scroll(const QWheelEvent& event) {
    constexpr double anglePerNotch = 120; // eighths of a degree
    constexpr double pixelsPerNotch = 60;
    constexpr double zoomPerNotch = 0.85;
    const QPointF notches = QPointF(event.angleDelta()) / anglePerNotch;
    if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        const QPointF centre = QRectF({}, camera_.size()).center();
        camera_.pan(centre, centre + notches * pixelsPerNotch);
    } else {
        camera_.zoom(static_cast<float>(std::pow(zoomPerNotch, notches.y())), event.position());
    }
    emit moved();
}

} // namespace throng::studio
