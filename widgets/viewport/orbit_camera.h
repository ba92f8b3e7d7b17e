#pragma once

#include "model/arena.h"

#include <QMatrix4x4>
#include <QPointF>
#include <QSizeF>
#include <QVector3D>

#include <algorithm>
#include <optional>

namespace throng::studio {

// A line of sight that falls.
struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;

    // Where it passes a height, or its origin if that is lower.
    glm::dvec2 at(double z) const { return origin + direction * std::max((z - origin.z) / direction.z, 0.0); }
};

// Looks down at a point on the ground. Pixels count from the view's top left corner.
class OrbitCamera {
public:
    // Overhead is a plan: north is up, and there is no perspective.
    enum class Angle { Oblique, Overhead };

    // Fits the arena in the view, and keeps it fitted through resizes until the camera is moved.
    void frame(const Bounds& bounds, Angle angle);
    // Fits a ball in the view, and keeps the direction.
    void closeIn(QVector3D centre, float radius);
    // Keeps the direction and the distance.
    void centreOn(QVector3D point);
    // Looks at a group that travels, from frame() on until the camera is sent elsewhere. While the view is
    // kept fitted, it is the group that is fitted.
    void keepUpWith(QVector3D centre, float radius);
    // Looks out from a point, until the next frame(). Radians: clockwise from north, and below the horizon.
    void standAt(QVector3D eye, float bearing, float pitch);
    bool isFirstPerson() const { return firstPerson_; }
    // A tank is fitted with all its height, and from a lower angle.
    void setTank(bool tank);
    void resize(QSizeF pixels);
    void setBounds(const Bounds& bounds);
    // Keeps the place and the scale. The oblique view comes back as it was left.
    void setAngle(Angle angle);
    Angle angle() const { return angle_; }
    QSizeF size() const { return size_; }

    // The view stays, but the moves below now take the ground to lie at this height.
    void restOn(float level);
    void orbit(QPointF draggedPixels);
    // The ground under `from` comes to lie under `to`.
    void pan(QPointF from, QPointF to);
    // The ground under `pixel` stays there. A factor below 1 moves closer.
    void zoom(float factor, QPointF pixel);

    // In either view, a point's w times pixelAngle() is what a pixel spans there.
    QMatrix4x4 viewProjection() const;
    QPointF pixelOf(QVector3D point) const;
    float depthOf(QVector3D point) const; // its w; what lies nearer than nearestDepth() is not drawn
    float nearestDepth() const { return distance_ / (firstPerson_ ? 80 : 20); }
    std::optional<Ray> rayAt(QPointF pixel) const;          // empty at the horizon and above
    std::optional<QVector3D> groundAt(QPointF pixel) const; // at the height that it rests on

    // What a pixel spans one metre from the eye, and at the point that the camera looks at.
    float pixelAngle() const;
    float metresPerPixel() const { return pixelAngle() * distance_; }

    QVector3D forward() const;
    QVector3D right() const;
    QVector3D up() const;

private:
    bool isOverhead() const { return angle_ == Angle::Overhead; }
    float planDepth() const;
    float fieldOfView() const; // degrees from the top to the bottom
    float tanHalfField() const;
    QVector3D eye() const;
    float distanceToFit(float radius) const;
    void fit();
    void fitTank();
    void keepFitted();
    void keepNearArena();

    Bounds bounds_;
    QSizeF size_{800, 600};
    QVector3D target_;
    float distance_ = 100;
    float bearing_ = 0; // radians clockwise from north
    float pitch_ = 1;   // radians below the horizon
    Angle angle_ = Angle::Oblique;
    bool fitted_ = false;
    bool mayFollow_ = false;
    std::optional<QVector3D> followed_; // where the group last was
    bool firstPerson_ = false;
    bool tank_ = false;
};

} // namespace throng::studio
