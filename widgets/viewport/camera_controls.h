#pragma once

#include "widgets/viewport/orbit_camera.h"

#include <QObject>
#include <QPointF>

#include <functional>

class QMouseEvent;
class QWheelEvent;

namespace throng::studio {

// An event filter that turns the mouse and the touchpad into camera moves. The left button is left to the
// editor's tools, unless Alt is held.
class CameraControls : public QObject {
    Q_OBJECT

public:
    explicit CameraControls(OrbitCamera& camera) : camera_(camera) {}

    // The height of the ground that is seen at a pixel, if any is.
    using LevelSource = std::function<std::optional<float>(QPointF)>;
    void setLevelSource(LevelSource source) { levelAt_ = std::move(source); }

    static bool takesPress(const QMouseEvent& press);
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void moved();

private:
    bool pans(const QMouseEvent& event) const;
    void restOnGroundAt(QPointF pixel);
    void zoom(double factor, QPointF pixel);
    void drag(const QMouseEvent& event);
    void scroll(const QWheelEvent& event);

    OrbitCamera& camera_;
    LevelSource levelAt_;
    QPointF pointer_;
    Qt::MouseButton held_ = Qt::NoButton;
};

} // namespace throng::studio
