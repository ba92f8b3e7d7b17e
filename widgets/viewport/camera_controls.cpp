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
            restOnGroundAt(pans(press) ? pointer_ : QRectF({}, camera_.size()).center());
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
            zoom(std::exp(-pinch->value()), pinch->position());
            emit moved();
        }
        break;
    default:
        break;
    }
    return false;
}

bool CameraControls::pans(const QMouseEvent& event) const {
    return held_ == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier) ||
           camera_.angle() == OrbitCamera::Angle::Overhead;
}

// Without this, the camera would turn about the floor under a hill, and zoom into the hill.
void CameraControls::restOnGroundAt(QPointF pixel) {
    if (const std::optional<float> level = levelAt_ ? levelAt_(pixel) : std::nullopt) {
        camera_.restOn(*level);
    }
}

void CameraControls::zoom(double factor, QPointF pixel) {
    restOnGroundAt(pixel);
    camera_.zoom(static_cast<float>(factor), pixel);
}

void CameraControls::drag(const QMouseEvent& event) {
    const QPointF from = std::exchange(pointer_, event.position());
    if (!(event.buttons() & held_)) {
        return;
    }
    if (pans(event)) {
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
        zoom(std::pow(zoomPerNotch, notches.y()), event.position());
    }
    emit moved();
}

} // namespace throng::studio
