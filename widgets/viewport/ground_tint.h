#pragma once

#include <QObject>

namespace throng::studio {

class Viewport;

// How steep the ground of a scene may be before it is tinted. It is a child of the scene's root.
class GroundTint : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

signals:
    void limitChanged(float degrees);
};

// At 90°, nothing is tinted.
void tintGroundSteeperThan(Viewport& viewport, float degrees);

} // namespace throng::studio
