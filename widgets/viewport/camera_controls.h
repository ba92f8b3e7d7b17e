#pragma once

#include "widgets/viewport/orbit_camera.h"

#include <QObject>
#include <QPointF>

class QMouseEvent;

namespace throng::studio {

// An event filter that turns the mouse into camera moves.
class CameraControls : public QObject {
    Q_OBJECT

public:
    explicit CameraControls(OrbitCamera& camera) : camera_(camera) {}

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void moved();

private:
    void drag(const QMouseEvent& event);

    OrbitCamera& camera_;
    QPointF pointer_;
};

} // namespace throng::studio
