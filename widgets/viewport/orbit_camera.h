#pragma once

#include "model/arena.h"

#include <QMatrix4x4>
#include <QPointF>
#include <QSizeF>
#include <QVector3D>

#include <optional>

namespace throng::studio {

// Looks down at a point on the ground. Pixels count from the view's top left corner.
class OrbitCamera {
public:
    enum class Angle { Oblique, Overhead };

    // Fits the arena in the view, and keeps it fitted through resizes until the camera is moved.
    void frame(const Bounds& bounds, Angle angle);
    void resize(QSizeF pixels);

    void orbit(QPointF draggedPixels);
    // The ground under `from` comes to lie under `to`.
    void pan(QPointF from, QPointF to);
    // The ground under `pixel` stays there. A factor below 1 moves closer.
    void zoom(float factor, QPointF pixel);

    QMatrix4x4 viewProjection() const;
    QPointF pixelOf(QVector3D point) const;
    std::optional<QVector3D> groundAt(QPointF pixel) const; // empty at the horizon and above

    // What a pixel spans one metre from the eye, and at the point that the camera looks at.
    float pixelAngle() const;
    float metresPerPixel() const { return pixelAngle() * distance_; }

private:
    QVector3D forward() const;
    QVector3D right() const;
    QVector3D up() const;
    QVector3D eye() const;
    void fit();
    void keepNearArena();

    Bounds bounds_;
    QSizeF size_{800, 600};
    QVector3D target_;
    float distance_ = 100;
    float bearing_ = 0; // radians clockwise from north
    float pitch_ = 1;   // radians below the horizon
    bool fitted_ = false;
};

} // namespace throng::studio
